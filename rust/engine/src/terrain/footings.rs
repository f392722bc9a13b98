//! The weight of buildings on the ground, and the thin roofs that it breaks.

use std::collections::BTreeMap;

use super::change::{Change, Scope};
use super::facts::Facts;
use super::omens::Omens;
use super::plate::{MAX_THICKNESS, Plates, WALL_HEIGHT};
use crate::blame::{ActorId, Blame, Cause, Reason};
use crate::budget::Budget;
use crate::changes::{Changes, Suspect};
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::grid::{Bounds, Face, Pos, SectionPos};
use crate::hash::HashMap;
use crate::load::{Mode, Reaction, Stress};

/// A solve moves every reaction a little. A smaller rise than this is not worth a new look at the ground.
const NOTICED_RISE: f64 = 1.01;

/// Downward forces in kN, by the cell of ground and the face of the built block that touches it.
#[derive(Clone, Default)]
struct Weights(HashMap<SectionPos, BTreeMap<(Pos, Face), f64>>);

/// A roof that is overloaded at one footing.
struct Breach {
    ratio: f64,
    /// The roof under that footing and those near it, in canonical order.
    cells: Vec<Pos>,
}

/// The thin roofs that a change would break.
#[derive(Default)]
pub(crate) struct Breaches {
    pub cells: Vec<Pos>,
    pub first: Option<Stress>,
}

struct Threat {
    ground: Pos,
    cells: Vec<Pos>,
    blame: Blame,
    omens: Omens,
}

#[derive(Default)]
pub(super) struct Footings {
    weights: Weights,
    unchecked: BTreeMap<Pos, Blame>,
    threats: Vec<Threat>,
}

impl Weights {
    fn within(&self, bounds: Bounds) -> impl Iterator<Item = (Pos, Face, f64)> {
        let sections = bounds.sections().filter_map(|at| self.0.get(&at));
        let all = sections.flat_map(move |section| section.range((bounds.min, Face::Down)..=(bounds.max, Face::East)));
        all.map(|(&(ground, face), &kn)| (ground, face, kn)).filter(move |&(ground, ..)| bounds.contains(ground))
    }

    fn breach(&self, ground: Pos, plates: &mut Plates) -> Option<Breach> {
        let plate = plates.under(ground)?;
        let (mut load_kn, mut cells) = (0.0, Vec::new());
        for (near, face, kn) in self.within(Bounds::between(ground, ground).grown(plate.radius())) {
            plates.work += 1;
            let still_stands = plates.facts(near.step(face.opposite())).is(Facts::BUILT);
            if still_stands && let Some(under) = plates.under(near) {
                load_kn += kn;
                cells.extend((0..under.thickness.min(plate.thickness + 1)).map(|dy| near.offset(0, -dy, 0)));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        (load_kn > plate.capacity_kn).then(|| Breach { ratio: load_kn / plate.capacity_kn.max(1.0), cells })
    }
}

impl Footings {
    pub fn is_idle(&self) -> bool {
        self.unchecked.is_empty() && self.threats.is_empty()
    }

    pub fn weight_count(&self) -> usize {
        self.weights.0.values().map(BTreeMap::len).sum()
    }

    pub fn clear(&mut self, cx: &mut Context) {
        std::mem::take(self).threats.into_iter().for_each(|mut threat| threat.omens.retain(|_| false, cx));
    }

    pub fn tick(&mut self, news: &Changes, changes: &[Change], cx: &mut Context) {
        if !(cx.config.cave_ins.thin_roofs_break && cx.switches.structures) {
            return;
        }
        self.note_weights(news, cx);
        if !self.weights.0.is_empty() {
            let caved_in = news.edits.iter().filter(|edit| edit.cause == Cause::CaveIn);
            let caved_in = caved_in.map(|edit| Change::removal(edit.pos, Facts::of(edit.before, false), edit.blame));
            self.note_removals(changes.iter().copied().chain(caved_in));
        }
        if !self.is_idle() {
            self.follow_threats(cx);
            self.check(cx);
        }
    }

    fn note_weights(&mut self, news: &Changes, cx: &mut Context) {
        for footings in &news.footings {
            cx.budget.spend(footings.reactions.len() as u64);
            self.weigh(&footings.reactions, footings.blame);
        }
        if !news.unloaded.is_empty() {
            // A threat ends with its weights, so its structure must be judged again when the chunk is back.
            cx.next.suspects.extend(self.suspects().filter(|suspect| !cx.world.is_loaded(suspect.pos.chunk())));
            self.weights.0.retain(|at, _| cx.world.is_loaded(at.chunk()));
            self.weights.0.shrink_to(2 * self.weights.0.len());
        }
    }

    fn weigh(&mut self, reactions: &[Reaction], blame: Blame) {
        for reaction in reactions.iter().filter(|reaction| reaction.face != Face::Up) {
            let (ground, kn) = (reaction.pos.step(reaction.face), -reaction.force_kn[1]);
            let section = self.weights.0.entry(ground.section()).or_default();
            let known_kn = section.entry((ground, reaction.face)).or_default();
            if kn > known_kn.max(0.0) * NOTICED_RISE {
                self.unchecked.insert(ground, blame);
                *known_kn = kn;
            } else {
                *known_kn = known_kn.min(kn);
            }
        }
    }

    /// The built blocks whose weight is in question. Judging their structures again brings the weights back.
    pub fn suspects(&self) -> impl Iterator<Item = Suspect> {
        let threatened = self.threats.iter().map(|threat| (threat.ground, threat.blame));
        threatened.chain(self.unchecked.iter().map(|(&ground, &blame)| (ground, blame))).flat_map(|(ground, blame)| {
            let weights = self.weights.within(Bounds::between(ground, ground));
            weights.map(move |(ground, face, _)| Suspect { pos: ground.step(face.opposite()), is_built: true, blame })
        })
    }

    /// Takes the same steps as a real change would, on a copy of the weights near it. `None` while it waits for a section.
    pub fn foresee(
        &self,
        gone: &[Pos],
        placed: Option<Pos>,
        reactions: &[Reaction],
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Option<Breaches> {
        let cells = || gone.iter().copied().chain(reactions.iter().map(|reaction| reaction.pos));
        let is_on = cx.config.cave_ins.thin_roofs_break && cx.switches.structures && cx.switches.cave_ins;
        let Some(first) = cells().next().filter(|_| is_on) else { return Some(Breaches::default()) };
        let near =
            cells().fold(Bounds::between(first, first), Bounds::including).grown(2 * MAX_THICKNESS + WALL_HEIGHT);
        let is_near = |at: SectionPos| near.touches(Bounds::between(at.cell(0), at.cell(SectionPos::CELL_COUNT - 1)));
        let weights = self.weights.0.iter().filter(|&(&at, _)| is_near(at)).map(|(&at, kn)| (at, kn.clone()));
        let mut copy = Self { weights: Weights(weights.collect()), ..Self::default() };
        let blame = Blame { tick: cx.tick, at: first, cause: Cause::Break, actor: ActorId::NOBODY };
        copy.weigh(reactions, blame);
        let removal = |&pos: &Pos| Some(Change::removal(pos, Facts::of(cx.world.cell(pos)?, false), blame));
        copy.note_removals(gone.iter().filter_map(removal));

        let (mut plates, mut breaches) = (Plates::supposing(cx.world, gone, placed), Breaches::default());
        for &ground in copy.unchecked.keys() {
            if breaches.cells.binary_search(&ground).is_err()
                && let Some(Breach { ratio, cells }) = copy.weights.breach(ground, &mut plates)
            {
                breaches.cells.extend(cells);
                breaches.cells.sort();
                breaches.first.get_or_insert(Stress { pos: ground, ratio, mode: Mode::Bending });
            }
        }
        budget.spend(plates.work + copy.weight_count() as u64);
        let awaited = plates.view.into_gaps().awaited;
        (!cx.world.want_all(awaited)).then_some(breaches)
    }

    /// A dig or a cave-in can thin a roof that carries a building, or take its prop.
    fn note_removals(&mut self, changes: impl Iterator<Item = Change>) {
        let mut hollows: BTreeMap<SectionPos, (Bounds, Blame)> = BTreeMap::new();
        for change in changes.filter(|change| change.before.is(Facts::SOLID) && !change.after.is(Facts::SOLID)) {
            let pos = change.pos;
            for face in Face::ALL.into_iter().filter(|_| change.before.is(Facts::BUILT)) {
                self.weights
                    .0
                    .get_mut(&pos.step(face).section())
                    .map(|section| section.remove(&(pos.step(face), face)));
            }
            if change.scope != Scope::Nothing {
                let (bounds, _) = hollows.entry(pos.section()).or_insert((Bounds::between(pos, pos), change.blame));
                *bounds = bounds.including(pos);
            }
        }
        let (side, height) = (MAX_THICKNESS / 2, MAX_THICKNESS + WALL_HEIGHT);
        for (Bounds { min, max }, blame) in hollows.into_values() {
            let above = Bounds { min: min.offset(-side, 1, -side), max: max.offset(side, height, side) };
            self.unchecked.extend(self.weights.within(above).map(|(ground, ..)| (ground, blame)));
        }
    }

    /// A prop, or a lighter load, ends a threat.
    fn follow_threats(&mut self, cx: &mut Context) {
        for mut threat in std::mem::take(&mut self.threats) {
            let mut plates = Plates::new(cx.world);
            let breach = self.weights.breach(threat.ground, &mut plates);
            cx.budget.spend(plates.work);
            match breach {
                Some(_) if !threat.omens.is_due(cx) => {
                    threat.omens.show(cx);
                    self.threats.push(threat);
                    continue;
                }
                Some(Breach { ratio, cells }) => {
                    let reason = Reason::Overload { stress: Stress { pos: threat.ground, ratio, mode: Mode::Bending } };
                    cx.remove(Fall { blocks: cells, fate: Fate::Fly { hinge: None }, reason, blame: threat.blame });
                }
                None => self.unchecked.extend(threat.cells.iter().map(|&pos| (pos, threat.blame))),
            }
            threat.omens.retain(|_| false, cx);
        }
    }

    fn check(&mut self, cx: &mut Context) {
        let (mut plates, mut found, mut checked) = (Plates::new(cx.world), Vec::new(), Vec::new());
        let mut threatened: Vec<Pos> = self.threats.iter().flat_map(|threat| threat.cells.iter().copied()).collect();
        threatened.sort_unstable();
        while let Some((ground, blame)) = self.unchecked.pop_first() {
            checked.push((ground, blame));
            if threatened.binary_search(&ground).is_err()
                && let Some(Breach { cells, .. }) = self.weights.breach(ground, &mut plates)
            {
                threatened.extend(&cells);
                threatened.sort();
                found.push(Threat { ground, omens: Omens::new(&cells, cx), cells, blame });
            }
            cx.budget.spend(1 + std::mem::take(&mut plates.work));
            if cx.budget.is_exhausted() {
                break;
            }
        }
        let awaited = plates.view.into_gaps().awaited;
        if cx.world.want_all(awaited) {
            self.unchecked.extend(checked);
        }
        self.threats.append(&mut found);
    }
}
