//! What a falling block does to whatever is under it.

use super::*;

#[test]
fn a_falling_block_hurts_by_the_formula_where_it_lands() {
    for (is_on, expected) in [(true, 6.0), (false, 0.0)] {
        let mut config = Config::default();
        config.falling.hurt_entities = is_on;
        let mut world = flat_world(config);
        drop_box(&mut world, cuboid([0, 11, 0], [2, 11, 2]), "stone");
        drop_box(&mut world, cuboid([8, 11, 0], [8, 11, 0]), "stone");
        let actions = play(&mut world, 200);
        assert_eq!([1, 8, 5].map(|x| hurt_at(&actions, Pos::new(x, 0, 0))), [expected, expected, 0.0]);
    }
}

/// A closed room whose floor is from 1 to 5 along x and z, with its roof at y = 3.
fn shelter(config: Config, block: &str) -> (Sandbox, Bounds) {
    let (mut world, inside) = (flat_world(config), cuboid([1, 0, 1], [5, 2, 5]));
    lay(&mut world, cuboid([0, 0, 0], [6, 3, 6]).cells().filter(|&pos| !inside.contains(pos)), block);
    (world, inside)
}

fn drop_on_shelter(world: &mut Sandbox, rock: Bounds) -> Vec<Action> {
    rock.cells().for_each(|pos| world.set(pos, state("stone"), Cause::Command, ActorId::NOBODY));
    let_go(world, rock.cells());
    play(world, 600)
}

#[test]
fn a_sound_roof_keeps_out_the_rock_that_falls_on_it() {
    for (block, height) in [("oak_planks", 9), ("stone_bricks", 24)] {
        let (mut world, inside) = shelter(Config::default(), block);
        let actions = drop_on_shelter(&mut world, cuboid([2, height, 2], [4, height, 4]));
        assert_eq!(total(&world), Tally { removed: 9, landed: 9, ..Tally::default() }, "on {block}");
        assert!(inside.cells().all(|pos| world.state(pos) == state("air")));
        assert_eq!(hurt_at(&actions, Pos::new(3, 0, 3)), 0.0);
        let middle = Pos::new(3, 3, 3);
        assert!(world.level().world.marks(middle).damage > 0.1 || world.state(middle) != state(block), "it is cracked");
    }
}

#[test]
fn a_heavy_fall_smashes_through_a_floor_unless_that_is_switched_off() {
    for is_on in [true, false] {
        let mut config = Config::default();
        config.falling.damage_blocks = is_on;
        let (mut world, inside) = shelter(config, "oak_planks");
        let actions = drop_on_shelter(&mut world, cuboid([2, 34, 2], [4, 35, 4]));
        assert_eq!(world.removals.iter().any(|gone| gone.cause == Cause::Impact), is_on);
        assert_eq!(world.landings.iter().any(|&pos| inside.contains(pos)), is_on);
        assert_eq!(hurt_at(&actions, Pos::new(3, 0, 3)) > 0.0, is_on);
    }
}

#[test]
fn nothing_jumps_a_thin_roof_at_full_speed() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-20, 5, -20], [20, 5, 20]), state("obsidian"));
    drop_box(&mut world, cuboid([0, 250, 0], [4, 262, 3]), "iron_block");
    play(&mut world, 600);
    assert_eq!(world.landings.len(), 260);
    assert!(world.landings.iter().all(|pos| pos.y > 5));
}

#[test]
fn natural_ground_is_neither_dug_nor_marked() {
    let mut world = flat_world(Config::default());
    let soil = cuboid([-16, -3, -16], [15, -1, 15]);
    world.generate(soil, state("dirt"));
    drop_box(&mut world, cuboid([0, 60, 0], [3, 65, 3]), "iron_block");
    play(&mut world, 400);
    assert!(soil.cells().all(|pos| world.state(pos) == state("dirt") && world.level().world.marks(pos) == Marks::NONE));
}

#[test]
fn a_claim_takes_neither_rubble_nor_damage() {
    for height in [12, 40] {
        let (mut world, _) = shelter(Config::default(), "oak_planks");
        let claim = cuboid([-8, -64, -8], [14, 8, 14]);
        world.claims.push(claim);
        drop_on_shelter(&mut world, cuboid([2, height, 2], [4, height, 4]));
        assert_eq!(total(&world), Tally { removed: 9, dropped: 9, ..Tally::default() });
        assert!(cuboid([0, 0, 0], [6, 3, 6]).cells().all(|pos| world.level().world.marks(pos).damage == 0.0));
    }
}
