//! What a blow does to a block, whether a projectile, a falling piece or debris strikes it: nothing if it is elastic,
//! damage if it dents, and a poorer block or none if it cracks.

use corbel_laws::impact::{self, COOL_DOWN_S, Impact};
use corbel_laws::material::Material;

use super::harms::End;
use super::records::Agent;
use super::substance;
use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::changes::Edit;
use crate::context::{Context, TICK_S};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::{Classes, Materials};
use crate::world::Marks;

/// A lighter scratch is not recorded, so that no number of them adds up.
const LEAST_DAMAGE: f64 = 0.01;
/// The least section that a block is taken to have, in m².
const LEAST_SECTION_M2: f64 = 0.25;
/// An arrow's point, for which the settings give the share of the energy that feeds a crack. Cracking goes with the
/// area of a contact and crushing with its volume, so that share falls as the striker's radius grows.
pub(super) const POINT_RADIUS_M: f64 = 0.005;
/// A body is spent once it has been crushed by this share of its depth: the deepest dent that the law allows.
const CRUSHED_SHARE: f64 = 0.25;
/// The damage of a block that has cracked and stays where it is.
const CRACKED_DAMAGE: f64 = 0.75;
/// What has cracked cannot crack again for this long.
const FRAGMENT_COOL_DOWN_S: f64 = 0.3;
/// A degraded block is expected for this long.
const PATIENCE_TICKS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Striker {
    pub mass_kg: f64,
    /// Of the sphere that stands for it at the contact.
    pub radius_m: f64,
    pub material: &'static Material,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub pos: Pos,
    /// The step by which the striker would have entered the cell. A projectile has none: it chips, and does not push.
    pub direction: Option<Pos>,
    pub striker: Striker,
    /// Along the normal.
    pub closing_m_s: f64,
    pub agent: Agent,
    pub blame: Blame,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toll {
    /// Nothing, or a dent.
    Holds,
    /// It has cracked, and still stands.
    Cracks,
    /// The caller takes the block away. That has used up this share of the energy.
    GivesWay(f64),
}

/// What has been struck lately.
#[derive(Default)]
pub struct Blows {
    /// The tick of a block's impact while it ignores lighter ones, and the damage of the hardest.
    struck: HashMap<Pos, (u64, f64)>,
    cracked: HashMap<Pos, u64>,
    /// What the host was told to make of a block, when, and for what.
    degrading: HashMap<Pos, (StateId, u64, Blame)>,
}

pub fn mass_kg(state: StateId, materials: &Materials) -> f64 {
    let material = materials.material(state);
    (1000.0 * material.density_t_m3 * material.volume_m3).clamp(20.0, 100_000.0)
}

impl Striker {
    pub fn block(state: StateId, materials: &Materials) -> Self {
        Self { mass_kg: mass_kg(state, materials), radius_m: 0.5, material: substance::of(state, materials).0 }
    }

    /// A lump that has been torn from a block.
    pub fn fragment(state: StateId, mass_kg: f64, materials: &Materials) -> Self {
        let volume_m3 = mass_kg / (1000.0 * materials.material(state).density_t_m3).max(1.0);
        let radius_m = libm::cbrt(volume_m3 * 3.0 / (4.0 * std::f64::consts::PI)).min(0.5);
        Self { mass_kg, radius_m, material: substance::of(state, materials).0 }
    }
}

impl Blow {
    /// 0 below the speed gate.
    pub fn energy_j(&self) -> f64 {
        impact::energy_j(self.striker.mass_kg, f64::INFINITY, self.closing_m_s)
    }

    /// The shares of what would crack the block, and of what would crush it.
    fn damage(&self, state: StateId, reinforcement: f64, cx: &Context) -> [f64; 2] {
        let (Striker { mass_kg: striker_kg, radius_m, material: striker }, materials) =
            (self.striker, cx.world.materials());
        let (block, (target, _)) = (materials.material(state), substance::of(state, materials));
        let size_m = [1.0, 1.0, block.volume_m3.clamp(LEAST_SECTION_M2, 1.0)];
        // The two meet as free bodies, and the softer takes more of that. Then the block has to stop them both.
        let contact_j = impact::energy_j(striker_kg, mass_kg(state, materials), self.closing_m_s);
        let dent = Impact { energy_j: contact_j, striker, radius_m, target, size_m }.dent();
        let is_elastic = dent.is_none_or(|dent| dent.lasting_depth_m == 0.0);
        let share = if is_elastic { 0.0 } else { impact::target_share(striker, target) };
        // A striker that has been crushed flat takes no more, which is how a clod breaks a window.
        let flattening_j = CRUSHED_SHARE * striker.yield_strength * striker_kg / striker.density;
        let taken_j = (self.energy_j() - (contact_j * (1.0 - share)).min(flattening_j)) / reinforcement;
        let crack_share = cx.config.damage.projectiles.crack_share * (POINT_RADIUS_M / radius_m).min(1.0);
        [
            taken_j * crack_share / impact::griffith_threshold_j(target, size_m),
            taken_j / (1e6 * block.compression_mpa * size_m[2] * CRUSHED_SHARE),
        ]
    }

    /// A block with another behind it has nowhere to go, and is never dug out: natural ground takes no mark at all.
    /// A crack that the caller cannot allow leaves no dent either.
    pub fn strike(&self, may_crack: bool, cx: &mut Context) -> Toll {
        let &Self { pos, agent, blame, .. } = self;
        let Some(cell) = cx.world.cell(pos).filter(|cell| cell.traits.is_solid()) else { return Toll::Holds };
        let is_solid = |step: Pos| cx.world.cell(pos + step).is_none_or(|behind| behind.traits.is_solid());
        let is_backed = self.direction.is_some_and(is_solid);
        if is_backed && !cell.built || cell.traits.classes.has(Classes::FLOATING) {
            return Toll::Holds;
        }
        let (marks, materials) = (cx.world.marks(pos), cx.world.materials());
        if marks.pinned || materials.table().block_of(cell.state).hardness < 0.0 {
            return Toll::Holds;
        }
        let [cracking, crushing] = self.damage(cell.state, marks.reinforcement, cx);
        let whole = cracking.max(crushing);
        if !(LEAST_DAMAGE..f64::INFINITY).contains(&whole) {
            return Toll::Holds;
        }
        // The blocks of a falling mass arrive one by one, and are one impact.
        let damage = if agent == Agent::Fall { whole } else { cx.harms.blows.excess(pos, whole, cx.tick) };
        let before = cx.harms.due_damage(pos, cx.world);
        if before + damage < 1.0 {
            if damage > 0.0 {
                let most = if is_backed { CRACKED_DAMAGE } else { before + damage };
                cx.harms.add(pos, cell.state, agent, damage, End::Holds(most), blame);
            }
            return Toll::Holds;
        }

        let is_crushed = crushing >= 1.0 && !is_backed;
        if !may_crack || damage == 0.0 || !is_crushed && cx.harms.blows.cracked.contains_key(&pos) {
            return Toll::Holds;
        }
        let is_whole = before < CRACKED_DAMAGE;
        let end = match substance::poorer(cell.state, materials) {
            _ if is_crushed => None,
            Some(poorer) => Some(End::Degrades(poorer, self.reason())),
            None if is_backed && !is_whole => return Toll::Holds,
            None if is_backed => Some(End::Holds(CRACKED_DAMAGE)),
            None if is_whole && before + crushing < 1.0 && !substance::shatters(cell.state, materials) => {
                Some(End::Holds(CRACKED_DAMAGE))
            }
            None => None,
        };
        let Some(end) = end else {
            let resisted = if is_crushed && !substance::shatters(cell.state, materials) { crushing } else { whole };
            return Toll::GivesWay(((1.0 - before) / resisted).clamp(0.0, 1.0));
        };
        let damage = if end == End::Holds(CRACKED_DAMAGE) { CRACKED_DAMAGE - before } else { damage };
        cx.harms.blows.cracked.insert(pos, cx.tick);
        cx.harms.add(pos, cell.state, agent, damage, end, blame);
        Toll::Cracks
    }

    pub fn reason(&self) -> Reason {
        let energy_j = self.energy_j();
        if self.agent == Agent::Projectile { Reason::Shot { energy_j } } else { Reason::Impact { energy_j } }
    }
}

impl Blows {
    /// What had the block degraded, if that is what this edit is.
    pub fn blame_for(&self, edit: &Edit) -> Option<Blame> {
        self.degrading.get(&edit.pos).filter(|(state, ..)| *state == edit.after.state).map(|&(.., blame)| blame)
    }

    /// Of the blows within the cool-down only the hardest counts, in whatever order they come.
    fn excess(&mut self, pos: Pos, damage: f64, tick: u64) -> f64 {
        let (_, hardest) = self.struck.entry(pos).or_insert((tick, 0.0));
        let excess = (damage - *hardest).max(0.0);
        *hardest = hardest.max(damage);
        excess
    }
}

pub(super) fn degrade(pos: Pos, state: StateId, reason: Reason, blame: Blame, cx: &mut Context) {
    if cx.harms.blows.degrading.insert(pos, (state, cx.tick, blame)).is_none() {
        cx.degrade(pos, state, reason, blame);
    }
}

/// Ends cool-downs. A degraded block starts afresh, once the host has made it.
pub(super) fn follow(cx: &mut Context) {
    let (Blows { struck, cracked, degrading }, now) = (&mut cx.harms.blows, cx.tick);
    let is_within = |tick: u64, span_s: f64| now - tick < (span_s / TICK_S).round() as u64;
    struck.retain(|_, &mut (tick, _)| is_within(tick, COOL_DOWN_S));
    cracked.retain(|_, &mut tick| is_within(tick, FRAGMENT_COOL_DOWN_S));
    degrading.retain(|_, &mut (_, tick, _)| now < tick + PATIENCE_TICKS);
    let is_made =
        |pos: &Pos, (state, ..): &mut (StateId, u64, Blame)| cx.world.cell(*pos).is_some_and(|c| c.state == *state);
    let mut made: Vec<Pos> = degrading.extract_if(is_made).map(|(pos, _)| pos).collect();
    made.sort_unstable();
    made.into_iter().for_each(|pos| cx.remark(pos, Marks { damage: 0.0, ..cx.world.marks(pos) }, None));
}
