//! Rigid pieces, which topple and swing.

use super::*;

/// The furthest that any picture turns, in degrees.
fn greatest_turn(actions: &[Action]) -> f64 {
    let turn = |action: &Action| match action {
        Action::Flight(FlightAction::Move { pose, .. }) => {
            2.0 * libm::acos(f64::from(pose.w.abs().min(1.0))).to_degrees()
        }
        _ => 0.0,
    };
    actions.iter().map(turn).fold(0.0, f64::max)
}

/// A tower of 3 × 3 × 30 with its middle at `foot`, notched two deep on its east side.
fn fell_tower(config: Config, foot: Pos, notch_height: i32) -> (Sandbox, Vec<Action>) {
    let around = |from: [i32; 3], to: [i32; 3]| Bounds::between(foot + from.into(), foot + to.into());
    let mut world = empty_world(config);
    world.generate(around([-48, -16, -32], [63, -1, 31]), state("stone"));
    lay(&mut world, around([-1, 0, -1], [1, 29, 1]).cells(), "stone_bricks");
    around([0, 1, -1], [1, notch_height, 1]).cells().for_each(|pos| world.dig(pos));
    let actions = play(&mut world, 600);
    (world, actions)
}

#[test]
fn a_notched_tower_topples_towards_its_notch_anywhere_in_the_world() {
    for (foot, notch_height) in [(Pos::default(), 1), (Pos::default(), 7), (Pos::new(29_999_872, 0, -29_999_872), 2)] {
        let (world, actions) = fell_tower(Config::default(), foot, notch_height);
        let east: Vec<i32> = world.landings.iter().map(|pos| pos.x - foot.x).filter(|&x| x > 1).collect();
        assert!(4 * east.len() > 3 * world.removals.len(), "{} of {:?} lie to the east", east.len(), total(&world));
        assert!(east.iter().collect::<BTreeSet<_>>().len() >= 15);
        assert!(greatest_turn(&actions) > 60.0);
        assert!(journeys(&actions).iter().all(|(from, to)| to.y <= from.y));
    }
}

#[test]
fn a_span_that_fails_at_both_ends_is_not_left_hanging_on_a_hinge() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-20, 0, -2], [-14, 9, 2]), state("stone"));
    world.generate(cuboid([14, 0, -2], [20, 9, 2]), state("stone"));
    let prop = cuboid([0, 0, 0], [0, 8, 0]);
    lay(&mut world, prop.cells().chain(cuboid([-13, 9, 0], [13, 9, 0]).cells()), "stone_bricks");
    assert!(world.removals.is_empty());
    prop.cells().for_each(|pos| world.dig(pos));
    play(&mut world, 160);
    assert!(world.landings.len() > 20 && world.landings.iter().all(|pos| pos.y < 3));
}

#[test]
fn with_no_pieces_allowed_a_tower_comes_straight_down() {
    let changes: [fn(&mut Config); 2] = [|c| c.falling.max_pieces = 0, |c| c.falling.max_piece_blocks = 100];
    for change in changes {
        let mut config = Config::default();
        change(&mut config);
        let (world, actions) = fell_tower(config, Pos::default(), 1);
        assert_eq!(greatest_turn(&actions), 0.0);
        assert!(world.landings.len() > 200 && world.landings.iter().all(|pos| pos.x.abs() < 10 && pos.y < 10));
    }
}

#[test]
fn a_felled_tree_falls_over_and_its_logs_lie_down() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-2, 6, -2], [2, 9, 2]), state("oak_leaves[distance=1]"));
    world.generate(cuboid([0, 0, 0], [0, 8, 0]), state("oak_log"));
    world.dig(Pos::new(0, 0, 0));
    play(&mut world, 400);
    assert_eq!(world.landings.len(), 8);
    assert!(world.landings.iter().any(|pos| pos.x.abs().max(pos.z.abs()) >= 5), "{:?}", world.landings);
    assert!(world.landings.iter().filter(|&&pos| world.state(pos) != state("oak_log[axis=y]")).count() >= 5);
}

#[test]
fn a_balcony_swings_down_about_its_last_fixing() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-4, 0, -4], [-1, 16, 4]), state("stone"));
    let prop = cuboid([11, 0, 0], [11, 13, 0]);
    lay(&mut world, prop.cells().chain(cuboid([0, 14, -1], [11, 14, 1]).cells()), "stone_bricks");
    assert!(world.removals.is_empty());
    prop.cells().for_each(|pos| world.dig(pos));
    let actions = play(&mut world, 400);
    assert!(greatest_turn(&actions) > 30.0);
    assert!(world.landings.len() >= 30 && world.landings.iter().all(|pos| pos.y < 4));
}

#[test]
fn the_same_collapse_gives_the_same_bits_on_any_number_of_threads() {
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut world = empty_world(Config::default());
            for x in [0, 1000, 2000] {
                world.generate(cuboid([x - 32, -8, -32], [x + 31, -1, 31]), state("stone"));
                world.generate(cuboid([x, 0, -2], [x + 1, 5, 2]), state("stone"));
                drop_box(&mut world, cuboid([x - 1, 7, -1], [x + 9, 9, 1]), "iron_block");
            }
            play(&mut world, 600)
        })
    };
    let alone = run(1);
    assert!(greatest_turn(&alone) > 20.0);
    assert_eq!(alone, run(4));
}

#[test]
fn the_cap_on_pictures_changes_the_show_and_never_the_outcome() {
    let outcomes = [0, 40, 600].map(|cap| {
        let mut config = Config::default();
        config.limits.max_pictures = cap;
        let (_, actions) = fell_tower(config, Pos::default(), 1);
        let most = most_drawn(&actions);
        assert!(most <= cap as usize && most >= (cap as usize).min(200));
        let is_outcome =
            |action: &Action| matches!(action, Action::Custody(_) | Action::Flight(FlightAction::Hurt { .. }));
        actions.into_iter().filter(is_outcome).collect::<Vec<_>>()
    });
    assert!(outcomes[0] == outcomes[1] && outcomes[1] == outcomes[2]);
}
