//! Terrain and buildings are one world.

use corbel_engine::control::{Zone, ZoneKind};
use corbel_engine::load::settle::ModelKind;
use corbel_engine::structures::{StructureAction, StructureEvent};

use super::*;

/// A cave 9 wide and 10 high, whose roof has its top at y = -1.
fn cave(thickness: i32, config: Config) -> Sandbox {
    let mut world = flat_world(config);
    generate(&mut world, [-4, -10 - thickness, -4], [4, -1 - thickness, 4], "air");
    world
}

fn tower() -> Bounds {
    cuboid([-1, 0, -1], [1, 29, 1])
}

fn has_broken_through(world: &mut Sandbox) -> bool {
    settle(world);
    let fallen = fallen(world);
    assert!(fallen.is_empty() || fallen.is_superset(&cells(tower())), "the tower goes with the roof");
    fallen.contains(&Pos::new(0, -1, 0))
}

#[test]
fn a_tower_breaks_through_a_roof_one_thick_and_stands_on_one_four_thick() {
    for model in [ModelKind::Elastic, ModelKind::Classic] {
        for (thickness, breaks) in [(1, true), (4, false)] {
            let mut config = Config::default();
            config.structures.model = model;
            let mut world = cave(thickness, config);
            build(&mut world, tower(), "stone");
            assert_eq!(has_broken_through(&mut world), breaks, "{model:?}, {thickness}");
        }
    }
}

#[test]
fn a_thin_roof_carries_a_hut_and_with_the_setting_off_a_tower() {
    let mut world = cave(1, Config::default());
    build(&mut world, cuboid([-1, 0, -1], [1, 3, 1]), "stone");
    assert_quiet(&mut world);
    let mut world = cave(1, config(|rule| rule.thin_roofs_break = false));
    build(&mut world, tower(), "stone");
    assert_quiet(&mut world);
}

#[test]
fn a_narrow_tunnel_under_a_tower_does_no_harm_and_a_cellar_does() {
    let mut world = flat_world(Config::default());
    build(&mut world, tower(), "stone");
    settle(&mut world);
    dig(&mut world, cuboid([-9, -3, 0], [9, -2, 1]));
    assert!(!has_broken_through(&mut world));
    dig(&mut world, cuboid([-4, -9, -4], [4, -2, 4]));
    assert!(has_broken_through(&mut world));
}

#[test]
fn a_prop_placed_in_time_carries_the_tower_until_it_is_taken_away() {
    let mut world = cave(1, Config::default());
    build(&mut world, tower(), "stone");
    wait(&mut world, 40);
    let prop = cuboid([0, -11, 0], [0, -2, 0]);
    build(&mut world, prop, "stone");
    assert!(!has_broken_through(&mut world));
    dig(&mut world, prop);
    assert!(has_broken_through(&mut world));
}

#[test]
fn a_cave_in_that_thins_the_roof_lets_the_tower_through() {
    let mut world = flat_world(Config::default());
    build(&mut world, tower(), "stone");
    dig(&mut world, cuboid([-5, -9, -10], [6, -3, 9]));
    assert!(!has_broken_through(&mut world));
    dig(&mut world, cuboid([-9, -9, -10], [9, -3, 9]));
    assert!(has_broken_through(&mut world));
}

/// Makes the change after asking about it, and returns what fell.
pub fn foretold(world: &mut Sandbox, pos: Pos, place: Option<&str>) -> BTreeSet<Pos> {
    world.send(StructureEvent::Predict { request: RequestId(1), pos, place: place.map(state) });
    let prediction = (0..MAX_TICKS).find_map(|_| {
        world.tick().iter().find_map(|action| match action {
            Action::Structure(StructureAction::Predicted { falls, .. }) => Some(falls.clone()),
            _ => None,
        })
    });
    assert_quiet(world);
    match place {
        Some(block) => world.place(pos, state(block)),
        None => world.dig(pos),
    }
    settle(world);
    assert_eq!(fallen(world), BTreeSet::from_iter(prediction.unwrap()), "{pos}");
    fallen(world)
}

#[test]
fn a_prediction_includes_the_thin_roof_that_loses_its_prop() {
    let mut world = cave(1, without_impacts());
    build(&mut world, cuboid([0, -11, 0], [0, -2, 0]), "stone");
    build(&mut world, tower(), "stone");
    assert_quiet(&mut world);
    assert!(foretold(&mut world, Pos::new(0, -2, 0), None).is_superset(&cells(tower())));
}

#[test]
fn with_no_load_model_natural_blocks_still_fall_unless_something_is_built_on_them() {
    for (top, falls) in [("air", true), ("cobblestone", false)] {
        let mut config = without_impacts();
        config.dimensions.entry("minecraft:overworld".into()).or_default().structures = Some(false);
        let mut world = flat_world(config);
        generate(&mut world, [0, 0, 0], [0, 0, 0], "stone");
        // The reach rule leaves this alone: a lump of netherrack hangs from itself.
        generate(&mut world, [-1, 1, -1], [1, 3, 1], "netherrack");
        world.place(Pos::new(0, 4, 0), state(top));
        settle(&mut world);
        assert_eq!(foretold(&mut world, Pos::new(0, 0, 0), None).is_empty(), !falls, "{top}");
    }
}

#[test]
fn a_prediction_knows_that_thin_roofs_are_switched_off() {
    let switches: [fn(&mut Config); 2] = [
        |config| config.cave_ins.thin_roofs_break = false,
        |config| config.dimensions.entry("minecraft:overworld".into()).or_default().cave_ins = Some(false),
    ];
    for switch_off in switches {
        let mut config = without_impacts();
        switch_off(&mut config);
        let mut world = cave(1, config);
        build(&mut world, tower(), "stone");
        settle(&mut world);
        assert!(foretold(&mut world, tower().max.above(), Some("stone")).is_empty());
    }
}

#[test]
fn a_prediction_knows_that_nothing_falls_in_a_zone() {
    let mut world = flat_world(without_impacts());
    build(&mut world, cuboid([0, 0, 0], [0, 5, 0]), "stone");
    settle(&mut world);
    let zone = Zone {
        name: "a".into(),
        bounds: tower(),
        kind: ZoneKind::Never,
        structures: true,
        cave_ins: true,
        storms: true,
    };
    world.send(ControlEvent::SetZone { request: RequestId(1), zone });
    assert!(foretold(&mut world, Pos::new(0, 0, 0), None).is_empty());
}

#[test]
fn a_prediction_names_the_very_block_that_is_too_much_for_a_thin_roof() {
    let mut world = cave(1, without_impacts());
    let fallen =
        tower().cells().map(|pos| foretold(&mut world, pos, Some("gold_block"))).find(|fallen| !fallen.is_empty());
    assert!(fallen.unwrap().contains(&Pos::new(0, -1, 0)));
}

#[test]
fn a_cave_in_takes_the_house_that_stood_on_it() {
    let mut world = flat_world(Config::default());
    let house = cuboid([-1, 0, -1], [1, 2, 1]);
    build(&mut world, house, "oak_planks");
    settle(&mut world);
    dig(&mut world, cuboid([-10, -9, -10], [10, -2, 10]));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(house)));
}

#[test]
fn built_and_natural_blocks_cannot_hold_each_other_up() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [1, 0, 0], [1, 9, 0], "stone");
    generate(&mut world, [-1, 10, -1], [1, 11, 1], "stone");
    build(&mut world, cuboid([0, 0, 0], [0, 9, 0]), "cobblestone");
    settle(&mut world);
    dig(&mut world, cuboid([1, 0, 0], [1, 9, 0]));
    assert_quiet(&mut world);
    world.dig(Pos::new(0, 4, 0));
    settle(&mut world);
    assert!(cuboid([-1, 8, -1], [1, 11, 1]).cells().all(|pos| world.state(pos) == state("air")));
}

#[test]
fn a_house_in_a_crown_falls_with_the_tree() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-2, 6, -2], [2, 8, 2], "oak_leaves");
    generate(&mut world, [0, 0, 0], [0, 8, 0], "oak_log");
    let floor = cuboid([-1, 9, -1], [1, 9, 1]);
    build(&mut world, floor, "oak_planks");
    assert_quiet(&mut world);
    world.dig(Pos::new(0, 0, 0));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(floor)));
}
