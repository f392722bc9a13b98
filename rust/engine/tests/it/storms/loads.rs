//! What the wind pushes over.

use super::*;

#[test]
fn an_ef3_blows_a_slender_tower_over_and_not_a_broad_one() {
    for (half_width, wind_loads, falls) in [(0, true, true), (0, false, false), (2, true, false)] {
        let mut world = flat_world(brisk(|tornado| tornado.wind_loads = wind_loads));
        let tower = cuboid([-half_width, 0, 10 - half_width], [half_width, 29, 10 + half_width]);
        let is_wall = |pos: &Pos| pos.x.abs().max((pos.z - 10).abs()) == half_width;
        lay(&mut world, tower.cells().filter(is_wall), "stone");
        assert!(world.removals.is_empty());
        summon(&mut world, 3);
        play(&mut world, 1500);
        assert!(world.removals.iter().all(|gone| gone.cause != Cause::Storm));
        assert_eq!(world.removals.len() >= 15, falls, "{} fell of a tower {half_width} out", world.removals.len());
        assert_eq!(world.removals.is_empty(), !falls);
    }
}

#[test]
fn a_mast_that_the_wind_would_snap_stands_if_it_is_braced_or_reinforced() {
    for (is_braced, steps, falls) in [(false, 0, true), (true, 0, false), (false, 4, false)] {
        let mut world = flat_world(brisk(|_| {}));
        let mast = cuboid([0, 0, 10], [0, 23, 10]);
        let is_buttress = |pos: &Pos| is_braced && pos.x.abs() + (pos.z - 10).abs() == 1;
        lay(&mut world, mast.cells().chain(cuboid([-1, 0, 9], [1, 13, 11]).cells().filter(is_buttress)), "stone");
        for pos in mast.cells().flat_map(|pos| std::iter::repeat_n(pos, steps)) {
            world.send(StructureEvent::Reinforce { request: REQUEST, pos });
            world.tick();
        }
        summon(&mut world, 3);
        play(&mut world, 1500);
        assert_eq!(!world.removals.is_empty(), falls, "braced: {is_braced}, reinforced {steps} times");
    }
}
