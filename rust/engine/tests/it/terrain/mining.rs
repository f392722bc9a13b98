//! Rooms, props and warnings under the default rule. The advice in `docs/cave-ins.md` is tested here.

use corbel_engine::terrain::roofs;

use super::*;

/// Digs a column at a time, as a player does, and puts a prop wherever `is_prop` says.
fn mine(world: &mut Sandbox, width: i32, is_prop: impl Fn(i32, i32) -> bool, prop: &str) {
    for (x, z) in (0..width * width).map(|i| (i / width, i % width)) {
        dig(world, pillar(x, z));
        settle(world);
        if is_prop(x, z) {
            build(world, pillar(x, z), prop);
        }
    }
    settle(world);
}

#[test]
fn the_middle_of_a_wide_room_caves_in() {
    let mut world = flat_world(Config::default());
    dig(&mut world, room([0, 0], [19, 19]));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(cuboid([6, ROOF_Y, 6], [13, ROOF_Y, 13]))));
    assert_eq!(fallen(&world).iter().filter(|pos| pos.y >= ROOF_Y).count(), 64);

    let mut world = flat_world(Config::default());
    mine(&mut world, 20, |_, _| false, "stone");
    assert!(fallen(&world).contains(&Pos::new(10, ROOF_Y, 10)));
}

#[test]
fn a_room_with_a_prop_every_eight_blocks_stands_at_every_step() {
    for prop in ["cobblestone", "oak_log", "oak_fence"] {
        let mut world = flat_world(Config::default());
        mine(&mut world, 20, |x, z| x % 8 == 5 && z % 8 == 5, prop);
        assert_quiet(&mut world);
    }
}

#[test]
fn the_spans_in_the_guide_are_the_widest_that_stand() {
    let guide = include_str!("../../../../../docs/cave-ins.md");
    let rows = guide.split("## How wide is safe").nth(1).unwrap().split("\n## ").next().unwrap().lines();
    let rows: Vec<Vec<&str>> = rows.filter(|row| row.starts_with("| `")).map(|row| row.split('|').collect()).collect();
    assert!(rows.len() >= 4);
    for row in rows {
        let (span, spacing): (i32, i32) = (row[3].trim().parse().unwrap(), row[4].trim().parse().unwrap());
        for block in row[1].split('`').skip(1).step_by(2) {
            let stands = |width: i32, spacing: i32| {
                let mut world = hall(Config::default());
                generate(&mut world, [-32, ROOF_Y - 8, -32], [31, ROOF_Y + 7, 31], block);
                let is_pillar = |pos: &Pos| (pos.x + 25) % spacing == 0 && (pos.z + 25) % spacing == 0;
                let dug = room([-24, -24], [width - 25; 2]).cells().filter(|pos| !is_pillar(pos));
                dug.for_each(|pos| world.dig(pos));
                wait(&mut world, 100);
                world.removals.is_empty()
            };
            assert_eq!([stands(span, 99), stands(span + 1, 99)], [true, false], "{block}");
            assert_eq!(
                [stands(2 * spacing - 1, spacing), stands(2 * spacing + 1, spacing + 1)],
                [true, false],
                "{block}"
            );
        }
    }
}

#[test]
fn a_roof_has_one_step_less_to_spare_with_each_from_its_pillar() {
    for is_strict in [false, true] {
        let (config, all) = (config(|rule| rule.strict = is_strict), cuboid([-16, -16, -16], [15, 15, 15]));
        let mut world = flat_world(config.clone());
        generate(&mut world, [0, 0, 0], [0, 4, 0], "stone");
        generate(&mut world, [0, 5, 0], [8, 5, 0], "stone");
        let beam = roofs(&mirror(&world, all), &config.cave_ins, cuboid([-9, 0, -9], [9, 9, 9]));
        let spares: Vec<_> = beam.iter().map(|roof| roof.spare_reach).collect();
        assert_eq!(spares, [Some(5), Some(4), Some(3), Some(2), Some(1), Some(0), None, None]);
    }
}

#[test]
fn a_path_is_broken_by_a_block_that_touched_it_by_edges_alone() {
    let mut world = flat_world(without_impacts());
    [0, 10].into_iter().for_each(|i| generate(&mut world, [i, 0, i], [i, 5, i], "stone"));
    (1..10).for_each(|i| generate(&mut world, [i, 5, i], [i, 5, i], "stone"));
    world.dig(Pos::new(1, 5, 1));
    settle(&mut world);
    assert_eq!(fallen(&world), BTreeSet::from([2, 3].map(|i| Pos::new(i, 5, i))));
}

#[test]
fn a_tunnel_under_thin_soil_holds() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-48, -8, -48], [47, -1, 47], "dirt");
    dig(&mut world, cuboid([-20, -4, 0], [20, -2, 2]));
    assert_quiet(&mut world);
}

#[test]
fn a_cave_in_that_is_propped_and_cleared_is_over() {
    let mut world = flat_world(Config::default());
    let dug = room([0, 0], [19, 19]);
    dig(&mut world, dug);
    settle(&mut world);
    assert!(!std::mem::take(&mut world.removals).is_empty());
    let prop = cuboid([10, ROOF_Y - 4, 10], [10, ROOF_Y, 10]);
    dig(&mut world, prop);
    settle(&mut world);
    build(&mut world, prop, "cobblestone");
    for pos in cells(dug).difference(&cells(prop)).copied().collect::<Vec<_>>().into_iter().rev() {
        world.dig(pos);
        settle(&mut world);
    }
    assert_quiet(&mut world);
}

#[test]
fn a_roof_that_was_never_supported_stays_when_it_is_mined() {
    let mut world = wide_cave();
    dig(&mut world, cuboid([0, ROOF_Y, 0], [1, ROOF_Y, 1]));
    assert_quiet(&mut world);
}

#[test]
fn climbing_to_a_ceiling_and_taking_the_pillar_away_drops_nothing() {
    let kinds =
        [("dirt", Cause::Place), ("scaffolding", Cause::Place), ("gravel", Cause::Landing), ("stone", Cause::Rubble)];
    for ((block, cause), from_the_top) in kinds.into_iter().flat_map(|kind| [(kind, true), (kind, false)]) {
        let mut world = wide_cave();
        let mut column: Vec<Pos> = pillar(0, 0).cells().collect();
        for &pos in &column {
            world.set(pos, state(block), cause, Sandbox::PLAYER);
            settle(&mut world);
        }
        assert!(world.restart(100));
        if from_the_top {
            column.reverse();
        }
        for &pos in &column {
            world.dig(pos);
            settle(&mut world);
        }
        assert!(fallen(&world).iter().all(|pos| pos.y < ROOF_Y), "{block}");
    }
}

#[test]
fn a_roof_is_excused_only_for_as_long_as_its_temporary_pillar_stands() {
    let (mut world, roof) = (wide_cave(), cuboid([-15, ROOF_Y, -15], [15, ROOF_Y, 15]));
    let excused =
        |world: &Sandbox| BTreeSet::from_iter(roof.cells().filter(|&pos| world.level().world.marks(pos).excused));
    build(&mut world, pillar(0, 0), "dirt");
    settle(&mut world);
    let held = cells(cuboid([-6, ROOF_Y, -6], [6, ROOF_Y, 6]));
    assert_eq!(excused(&world), held);
    dig(&mut world, pillar(0, 0));
    assert_quiet(&mut world);
    assert_eq!(excused(&world), BTreeSet::new());
}

#[test]
fn a_natural_pillar_under_the_same_ceiling_is_needed() {
    let mut world = wide_cave();
    world.generate(pillar(0, 0), state("stone"));
    world.dig(Pos::new(0, ROOF_Y - 3, 0));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(cuboid([-6, ROOF_Y, -6], [6, ROOF_Y, 6]))));
}

#[test]
fn adding_props_never_brings_rock_down() {
    let mut world = wide_cave();
    for (x, z, height) in (0..60).map(|i| (i * 7 % 31 - 15, i * 11 % 29 - 14, i % 4)) {
        build(&mut world, Bounds { max: Pos::new(x, ROOF_Y - 4 + height, z), ..pillar(x, z) }, "cobblestone");
        settle(&mut world);
    }
    assert_quiet(&mut world);
}

#[test]
fn a_refused_roof_stays_until_its_support_has_returned_and_gone_again() {
    let mut world = hall(Config::default());
    world.claims.push(cuboid([0, ROOF_Y, 0], [12, 0, 19]));
    dig(&mut world, one_too_wide());
    assert_quiet(&mut world);
    world.claims.clear();
    world.dig(Pos::new(5, ROOF_Y, 10));
    assert_quiet(&mut world);

    build(&mut world, pillar(7, 10), "cobblestone");
    settle(&mut world);
    dig(&mut world, pillar(7, 10));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&weak_strip()));
}
