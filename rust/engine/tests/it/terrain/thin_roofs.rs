//! What a roof of earth over a void carries, against the formula in `docs/cave-ins.md`.

use corbel_engine::blame::Reason;
use corbel_engine::load::GRAVITY_M_S2;

use super::buildings::foretold;
use super::*;

/// Over a void 12 high, and far wider than any load here.
fn roof(thickness: i32) -> Sandbox {
    let mut world = flat_world(without_impacts());
    generate(&mut world, [-20, -thickness - 12, -20], [20, -1, 20], "air");
    generate(&mut world, [-20, -thickness, -20], [20, -1, 20], "dirt");
    world
}

/// In blocks of iron.
fn capacity(world: &Sandbox, thickness: i32) -> f64 {
    let (dirt, iron) = (world.materials().material(state("dirt")), world.materials().material(state("iron_block")));
    dirt.tension_mpa * 1e3 * f64::from(thickness * thickness) / 1.5 / (iron.density_t_m3 * GRAVITY_M_S2)
}

/// Stacks that many blocks of iron between the corners, layer by layer.
fn stack(world: &mut Sandbox, from: [i32; 2], to: [i32; 2], count: f64) {
    let cells = cuboid([from[0], 0, from[1]], [to[0], 300, to[1]]).cells();
    cells.take(count as usize).for_each(|pos| world.place(pos, state("iron_block")));
}

fn overload(world: &mut Sandbox, thickness: i32) {
    let side = i32::from(thickness > 6);
    stack(world, [-side; 2], [0; 2], capacity(world, thickness) * 1.2 + 1.0);
}

fn breaks(world: &mut Sandbox) -> bool {
    settle(world);
    fallen(world).contains(&Pos::new(0, -1, 0))
}

#[test]
fn a_roof_carries_its_tensile_strength_times_its_thickness_squared_over_one_and_a_half() {
    for (thickness, side) in [(1, 0), (2, 0), (4, 1), (7, 2), (12, 2)] {
        let mut world = roof(thickness);
        let capacity = capacity(&world, thickness);
        stack(&mut world, [0; 2], [side; 2], capacity.floor());
        assert_quiet(&mut world);

        let mut world = roof(thickness);
        stack(&mut world, [0; 2], [side; 2], capacity.ceil());
        settle(&mut world);
        let plug = cells(cuboid([0, -thickness, 0], [side, -1, side]));
        assert_eq!(BTreeSet::from_iter(fallen(&world).into_iter().filter(|pos| pos.y < 0)), plug);
        let Reason::Overload { stress } = world.level().history.incidents()[0].reason else { panic!("no overload") };
        assert!((stress.ratio * capacity / capacity.ceil() - 1.0).abs() < 1e-3, "{thickness}: {stress:?}");
    }
}

#[test]
fn ground_more_than_twelve_thick_or_with_a_floating_block_in_it_carries_anything() {
    let mut world = roof(13);
    overload(&mut world, 13);
    assert_quiet(&mut world);
    let mut world = roof(3);
    generate(&mut world, [-1, -2, -1], [0, -2, 0], "slime_block");
    overload(&mut world, 9);
    assert_quiet(&mut world);
}

#[test]
fn footings_load_a_roof_as_one_within_its_thickness_and_at_least_two() {
    for (thickness, radius) in [(1, 2), (4, 4)] {
        for apart in [radius, radius + 1] {
            let mut world = roof(thickness);
            let count = capacity(&world, thickness).floor();
            [0, apart].into_iter().for_each(|x| stack(&mut world, [x, 0], [x, 0], count));
            assert_eq!(breaks(&mut world), apart == radius, "{thickness} thick, {apart} apart");
        }
    }
}

#[test]
fn a_pillar_within_half_the_thickness_takes_the_weight_and_a_stalactite_does_not() {
    for (thickness, distance, length, holds) in
        [(4, 2, 12, true), (4, 3, 12, false), (5, 3, 12, true), (5, 4, 12, false), (4, 1, 7, false)]
    {
        let mut world = roof(thickness);
        generate(&mut world, [distance, -thickness - length, 0], [distance, -thickness - 1, 0], "stone");
        overload(&mut world, thickness);
        assert_eq!(breaks(&mut world), !holds, "{thickness} thick, {distance} away, {length} long");
    }
}

#[test]
fn the_farthest_and_deepest_cut_in_a_prop_that_matters_is_noticed() {
    let mut world = roof(12);
    build(&mut world, cuboid([5, -24, 5], [5, -13, 5]), "stone");
    settle(&mut world);
    overload(&mut world, 12);
    assert_quiet(&mut world);
    world.dig(Pos::new(5, -20, 5));
    assert!(breaks(&mut world));
}

#[test]
fn a_roof_that_a_claim_has_kept_is_not_broken_by_the_next_load() {
    let mut world = roof(2);
    world.claims.push(cuboid([-20, -2, -20], [20, -1, 20]));
    overload(&mut world, 2);
    assert_quiet(&mut world);
    world.claims.clear();
    overload(&mut world, 4);
    let mut dust_and_sound = [0; 2];
    (0..30).for_each(|_| watch(world.tick(), &mut BTreeMap::new(), &mut dust_and_sound));
    assert_eq!(dust_and_sound, [0; 2]);
    assert_quiet(&mut world);
}

#[test]
fn an_uneven_roof_breaks_at_its_thin_part_and_takes_the_thick_part_to_one_block_deeper() {
    for thickness in [3, 4, 6] {
        let loaded = |share: f64| {
            let mut world = roof(3);
            generate(&mut world, [2, -thickness, 0], [2, -1, 0], "dirt");
            let count = (capacity(&world, 3) * share).round();
            [0, 2].into_iter().for_each(|x| stack(&mut world, [x, 0], [x, 0], count));
            world
        };
        assert_quiet(&mut loaded(0.4));

        let mut world = loaded(0.6);
        let first = (0..5).map(|_| falls_at_once(&mut world)).find(|fallen| !fallen.is_empty());
        let plugs = [cuboid([0, -3, 0], [0, -1, 0]), cuboid([2, -thickness.min(4), 0], [2, -1, 0])];
        assert_eq!(first, Some(plugs.into_iter().flat_map(cells).collect()), "{thickness} thick");
    }
}

#[test]
fn a_prediction_sees_the_deepest_cut_in_a_prop_and_the_highest_footing_that_shares_the_load() {
    // The cut is 19 below one footing and 31 below the other, which is in the lowest layer of its section.
    let mut world = flat_world(without_impacts());
    generate(&mut world, [-20, -35, -20], [20, -1, 20], "air");
    generate(&mut world, [-20, -23, -20], [20, -12, 20], "dirt");
    generate(&mut world, [5, -35, 5], [5, -24, 5], "obsidian");
    generate(&mut world, [-24, -2, -3], [-7, 0, 3], "stone");
    let count = capacity(&world, 12) * 0.6;
    let mut raise = |[x, y]: [i32; 2]| {
        let cells = cuboid([x - 1, y, -1], [x, 300, 0]).cells();
        cells.take(count as usize).for_each(|pos| world.place(pos, state("iron_block")));
    };
    raise([0, -11]);
    raise([-9, 1]);
    assert_quiet(&mut world);
    assert!(foretold(&mut world, Pos::new(5, -31, 5), None).contains(&Pos::new(0, -12, 0)));
}
