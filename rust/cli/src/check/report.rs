//! The result of a check. Under `--json` it is printed as it is, so fields may be added but never changed.

use std::collections::BTreeMap;

use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::Stress;
use corbel_engine::load::settle::{Adoption, ModelKind, grade};
use corbel_formats::Site;
use serde::Serialize;

use super::advice::Advice;
use super::analysis::Analysis;
use super::edits::Edits;
use crate::words;

const WEAK_PLACE_COUNT: usize = 5;
/// Blocks this near a weaker one are part of the same place.
const WEAK_PLACE_RADIUS: i32 = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub size: Pos,
    pub blocks: usize,
    pub structural: usize,
    pub floating: usize,
    pub overloaded: usize,
    pub falls: usize,
    pub falls_is_estimate: bool,
    pub peak: f64,
    pub grade: char,
    pub solve_ms: f64,
    pub model: ModelKind,
    pub ground: i32,
    pub buried: usize,
    pub unknown_blocks: Vec<String>,
    pub peak_as_found: f64,
    pub adoption: Option<Help>,
    pub edits: Option<EditReport>,
    pub weakest: Vec<Place>,
    pub collapse: Option<Collapse>,
    pub suggestions: Option<Suggestions>,
}

/// What adoption gives.
#[derive(Serialize)]
pub struct Help {
    pub anchors: usize,
    pub reinforced: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EditReport {
    pub removed: usize,
    pub placed: usize,
    pub reinforced: usize,
    pub damaged: usize,
    pub peak: f64,
    /// Blocks that float afterwards, those that did so as found included.
    pub floating: usize,
}

#[derive(Serialize)]
pub struct Place {
    pub at: Pos,
    pub block: String,
    pub ratio: f64,
    pub mode: &'static str,
    /// Such as "the oak beam at 12,9,4 is at 131% in bending".
    pub words: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Collapse {
    pub first: Option<Place>,
    pub rounds: usize,
    pub overloaded: usize,
    pub cut_loose: usize,
    pub from: Pos,
    pub to: Pos,
    pub falls_by_block: BTreeMap<String, usize>,
}

#[derive(Default, Serialize)]
pub struct Suggestions {
    pub props: Vec<PropReport>,
    pub reinforcements: Vec<ReinforcementReport>,
    /// The greatest ratio with those, and the options that try them.
    pub peak: Option<f64>,
    pub options: Vec<String>,
    /// Scattered blocks that floated as found, which the list leaves as they are.
    pub floating: usize,
    /// In place of all the above, if no short list was found.
    pub adoption: Option<Help>,
}

#[derive(Serialize)]
pub struct PropReport {
    pub from: Pos,
    pub to: Pos,
    pub block: String,
}

#[derive(Serialize)]
pub struct ReinforcementReport {
    pub at: Pos,
    pub factor: f64,
}

impl Report {
    pub fn new(site: &Site, edits: &Edits, analysis: &Analysis, advice: Option<&Advice>) -> Self {
        let fallen = analysis.fallen();
        Self {
            size: site.build.size,
            blocks: site.build.cells.len(),
            structural: site.standing.members.len() + site.standing.buried_count,
            floating: analysis.floating.len(),
            overloaded: analysis.overloaded_count,
            falls: fallen.len(),
            falls_is_estimate: analysis.is_estimate,
            peak: analysis.peak,
            grade: grade(analysis.peak),
            solve_ms: analysis.solve_ms,
            model: site.config.structures.model,
            ground: site.standing.ground_y,
            buried: site.standing.buried_count,
            unknown_blocks: site.build.unknown_blocks.clone(),
            peak_as_found: analysis.found_peak,
            adoption: analysis.adoption.as_ref().map(Help::new),
            edits: edits.are_asked.then(|| EditReport {
                removed: edits.removed.len(),
                placed: edits.placed.len(),
                reinforced: edits.reinforced.len(),
                damaged: edits.damaged.len(),
                peak: analysis.edited.peak(),
                floating: analysis.edited.floating.len(),
            }),
            weakest: weakest(analysis).into_iter().map(|stress| Place::new(site, edits, stress)).collect(),
            collapse: Collapse::new(site, edits, analysis, &fallen),
            suggestions: advice.map(|advice| Suggestions::new(site, advice)),
        }
    }
}

fn weakest(analysis: &Analysis) -> Vec<Stress> {
    let mut places: Vec<Stress> = Vec::new();
    for stress in analysis.edited.ranked_above(0.0) {
        let surroundings = Bounds::between(stress.pos, stress.pos).grown(WEAK_PLACE_RADIUS);
        if places.len() < WEAK_PLACE_COUNT && !places.iter().any(|place| surroundings.contains(place.pos)) {
            places.push(stress);
        }
    }
    places
}

impl Help {
    fn new(adoption: &Adoption) -> Self {
        Self { anchors: adoption.anchors.len(), reinforced: adoption.reinforced.len() }
    }
}

impl Place {
    fn new(site: &Site, edits: &Edits, Stress { pos, ratio, mode }: Stress) -> Self {
        let block = site.build.table.block_of(edits.state_at(site, pos));
        let is_solid = |pos| site.materials.traits(edits.state_at(site, pos)).is_solid();
        let part = words::part(&block.name, mode, pos.y == site.standing.ground_y || is_solid(pos.below()));
        let (percent, mode) = (words::percent(ratio), words::mode(mode));
        let words = format!("the {part} at {pos} is at {percent}% in {mode}");
        Self { at: pos, block: block.name.clone(), ratio: ratio.min(f64::MAX), mode, words }
    }
}

impl Collapse {
    fn new(site: &Site, edits: &Edits, analysis: &Analysis, fallen: &[Pos]) -> Option<Self> {
        let Bounds { min: from, max: to } = Bounds::enclosing(fallen.iter().copied())?;
        let mut falls_by_block = BTreeMap::new();
        for &pos in fallen {
            *falls_by_block.entry(site.build.table.block_of(edits.state_at(site, pos)).name.clone()).or_default() += 1;
        }
        let overloaded = analysis.collapse.overloaded().iter().filter(|pos| fallen.binary_search(pos).is_ok()).count();
        let first = analysis.collapse.rounds.iter().find_map(|round| round.worst());
        let first = first.map(|stress| Place::new(site, edits, stress));
        Some(Self {
            first,
            rounds: analysis.collapse.rounds.len(),
            overloaded,
            cut_loose: fallen.len() - overloaded,
            from,
            to,
            falls_by_block,
        })
    }
}

impl Suggestions {
    fn new(site: &Site, advice: &Advice) -> Self {
        let plan = match advice {
            Advice::Plan(plan) => plan,
            Advice::Adopt(adoption) => return Self { adoption: Some(Help::new(adoption)), ..Self::default() },
        };
        let mut suggestions = Self { peak: Some(plan.peak), floating: plan.floating_count, ..Self::default() };
        for prop in &plan.props {
            let (Bounds { min: from, max: to }, block) = (prop.bounds, site.build.table.block_of(prop.state));
            suggestions.options.push(format!("--place={from}:{to}={}", block.path()));
            suggestions.props.push(PropReport { from, to, block: block.name.clone() });
        }
        for &(at, factor) in &plan.reinforcements {
            suggestions.options.push(format!("--reinforce={at}={factor}"));
            suggestions.reinforcements.push(ReinforcementReport { at, factor });
        }
        suggestions
    }
}
