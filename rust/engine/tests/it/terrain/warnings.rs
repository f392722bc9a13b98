//! The time between a roof's losing its support and its fall.

use super::*;

#[test]
fn a_roof_warns_at_the_weak_place_for_as_long_as_is_set() {
    for (seconds, ticks) in [(3.0, 60), (1.0, 20)] {
        let mut world = hall(config(|rule| rule.warning_seconds = seconds));
        dig(&mut world, one_too_wide());
        let (mut cracks, mut dust_and_sound, mut warned_ticks) = (BTreeMap::new(), [0; 2], 0);
        for _ in 0..100 {
            watch(world.tick(), &mut cracks, &mut dust_and_sound);
            if !world.removals.is_empty() {
                break;
            }
            warned_ticks += usize::from(cracks.keys().eq(&weak_strip()));
        }
        assert_eq!((warned_ticks, fallen(&world)), (ticks, weak_strip()));
        assert!(dust_and_sound.iter().all(|&count| count >= 5) && cracks.is_empty());
    }
}

#[test]
fn a_prop_placed_in_time_cancels_the_fall_and_is_then_needed() {
    let mut world = hall(Config::default());
    dig(&mut world, one_too_wide());
    let mut cracks = BTreeMap::new();
    (0..40).for_each(|_| watch(world.tick(), &mut cracks, &mut [0; 2]));
    assert!(!cracks.is_empty());
    build(&mut world, pillar(5, 10), "oak_log");
    (0..8).for_each(|_| watch(world.tick(), &mut cracks, &mut [0; 2]));
    assert!(cracks.is_empty());
    assert_quiet(&mut world);

    assert!(world.restart(100));
    dig(&mut world, pillar(5, 10));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&weak_strip()));
}

#[test]
fn digging_on_during_a_warning_loses_nothing_and_hurries_nothing() {
    let mut world = hall(Config::default());
    dig(&mut world, one_too_wide());
    wait(&mut world, 40);
    dig(&mut world, room([13, 0], [13, 19]));
    wait(&mut world, 40);
    assert_eq!(fallen(&world), weak_strip());
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(cuboid([6, ROOF_Y, 6], [7, ROOF_Y, 13]))));
}

#[test]
fn the_cracks_show_what_fails_first_and_not_what_follows() {
    let (mut world, prop) = (flat_world(without_impacts()), cuboid([12, 0, 0], [12, 4, 0]));
    generate(&mut world, [0, 0, 0], [0, 4, 0], "stone");
    generate(&mut world, [0, 5, 0], [12, 6, 0], "stone");
    world.generate(prop, state("stone"));
    dig(&mut world, prop);
    let mut cracks = BTreeMap::new();
    (0..30).for_each(|_| watch(world.tick(), &mut cracks, &mut [0; 2]));
    assert_eq!(BTreeSet::from_iter(cracks.into_keys()), cells(cuboid([7, 5, 0], [12, 5, 0])));
    settle(&mut world);
    assert_eq!(fallen(&world), cells(cuboid([7, 5, 0], [12, 6, 0])));
}

#[test]
fn a_pause_calls_off_every_warning_and_wipes_its_cracks() {
    let mut world = hall(Config::default());
    generate(&mut world, [-34, -9, -4], [-26, -2, 4], "air");
    build(&mut world, cuboid([-31, 0, -1], [-29, 29, 1]), "stone");
    dig(&mut world, one_too_wide());
    let mut cracks = BTreeMap::new();
    (0..30).for_each(|_| watch(world.tick(), &mut cracks, &mut [0; 2]));
    assert!([Pos::new(-30, -1, 0), Pos::new(6, ROOF_Y, 6)].iter().all(|pos| cracks.contains_key(pos)));
    world.send(ControlEvent::Pause { request: RequestId(1) });
    (0..2).for_each(|_| watch(world.tick(), &mut cracks, &mut [0; 2]));
    assert_eq!(cracks, BTreeMap::new());
    world.send(ControlEvent::Resume { request: RequestId(2) });
    assert_quiet(&mut world);
}

#[test]
fn a_stop_during_the_warning_only_puts_the_fall_off() {
    let mut world = hall(Config::default());
    dig(&mut world, one_too_wide());
    wait(&mut world, 20);
    assert!(world.restart(100));
    settle(&mut world);
    assert_eq!(fallen(&world).intersection(&weak_strip()).copied().collect::<BTreeSet<_>>(), weak_strip());
}
