//! What counts as having held a block up before a change.

use super::*;

/// Of copper, this ends two blocks past its reach from the [`post`].
fn beam() -> Bounds {
    cuboid([1, 4, 0], [8, 4, 0])
}

fn post() -> Sandbox {
    let mut world = flat_world(without_impacts());
    generate(&mut world, [0, 0, 0], [0, 6, 0], "stone");
    world
}

/// Two layers on the beam.
fn rock() -> Bounds {
    cuboid([1, 5, 0], [8, 6, 0])
}

/// Digs into the lower layer, out of reach of the post.
fn rock_falls_when_undermined(mut world: Sandbox) -> bool {
    assert_quiet(&mut world);
    world.dig(Pos::new(7, 5, 0));
    settle(&mut world);
    assert!(fallen(&world).is_subset(&BTreeSet::from([Pos::new(7, 6, 0)])));
    !world.removals.is_empty()
}

#[test]
fn a_beam_that_hangs_as_found_supports_nothing_that_lies_on_it() {
    let mut world = post();
    world.generate(beam(), state("copper_block"));
    world.generate(rock(), state("stone"));
    assert!(!rock_falls_when_undermined(world));
}

#[test]
fn a_built_beam_supports_what_lies_on_it_however_far_from_a_pillar() {
    let mut world = post();
    world.generate(rock(), state("stone"));
    build(&mut world, beam(), "copper_block");
    assert!(rock_falls_when_undermined(world));
}

#[test]
fn a_beam_that_a_claim_has_kept_supports_what_lies_on_it() {
    let (mut world, far_post) = (post(), cuboid([9, 0, 0], [9, 4, 0]));
    world.generate(beam(), state("copper_block"));
    world.generate(far_post, state("stone"));
    world.claims.push(beam());
    dig(&mut world, far_post);
    settle(&mut world);
    world.claims.clear();
    fill(&mut world, rock(), "stone", Cause::Growth);
    assert!(rock_falls_when_undermined(world));
}

#[test]
fn a_pillar_that_is_finished_and_cut_in_one_tick_never_held_the_roof() {
    let mut world = wide_cave();
    generate(&mut world, [0, ROOF_Y - 4, 0], [0, ROOF_Y - 2, 0], "stone");
    world.place(Pos::new(0, ROOF_Y - 1, 0), state("cobblestone"));
    world.dig(Pos::new(0, ROOF_Y - 4, 0));
    settle(&mut world);
    assert_eq!(roof_fallen(&world), BTreeSet::new());
}

#[test]
fn a_prop_that_replaces_a_pillar_in_one_tick_takes_over_its_roof() {
    let room_with_pillar = || {
        let mut world = flat_world(without_impacts());
        world.generate(room([-7, -7], [7, 7]), state("air"));
        world.generate(pillar(0, 0), state("stone"));
        world
    };
    let mut unpropped = room_with_pillar();
    dig(&mut unpropped, pillar(0, 0));
    settle(&mut unpropped);
    assert_eq!(fallen(&unpropped), cells(cuboid([-1, ROOF_Y, -1], [1, ROOF_Y, 1])));

    let mut world = room_with_pillar();
    build(&mut world, pillar(1, 0), "cobblestone");
    dig(&mut world, pillar(0, 0));
    assert_quiet(&mut world);
    dig(&mut world, pillar(1, 0));
    settle(&mut world);
    assert_eq!(fallen(&world), fallen(&unpropped));
}
