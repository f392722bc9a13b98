//! Who is lifted and struck, and who is sheltered.

use super::*;

#[test]
fn a_player_is_lifted_and_struck_in_the_open_and_safe_in_a_cellar() {
    let mut world = meadow(brisk(|_| {}));
    let cellar = cuboid([-1, -8, 11], [1, -6, 13]);
    world.generate(cellar, state("air"));
    let shed = hut(&mut world, [6, 12], "obsidian");
    world.generate(cuboid([4, 0, 12], [4, 1, 12]), state("oak_door"));
    let mut people = vec![(EntityKind::Player, cellar.min, 0.6), (EntityKind::Player, shed.min.offset(0, 0, 1), 0.6)];
    people.extend((0..12).map(|i| (EntityKind::Player, Pos::new(-12 + 2 * i, i % 3, -13), 0.6)));
    let (lifted, actions) = buffet(&mut world, &people);
    assert_eq!(lifted, (2..14).collect());
    assert!(!is_pushed(&actions, 0) && !is_pushed(&actions, 1));
    assert!(people[..2].iter().all(|&(_, feet, _)| hurt_at(&actions, feet) == 0.0));
    assert!(people[2..].iter().any(|&(_, feet, _)| hurt_at(&actions, feet) > 0.0));
    let is_inside = |at: [f64; 3]| [cellar, shed].iter().any(|room| room.contains(at.map(|c| c.floor() as i32).into()));
    assert!(
        !actions
            .iter()
            .any(|action| matches!(action, Action::Flight(FlightAction::Move { pose, .. }) if is_inside(pose.at)))
    );
}

#[test]
fn each_kind_of_entity_has_its_switch_and_the_heavy_stay_down() {
    use EntityKind::*;
    let kinds = [Player, Animal, Villager, Monster, Item, Other];
    let mut entities = kinds.map(|kind| (kind, Pos::new(0, 0, 14), 0.6)).to_vec();
    entities.push((Monster, Pos::new(0, 0, 20), 1.4));
    entities.push((Monster, Pos::new(0, 0, 20), 0.6));
    for (off, exempt) in kinds.into_iter().enumerate() {
        let mut world = flat_world(brisk(|tornado| {
            let e = &mut tornado.entities;
            let switches =
                [&mut e.players, &mut e.animals, &mut e.villagers, &mut e.monsters, &mut e.items, &mut e.others];
            switches.into_iter().enumerate().for_each(|(index, switch)| *switch = index != off);
            tornado.break_blocks = false;
        }));
        let (lifted, actions) = buffet(&mut world, &entities);
        assert!((0..6).all(|id| lifted.contains(&id) == (id != off as i32)) && !is_pushed(&actions, off as i32));
        assert!(!lifted.contains(&6) && lifted.contains(&7) == (exempt != Monster));
    }
}
