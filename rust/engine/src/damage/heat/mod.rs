//! Flames and lava warm the built blocks that they touch, and the heat spreads. Only warm blocks are kept, and they
//! take a step once a second. Everything else is at the ambient temperature, and takes heat up without warming.

mod saving;

use std::collections::BTreeMap;

use corbel_laws::heat::{self, Body, ICE_LATENT_HEAT_J_KG, ZERO_CELSIUS_K};

use super::harms::{self, End};
use super::records::Agent;
use super::substance::{self, Nature};
use crate::blame::{ActorId, Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::changes::Changes;
use crate::config;
use crate::context::{Context, TICK_S};
use crate::grid::{Face, Pos};
use crate::hash::HashMap;
use crate::observer::Change;
use crate::world::{Cell, Weakening};

const STEP_TICKS: u64 = 20;
const AMBIENT_K: f64 = ZERO_CELSIUS_K + 20.0;
const FLAME_K: f64 = ZERO_CELSIUS_K + 800.0;
const LAVA_K: f64 = ZERO_CELSIUS_K + 1100.0;
const BOILING_K: f64 = ZERO_CELSIUS_K + 100.0;
/// A block warms its neighbours from the first, and is forgotten below the second.
const SPREADING_K: f64 = AMBIENT_K + 50.0;
const COLD_K: f64 = AMBIENT_K + 10.0;
const EMISSIVITY: f64 = 0.9;
const CONVECTION_W_M2_K: f64 = 15.0;
/// A living flame changes its state far more often. One that does not is an ornament, in a world where fire is still.
const FLAME_LIFE_TICKS: u64 = 1200;
/// Strength changes by such steps, since each has the structure judged again.
const STRENGTH_STEP: f64 = 0.0625;
/// While a block is getting worse, the meter hears of it once it has lost this share of the strength that it had left.
const CHARRING_STEP: f64 = 0.25;
/// A flame on one of these burns for ever, and needs no fuel.
const HEARTH_TAGS: [&str; 2] = ["minecraft:infiniburn_overworld", "minecraft:soul_fire_base_blocks"];

struct Source {
    temperature_k: f64,
    last_seen: u64,
    blame: Blame,
}

/// What a face of a warm block touches in this step.
#[derive(Clone, Copy)]
enum Contact {
    /// Gas or flame at this temperature.
    Open(f64),
    /// A solid that stays cold.
    Sink,
    Warm(u32),
}

struct Warm {
    pos: Pos,
    state: StateId,
    body: Body,
    conductivity: f64,
    mass_kg: f64,
    nature: Nature,
    /// Lasting harm since it became warm, and how much of that the meter has.
    harm: f64,
    entered_harm: f64,
    strength_share: f64,
    contacts: [Contact; 6],
    /// Whether a flame or a hot block touches it in this step.
    is_fed: bool,
    blame: Blame,
}

#[derive(Default)]
pub struct Heat {
    sources: BTreeMap<Pos, Source>,
    warm: Vec<Warm>,
    slots: HashMap<Pos, u32>,
    dormant: saving::Dormant,
}

/// The temperature of a flame or of lava, if the settings let it heat anything.
pub fn source_k(state: StateId, cx: &Context) -> Option<f64> {
    match cx.world.materials().table().block_of(state).name.as_str() {
        "minecraft:fire" | "minecraft:soul_fire" => Some(FLAME_K),
        "minecraft:lava" if cx.config.damage.heat.hearths => Some(LAVA_K),
        _ => None,
    }
}

impl Heat {
    pub fn warm_count(&self) -> usize {
        self.warm.len()
    }

    pub fn temperature_k(&self, pos: Pos) -> f64 {
        self.slots.get(&pos).map_or(AMBIENT_K, |&slot| self.warm[slot as usize].body.temperature_k)
    }

    pub fn follow(&mut self, changes: &Changes, cx: &mut Context) {
        if !self.warm.is_empty() {
            for edit in &changes.edits {
                let Some(warm) = self.slots.get(&edit.pos).map(|&slot| &mut self.warm[slot as usize]) else { continue };
                // Stone that takes the place of burning planks within one tick must not go on charring.
                let (_, nature) = substance::of(edit.after.state, cx.world.materials());
                if edit.before.built && edit.after.built && nature == warm.nature {
                    warm.state = edit.after.state;
                } else {
                    self.forget(edit.pos, cx);
                }
            }
        }
    }

    pub fn observe(&mut self, change: &Change, is_on: bool, cx: &mut Context) {
        let &Change { pos, after, blame, is_judged, .. } = change;
        let earlier = self.sources.remove(&pos).map(|source| source.blame);
        // A flame that is known goes on, whoever or whatever changes its state.
        if !(is_on && is_judged) && earlier.is_none() {
            return;
        }
        if let Some(temperature_k) = source_k(after, cx) {
            self.light(pos, temperature_k, earlier, blame, cx);
        } else if is_on && is_judged && cx.world.materials().table().block_of(after).name == "minecraft:water" {
            Face::ALL.into_iter().for_each(|face| self.quench(pos.step(face), cx));
        }
    }

    /// For a flame or lava that no change has told of.
    pub fn find_source(&mut self, pos: Pos, state: StateId, cx: &mut Context) {
        if let Some(temperature_k) = source_k(state, cx).filter(|_| !self.sources.contains_key(&pos)) {
            let blame = Blame { tick: cx.tick, at: pos, cause: Cause::Fire, actor: ActorId::NOBODY };
            self.light(pos, temperature_k, None, blame, cx);
        }
    }

    fn light(&mut self, pos: Pos, temperature_k: f64, earlier: Option<Blame>, blame: Blame, cx: &mut Context) {
        let (beside, most) = (Face::ALL.map(|face| pos.step(face)), cx.config.damage.heat.max_warm_blocks as usize);
        if self.sources.len() < most && beside.iter().any(|&pos| cx.world.is_built(pos)) {
            // One fire is one incident, however far it spreads.
            let warm = || beside.iter().find_map(|pos| self.slots.get(pos)).map(|&slot| self.warm[slot as usize].blame);
            let flame = || pos.around().find_map(|pos| self.sources.get(&pos)).map(|source| source.blame);
            let blame = earlier.or_else(warm).or_else(flame).unwrap_or(Blame { cause: Cause::Fire, ..blame });
            cx.world.want_all(beside.map(Pos::section));
            self.sources.insert(pos, Source { temperature_k, last_seen: cx.tick, blame });
        }
    }

    fn quench(&mut self, pos: Pos, cx: &mut Context) {
        let Some(&slot) = self.slots.get(&pos) else { return };
        let warm = &mut self.warm[slot as usize];
        let damage = warm.nature.quench_damage(warm.body.temperature_k - BOILING_K);
        let reason = Reason::Heat { temperature_k: warm.body.temperature_k };
        warm.body.temperature_k = warm.body.temperature_k.min(BOILING_K);
        if damage > 0.0 {
            cx.harms.add(pos, warm.state, Agent::Heat, damage, End::Drops(reason), warm.blame);
        }
    }

    /// While physics is paused or the server is stopping, everything stays as warm as it is.
    pub fn tick(&mut self, is_on: bool, cx: &mut Context) {
        if !cx.config.damage.heat.enabled {
            self.dormant = saving::Dormant::default();
            self.sources.clear();
            while let Some(warm) = self.warm.last() {
                self.forget(warm.pos, cx);
            }
        }
        self.wake(cx);
        if !is_on || !cx.tick.is_multiple_of(STEP_TICKS) || self.sources.is_empty() && self.warm.is_empty() {
            return;
        }
        self.find_contacts(cx);
        self.kindle(cx);
        let gains_j: Vec<f64> = self.warm.iter().map(|warm| self.gain_j(warm, &cx.config.damage.heat)).collect();
        let mut ended = Vec::new();
        for (warm, gain_j) in self.warm.iter_mut().zip(gains_j) {
            if !warm.take(gain_j, cx) {
                ended.push(warm.pos);
            }
        }
        ended.into_iter().for_each(|pos| self.forget(pos, cx));
    }

    fn forget(&mut self, pos: Pos, cx: &mut Context) {
        let Some(slot) = self.slots.remove(&pos) else { return };
        let gone = self.warm.swap_remove(slot as usize);
        self.slots.extend(self.warm.get(slot as usize).map(|moved| (moved.pos, slot)));
        harms::weaken(pos, Weakening::Heat, 1.0, gone.blame, cx);
    }

    /// The block's slot, which it is given if it can be warmed and there is room.
    fn warm_up(&mut self, pos: Pos, cell: Cell, blame: Blame, cx: &Context) -> Option<u32> {
        if let Some(&slot) = self.slots.get(&pos) {
            return Some(slot);
        }
        if self.warm.len() >= cx.config.damage.heat.max_warm_blocks as usize || !harms::is_exposed(pos, cell, cx) {
            return None;
        }
        let ((material, nature), block) =
            (substance::of(cell.state, cx.world.materials()), cx.world.materials().material(cell.state));
        let (mass_kg, slot) = ((1000.0 * block.density_t_m3 * block.volume_m3).max(1.0), self.warm.len() as u32);
        self.slots.insert(pos, slot);
        self.warm.push(Warm {
            pos,
            state: cell.state,
            body: Body { temperature_k: AMBIENT_K, capacity_j_k: mass_kg * material.specific_heat },
            conductivity: material.thermal_conductivity,
            mass_kg,
            nature,
            harm: 0.0,
            entered_harm: 0.0,
            strength_share: 1.0,
            contacts: [Contact::Sink; 6],
            is_fed: true,
            blame,
        });
        Some(slot)
    }

    /// Blocks that this makes warm are visited in their turn, so every contact is known from both of its sides.
    fn find_contacts(&mut self, cx: &mut Context) {
        self.warm.iter_mut().for_each(|warm| warm.is_fed = false);
        let mut view = cx.world.view();
        let mut slot = 0;
        while let Some(&Warm { pos, body, blame, .. }) = self.warm.get(slot) {
            let is_hot = body.temperature_k > SPREADING_K;
            for face in Face::ALL {
                let beside = pos.step(face);
                let (cell, known) = (view.cell(beside), || self.slots.get(&beside).copied());
                let contact = match cell {
                    Some(cell) if !cell.traits.is_solid() => Contact::Open(AMBIENT_K),
                    Some(cell) if cell.built && is_hot => {
                        self.warm_up(beside, cell, blame, cx).map_or(Contact::Sink, Contact::Warm)
                    }
                    Some(cell) if cell.built => known().map_or(Contact::Sink, Contact::Warm),
                    _ => Contact::Sink,
                };
                self.warm[slot].contacts[face as usize] = contact;
                if let Contact::Warm(other) = contact {
                    let other = &mut self.warm[other as usize];
                    other.contacts[face.opposite() as usize] = Contact::Warm(slot as u32);
                    other.is_fed |= is_hot;
                }
            }
            slot += 1;
        }
        let awaited = view.into_gaps().awaited;
        cx.world.want_all(awaited);
    }

    /// Puts each flame against the faces that it heats.
    fn kindle(&mut self, cx: &mut Context) {
        let (mut sources, mut view) = (std::mem::take(&mut self.sources), cx.world.view());
        let (has_hearths, table) = (cx.config.damage.heat.hearths, cx.world.materials().table());
        sources.retain(|&pos, source| {
            // The change that put it out may have been lost in a flood of others.
            let is_there = view.cell(pos).is_none_or(|cell| source_k(cell.state, cx).is_some());
            let is_fresh = source.temperature_k == FLAME_K && cx.tick < source.last_seen + FLAME_LIFE_TICKS;
            let is_alive = is_there && (has_hearths || is_fresh);
            let beside = Face::ALL.map(|face| view.cell(pos.step(face)));
            let has_fuel = beside.iter().flatten().any(|cell| table.block_of(cell.state).burnable);
            let is_on_hearth = beside[Face::Down as usize].is_some_and(|cell| {
                let block = table.block_of(cell.state);
                cell.traits.is_solid() && !block.burnable && HEARTH_TAGS.iter().any(|tag| block.has_tag(tag))
            });
            if is_alive && (has_hearths || has_fuel && !is_on_hearth) {
                for (face, cell) in Face::ALL.into_iter().zip(beside) {
                    let slot = cell
                        .filter(|cell| cell.built)
                        .and_then(|cell| self.warm_up(pos.step(face), cell, source.blame, cx));
                    if let Some(warm) = slot.map(|slot| &mut self.warm[slot as usize]) {
                        warm.contacts[face.opposite() as usize] = Contact::Open(source.temperature_k);
                        warm.is_fed = true;
                    }
                }
            }
            is_alive && cx.world.is_loaded(pos.chunk())
        });
        let awaited = view.into_gaps().awaited;
        cx.world.want_all(awaited);
        self.sources = sources;
    }

    /// From the temperatures before the step alone, so the order of the blocks decides nothing.
    fn gain_j(&self, warm: &Warm, config: &config::damage::Heat) -> f64 {
        let (step_s, own_k) = (STEP_TICKS as f64 * TICK_S, warm.body.temperature_k);
        let endless = |temperature_k| Body { temperature_k, capacity_j_k: f64::INFINITY };
        let through = |contact: &Contact| {
            let (other, conductance_w_k, clock) = match *contact {
                Contact::Open(gas_k) if gas_k == own_k => return 0.0,
                Contact::Open(gas_k) => {
                    let flow_w = heat::radiation_w(EMISSIVITY, 1.0, gas_k, own_k)
                        + heat::convection_w(CONVECTION_W_M2_K, 1.0, gas_k, own_k);
                    (endless(gas_k), flow_w / (gas_k - own_k), config.surface_clock)
                }
                Contact::Sink => (endless(AMBIENT_K), warm.conductivity, config.conduction_clock),
                Contact::Warm(slot) => {
                    let other = &self.warm[slot as usize];
                    (
                        other.body,
                        heat::contact_conductivity(warm.conductivity, other.conductivity),
                        config.conduction_clock,
                    )
                }
            };
            heat::exchange_j(other, warm.body, conductance_w_k, step_s * clock, 6)
        };
        warm.contacts.iter().map(through).sum()
    }
}

impl Warm {
    /// Takes a step's heat and suffers from it. False if the block is cold again, gone, or in a safe zone by now.
    fn take(&mut self, gain_j: f64, cx: &mut Context) -> bool {
        let Self { pos, blame, nature, .. } = *self;
        if !cx.world.is_built(pos) || !cx.custody.zones.allows_falls(pos) {
            return false;
        }
        if nature == Nature::Frozen {
            self.harm += gain_j.max(0.0) / heat::phase_change_j(self.mass_kg, ICE_LATENT_HEAT_J_KG);
        } else {
            self.body.temperature_k += gain_j / self.body.capacity_j_k;
        }
        let temperature_k = self.body.temperature_k;
        let share = ((nature.strength_share(temperature_k) / STRENGTH_STEP).ceil() * STRENGTH_STEP).max(STRENGTH_STEP);
        if nature == Nature::Fuel {
            self.harm = self.harm.max(1.0 - nature.strength_share(temperature_k));
        } else if share != self.strength_share {
            self.strength_share = share;
            harms::weaken(pos, Weakening::Heat, share, blame, cx);
        }
        let due = if self.harm >= 1.0 { 1.0 } else { self.harm - self.entered_harm };
        let step = if gain_j > 0.0 { CHARRING_STEP * (1.0 - self.entered_harm) } else { 0.0 };
        if due >= step.max(STRENGTH_STEP) {
            self.entered_harm = self.harm;
            let temperature_k = if nature == Nature::Frozen { ZERO_CELSIUS_K } else { temperature_k };
            cx.harms.add(pos, self.state, Agent::Heat, due, End::Vanishes(Reason::Heat { temperature_k }), blame);
        }
        (self.is_fed || temperature_k > COLD_K) && self.harm < 1.0
    }
}
