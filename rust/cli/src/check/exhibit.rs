//! The picture of a check: the loads in the moment after the edits, and then the collapse as the live engine plays it.

use std::collections::BTreeSet;

use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::materials::Role;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::Dimension;
use corbel_engine::structures::StructureEvent;
use corbel_formats::limits::STAGED_SIDE_LENGTH;
use corbel_formats::{Site, chunks_of};

use super::analysis::Analysis;
use super::edits::{Edits, REINFORCEMENT_STEP};
use super::report::Report;
use super::text;
use crate::output;
use crate::picture::{Exhibit, Look, Mark, Recorder};

/// Two minutes of the game's time.
const MAX_TICKS: u64 = 2400;
/// Room around the build for rubble, beyond the length of a tower that topples.
const CLEARANCE: i32 = 32;
/// The height of the overworld.
const MAX_TOPPLING_LENGTH: i32 = 384;

pub fn make(title: &str, site: &Site, edits: &Edits, analysis: &Analysis, report: &Report) -> Exhibit {
    let mut exhibit = Exhibit::new(title, text::verdict(report));
    add_build(&mut exhibit, site, edits, analysis);
    if report.falls > 0 {
        exhibit = film(exhibit, site, edits, analysis);
    }
    add_ground(&mut exhibit, site);
    exhibit
}

fn add_build(exhibit: &mut Exhibit, site: &Site, edits: &Edits, analysis: &Analysis) {
    let (table, edited) = (&site.build.table, &analysis.edited);
    let is_helped = |pos| edited.model.member(pos).is_some_and(|member| member.condition.reinforcement > 1.0);
    let is_anchor = |pos: Pos| {
        edited.model.member(pos).is_some_and(|member| !member.ground.is_empty()) && pos.y > site.standing.ground_y
    };
    let kept = site.build.cells.iter().copied().filter(|(pos, _)| !edits.placed.contains_key(pos));
    for (pos, state) in kept.chain(edits.placed.iter().map(|(&pos, &state)| (pos, state))) {
        let role = site.materials.traits(state).role;
        let marks = [
            (role == Role::Solid && site.is_ground(pos), Mark::Ground),
            (edited.is_floating(pos), Mark::Loose),
            (is_helped(pos), Mark::Reinforced),
            (edits.placed.contains_key(&pos), Mark::Prop),
            (edits.removed.contains(&pos), Mark::Removed),
            (is_anchor(pos), Mark::Anchor),
        ];
        if role != Role::Attachment
            && let Some(block) = exhibit.add_state(table, pos, state)
        {
            block
                .loaded(edited.model.stress(pos))
                .marked(marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark)));
        }
    }
}

/// One layer, under all that stands or lands.
fn add_ground(exhibit: &mut Exhibit, site: &Site) {
    let in_grid = || exhibit.blocks.iter().filter(|block| block.piece.is_none()).map(|block| block.pos);
    let Some(Bounds { min, max }) = Bounds::enclosing(in_grid()).map(|bounds| bounds.grown(1)) else { return };
    let y = site.standing.ground_y - 1;
    let plate = Bounds::between(Pos { y, ..min }, Pos { y, ..max });
    if plate.cell_count() > 1 << 20 {
        return;
    }
    let taken: BTreeSet<Pos> = in_grid().filter(|pos| pos.y == y).collect();
    let look = exhibit.look(Look::ground());
    for pos in plate.cells().filter(|pos| !taken.contains(pos)) {
        exhibit.add(pos, look).marked(Mark::Ground);
    }
}

/// Puts the build up on unbreakable ground, makes the edits, and records what the engine does.
fn film(mut exhibit: Exhibit, site: &Site, edits: &Edits, analysis: &Analysis) -> Exhibit {
    // What floats as found is no part of the result, so it must not fall on the rest.
    let is_left_out = |pos: Pos| analysis.edited.is_floating(pos) && analysis.floating.binary_search(&pos).is_ok();
    let is_hurried = analysis.is_estimate || !edits.damaged.is_empty();
    let hurried = if is_hurried { analysis.collapse.overloaded() } else { Vec::new() };
    let goes = |pos: Pos| is_left_out(pos) || hurried.binary_search(&pos).is_ok();
    for block in exhibit.blocks.iter_mut().filter(|block| goes(block.pos) || block.mark == Some(Mark::Removed)) {
        block.goes();
    }
    let cells = site.solids().map(|(pos, _)| pos).chain(edits.placed.keys().copied());
    let Some(built) = Bounds::enclosing(cells) else { return exhibit };
    if <[i32; 3]>::from(built.size()).iter().any(|&side| side > STAGED_SIDE_LENGTH) {
        output::warn(format_args!("the build is over {STAGED_SIDE_LENGTH} blocks across, so its fall is not drawn"));
        return exhibit;
    }
    let room = built.grown(CLEARANCE + built.size().y.min(MAX_TOPPLING_LENGTH));

    let mut config = site.config.clone();
    (config.enabled, config.dimensions) = (true, Default::default());
    config.limits.max_pictures = u32::MAX;
    config.structures.pop_off = false;
    config.structures.max_blocks = u32::MAX;
    let heights = (site.standing.ground_y - 1) & !15..=room.max.y | 15;
    let mut sandbox = site.sandbox(config, Dimension { heights, ..Dimension::default() }, chunks_of(room));
    sandbox.tick();
    if analysis.adoption.is_some() {
        site.adopt(&mut sandbox);
    } else {
        site.solids().filter(|&(pos, _)| !is_left_out(pos)).for_each(|(pos, state)| sandbox.place(pos, state));
    }
    for pos in edits.removed.iter().copied().chain(edits.undermined.iter().map(|pos| pos.below())) {
        sandbox.dig(pos);
    }
    edits.placed.iter().for_each(|(&pos, &state)| sandbox.place(pos, state));

    for (&pos, &factor) in &edits.reinforced {
        for _ in 0..((factor - 1.0) / REINFORCEMENT_STEP).ceil() as u32 {
            sandbox.send(StructureEvent::Reinforce { request: RequestId(0), pos });
        }
    }
    // A collapse that was too long to follow is too long to film, and the film has no cracked blocks, so what
    // fails in either goes at once.
    for &pos in &hurried {
        sandbox.dig(pos);
    }

    let mut recorder = Recorder::new(exhibit, room);
    if recorder.settle(&mut sandbox, MAX_TICKS).is_none() {
        output::warn("the pictures end before everything is at rest");
    }
    recorder.finish()
}
