//! Settles, pieces, blasts and adoption, under the classic model.

use std::collections::BTreeSet;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::LoadModel;
use corbel_engine::load::settle::{Adoption, Blast, Contact, Debris, Hit, Piece, Round, Settle, Step, grade, pieces};
use proptest::prelude::*;

use super::{Members, build, cell, filled, is_close, is_ground, materials, members_of, plain, seeded, solved, stone};

const EVERYWHERE: Bounds = Bounds { min: Pos::new(-99, -99, -99), max: Pos::new(99, 99, 99) };

/// Settles in steps of so many units of work.
fn settle(model: &mut dyn LoadModel, debris_scale: f64, units: u64) -> Vec<Round> {
    let materials = materials();
    let settle = Settle { debris: Some(Debris { scale: debris_scale, materials: &materials, is_ground: &is_ground }) };
    let steps = std::iter::repeat_with(|| settle.step(model, &mut Budget::new(units)));
    let steps = steps.take_while(|step| *step != Step::Settled);
    steps.filter_map(|step| if let Step::Fell(round) = step { Some(round) } else { None }).collect()
}

fn debris_scale() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), Just(0.3)]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_settle_removes_what_the_plain_one_does_in_the_same_order(
        mut members in build(), bending_depth: bool, scale in debris_scale(),
    ) {
        let mut model = filled(&members, bending_depth);
        let fallen: Vec<Pos> = settle(&mut model, scale, u64::MAX).iter().flat_map(Round::fallen).collect();
        prop_assert_eq!(fallen, plain::settle(&mut members, bending_depth, scale));
        prop_assert_eq!(members_of(&model), members);
    }

    #[test]
    fn a_settle_ends_the_same_under_any_budget(members in build(), scale in debris_scale(), units in 0..200_u64) {
        let rounds = |units| settle(&mut filled(&members, false), scale, units);
        prop_assert_eq!(rounds(units), rounds(u64::MAX));
    }

    #[test]
    fn every_block_is_a_survivor_a_casualty_or_a_trigger_and_the_ground_is_none(
        members in build(), triggers in prop::collection::btree_set(cell(), 0..20), scale in debris_scale(),
    ) {
        let mut model = filled(&members, false);
        triggers.iter().for_each(|&pos| model.set(pos, None));
        let mut all: Vec<Pos> = settle(&mut model, scale, u64::MAX).iter().flat_map(Round::fallen).collect();
        prop_assert!(!all.iter().copied().any(is_ground));
        all.extend(model.positions());
        all.extend(triggers.into_iter().filter(|pos| members.contains_key(pos)));
        all.sort();
        prop_assert_eq!(all, members.into_keys().collect::<Vec<_>>());
    }

    #[test]
    fn after_a_settle_nothing_floats_or_is_overloaded(members in build(), scale in debris_scale()) {
        let mut model = filled(&members, false);
        settle(&mut model, scale, u64::MAX);
        prop_assert_eq!(settle(&mut model, scale, u64::MAX), []);
        prop_assert_eq!(plain::settle(&mut members_of(&model), false, scale), []);
    }

    #[test]
    fn pieces_are_what_a_flood_finds(cells in prop::collection::btree_set(cell(), 0..120), is_by_face: bool) {
        let contact = if is_by_face { Contact::Face } else { Contact::Any };
        let found = pieces(&Vec::from_iter(cells.clone()), &[], contact);
        let mut left = cells;
        for Piece { cells, .. } in found {
            let mut flood = Vec::from_iter(left.pop_first());
            for i in 0.. {
                let Some(&pos) = flood.get(i) else { break };
                let touches = |by: Pos| !is_by_face || by.x.abs() + by.y.abs() + by.z.abs() == 1;
                flood.extend(pos.around().filter(|&next| touches(next - pos) && left.remove(&next)));
            }
            flood.sort();
            prop_assert_eq!(cells, flood);
        }
        prop_assert!(left.is_empty());
    }

    #[test]
    fn a_blast_puts_no_block_in_two_sets(members in build(), centre in cell(), power in 0.0..9.0) {
        let mut model = filled(&members, false);
        let hits = Blast { centre, power }.hits(&model, &materials(), EVERYWHERE, is_ground);
        let outcome = Blast::strike(&mut model, &hits);
        let sets = [outcome.destroyed, outcome.collapse.fallen(), outcome.damaged];
        prop_assert_eq!(BTreeSet::from_iter(sets.concat()).len(), sets.concat().len());
        prop_assert_eq!(sets[0].len() + sets[1].len() + model.member_count(), members.len());
        let cracked = members_of(&model).into_iter().filter(|(_, member)| member.condition.damage > 0.0);
        prop_assert_eq!(&cracked.map(|(pos, _)| pos).collect::<Vec<_>>(), &sets[2]);
    }

    #[test]
    fn adoption_drops_nothing(members in build(), bending_depth: bool) {
        let mut model = filled(&members, bending_depth);
        let adoption = Adoption::finish(&mut model);
        let mut adopted = members_of(&model);
        prop_assert!(adopted.keys().eq(members.keys()));
        let floating = plain::floating(&members);
        prop_assert!(adoption.anchors.iter().all(|anchor| floating.contains(anchor)));
        prop_assert!(adoption.reinforced.keys().all(|&pos| is_close(model.stress(pos).unwrap().ratio, 0.7)));
        prop_assert_eq!(plain::settle(&mut adopted, bending_depth, 0.0), []);
    }
}

#[test]
fn a_snapped_arm_is_one_piece_with_the_block_that_gave_way_as_its_hinge() {
    let mut model = filled(&stone(&[([0, 1, 0], [0, 3, 0]), ([0, 3, 0], [6, 3, 0])]), false);
    let [round] = &Settle::default().finish(&mut model).rounds[..] else { panic!("one round") };
    let cells = (1..=6).map(|x| Pos::new(x, 3, 0)).collect();
    assert_eq!(round.pieces(), [Piece { cells, hinge: vec![Pos::new(0, 3, 0)] }]);
    assert!(is_close(round.worst().unwrap().ratio, 1.29));
}

#[test]
fn debris_damages_the_first_block_beneath_by_mass_and_drop() {
    let mut model = filled(&stone(&[([0, 1, 0], [0, 2, 0]), ([0, 7, 0], [0, 7, 0])]), false);
    let [(pos, damage)] = settle(&mut model, 0.3, u64::MAX)[0].damaged[..] else { panic!("one hit") };
    assert!(pos == Pos::new(0, 2, 0) && is_close(damage, 3.0 * 5.0 * 0.3 / 100.0));
}

#[test]
fn a_blast_weakens_with_distance_and_stops_behind_four_blocks() {
    let row: Members = stone(&[([1, 1, 0], [9, 1, 0])]);
    let hits =
        Blast { centre: Pos::new(0, 1, 0), power: 4.0 }.hits(&solved(&row, false), &materials(), EVERYWHERE, is_ground);
    assert_eq!(hits.len(), 4);
    for Hit { pos, damage } in hits {
        let (r, cover) = (f64::from(pos.x), f64::from(pos.x - 1));
        assert!(is_close(damage, 4.0 * (1.0 - r * r / 36.0) * (1.0 - cover / 4.0) / 1.5 / 2.0));
    }
}

#[test]
fn a_blast_without_power_or_out_of_reach_hits_nothing() {
    let model = solved(&stone(&[([1, 1, 0], [9, 1, 0])]), false);
    for (x, power) in [(1, 0.0), (1, -4.0), (1, f64::NAN), (200, 4.0), (200, f64::INFINITY)] {
        assert_eq!(Blast { centre: Pos::new(x, 1, 0), power }.hits(&model, &materials(), EVERYWHERE, is_ground), []);
    }
}

#[test]
fn each_grade_ends_just_below_its_limit() {
    let limits = [0.4, 0.6, 0.75, 0.9_f64];
    assert_eq!(limits.map(|limit| grade(limit.next_down())), ['S', 'A', 'B', 'C']);
    assert_eq!(limits.map(grade), ['A', 'B', 'C', 'F']);
}
