//! A structure in the real engine, for scripts to load, break and read.

mod ratios;
mod staging;
mod wind;

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::blocks::StateId;
use corbel_engine::context::TICK_S;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::Stress;
use corbel_engine::sandbox::Sandbox;
use corbel_engine::structures::StructureEvent;
use corbel_laws::catalogue::nearest;

use self::ratios::Ratios;
use self::wind::Wind;
use super::Error;

/// Under debris or a tornado, the ratios are renewed less often by a tick for each this many blocks.
const BLOCKS_PER_PAUSE_TICK: usize = 5000;
const MAX_FIRST_SOLVE_TICKS: u32 = 2400;
const MAX_FORCE_KN: f64 = 1e12;
/// Between two ticks.
const MAX_CHANGE_COUNT: usize = 1 << 20;

type Forces = BTreeMap<Pos, [f64; 3]>;

/// What is done to it takes effect in the engine's next tick. Ratios are those that it last told.
pub struct Structure {
    sandbox: Sandbox,
    bounds: Bounds,
    /// Where blocks may be changed.
    room: Bounds,
    /// Of a scene's blocks, by state.
    names: Vec<String>,
    /// The solid blocks that still stand where they were put. Rubble is not among them.
    members: BTreeSet<Pos>,
    fallen_count: usize,
    change_count: usize,
    loads: Forces,
    load_kn: f64,
    wind: Wind,
    /// Loads and wind together, as the engine has them.
    applied: Forces,
    has_new_forces: bool,
    /// Those that the engine has yet to hear of are among them.
    tornado_count: usize,
    tornado_m_s: f64,
    ratios: Ratios,
    is_at_rest: bool,
    owed_s: f64,
}

fn magnitude(force: [f64; 3]) -> f64 {
    force.iter().map(|part| part * part).sum::<f64>().sqrt()
}

impl Structure {
    /// Each name with its meaning.
    pub const VALUES: [(&str, &str); 9] = [
        ("structure.peak_ratio", "The greatest load over limit among the standing blocks. Above 1, a block gives way"),
        ("structure.blocks_standing", "Solid blocks that are still where they were put"),
        ("structure.blocks_fallen", "Those that have come down or blown away, not counting what a script broke"),
        ("structure.blocks_in_flight", "Blocks in the air"),
        ("structure.load_kn", "The sum of the sizes of the scripts' loads, on blocks that stand"),
        ("structure.busy", "1 from a change until the ratios are fresh and all is at rest, else 0"),
        ("wind.speed", "Of a steady wind, in m/s"),
        ("wind.heading_deg", "The bearing that it blows towards: 0 is north (−z), and 90, the default, is east (+x)"),
        ("wind.tornado_speed", "The peak wind of the strongest tornado, wherever it is, in m/s"),
    ];

    fn new(
        sandbox: Sandbox,
        blocks: &[(Pos, StateId)],
        bounds: Bounds,
        room: Bounds,
        names: Vec<String>,
    ) -> Result<Self, Error> {
        let mut structure = Self {
            sandbox,
            bounds,
            room,
            names,
            members: blocks.iter().map(|&(pos, _)| pos).collect(),
            fallen_count: 0,
            change_count: 0,
            loads: Forces::new(),
            load_kn: 0.0,
            wind: Wind { speed_m_s: 0.0, heading_deg: 90.0 },
            applied: Forces::new(),
            has_new_forces: false,
            tornado_count: 0,
            tornado_m_s: 0.0,
            ratios: Ratios::new(room)?,
            is_at_rest: false,
            owed_s: 0.0,
        };
        let is_solved = (0..MAX_FIRST_SOLVE_TICKS).any(|_| {
            structure.tick();
            !structure.is_busy() || structure.peak().is_some()
        });
        is_solved.then_some(structure).ok_or_else(|| Error::new("the engine found no verdict on the structure"))
    }

    /// In the order of [`Self::VALUES`].
    pub(super) fn numbers(&self) -> [f64; 9] {
        [
            self.peak().map_or(0.0, |peak| peak.ratio),
            self.members.len() as f64,
            self.fallen_count as f64,
            self.sandbox.kept_count() as f64,
            self.load_kn,
            f64::from(self.is_busy()),
            self.wind.speed_m_s,
            self.wind.heading_deg,
            self.tornado_m_s,
        ]
    }

    fn is_busy(&self) -> bool {
        !self.is_at_rest || self.ratios.is_stale || self.has_new_forces
    }

    /// Around all that has been built.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The block's id, or its material in a scene. `None` for air.
    pub fn block(&self, pos: Pos) -> Option<&str> {
        let state = self.room.contains(pos).then(|| self.sandbox.state(pos))?;
        let table = self.sandbox.materials().table();
        (!table.state(state).air)
            .then(|| self.names.get(state.0 as usize).unwrap_or(&table.block_of(state).name).as_str())
    }

    pub fn peak(&self) -> Option<Stress> {
        self.ratios.peak
    }

    /// Load over limit. A block that has not been solved yet, or that nothing holds, has 0.
    pub fn ratio(&self, pos: Pos) -> Result<f64, Error> {
        self.check_member(pos).map(|()| self.ratios.by_block.get(&pos).copied().unwrap_or(0.0))
    }

    fn check_member(&self, pos: Pos) -> Result<(), Error> {
        if self.members.contains(&pos) {
            return Ok(());
        }
        let (found, Bounds { min, max }) = (self.block(pos).unwrap_or("air"), self.bounds);
        Err(Error::new(format!(
            "no block of the structure stands at {pos}, which holds {found:?}; it spans {min} to {max}"
        )))
    }

    pub fn break_block(&mut self, pos: Pos) -> Result<(), Error> {
        self.block(pos).map_or_else(|| self.check_member(pos), |_| self.check_change(pos))?;
        self.change(pos, StateId::AIR);
        Ok(())
    }

    /// The name is a block state as in a command, or one of a scene's materials.
    pub fn place_block(&mut self, pos: Pos, name: &str) -> Result<(), Error> {
        self.check_change(pos)?;
        let table = self.sandbox.materials().table();
        let (found, known): (_, Vec<&str>) = if self.names.is_empty() {
            (table.parse_state(name), table.blocks().map(|(_, block)| block.path()).collect())
        } else {
            let index = self.names.iter().rposition(|own| own.eq_ignore_ascii_case(name.trim()));
            (index.map(|index| StateId(index as u32)), self.names.iter().map(String::as_str).collect())
        };
        let state = found.ok_or_else(|| {
            let meant = nearest(name.trim_start_matches("minecraft:"), known).unwrap_or_default();
            let name: String = name.chars().take(100).collect();
            Error::new(format!("there is no block {name:?}; the nearest is {meant:?}"))
        })?;
        self.change(pos, state);
        Ok(())
    }

    fn check_change(&self, pos: Pos) -> Result<(), Error> {
        let Bounds { min, max } = self.room;
        let max_blocks = self.sandbox.engine().config().structures.max_blocks;
        if !self.room.contains(pos) {
            Err(Error::new(format!("{pos} is too far from the structure: blocks can be changed from {min} to {max}")))
        } else if self.change_count == MAX_CHANGE_COUNT {
            Err(Error::new(format!("at most {MAX_CHANGE_COUNT} blocks can be changed in one tick")))
        } else if self.members.len() >= max_blocks as usize && self.block(pos).is_none() {
            Err(Error::new(format!("the structure has reached its limit of {max_blocks} blocks")))
        } else {
            Ok(())
        }
    }

    fn change(&mut self, pos: Pos, state: StateId) {
        // A solid that turns into another keeps its status, and one in place of ground must be built.
        self.sandbox.dig(pos);
        self.sandbox.place(pos, state);
        self.forget(pos);
        if self.sandbox.materials().traits(state).is_solid() {
            self.members.insert(pos);
            self.bounds = self.bounds.including(pos);
        }
        self.has_new_forces |= self.wind.speed_m_s > 0.0;
        self.change_count += 1;
    }

    /// A load goes with its block. False if that was not a member.
    fn forget(&mut self, pos: Pos) -> bool {
        self.ratios.is_stale = true;
        if let Some(force_kn) = self.loads.remove(&pos) {
            self.load_kn = if self.loads.is_empty() { 0.0 } else { self.load_kn - magnitude(force_kn) };
        }
        self.has_new_forces |= self.applied.remove(&pos).is_some();
        self.members.remove(&pos)
    }

    /// In place of the last load on that block. A weight has a negative y.
    pub fn set_load(&mut self, pos: Pos, force_kn: [f64; 3]) -> Result<(), Error> {
        self.check_member(pos)?;
        if !force_kn.iter().all(|part| part.abs() <= MAX_FORCE_KN) {
            return Err(Error::new(format!("a load must be at most {MAX_FORCE_KN:e} kN along each axis")));
        }
        let before = self.loads.insert(pos, force_kn).unwrap_or_default();
        self.load_kn += magnitude(force_kn) - magnitude(before);
        self.has_new_forces |= before != force_kn;
        Ok(())
    }

    pub fn add_load(&mut self, pos: Pos, force_kn: [f64; 3]) -> Result<(), Error> {
        let before = self.loads.get(&pos).copied().unwrap_or_default();
        self.set_load(pos, [0, 1, 2].map(|axis| before[axis] + force_kn[axis]))
    }

    pub fn clear_loads(&mut self) {
        self.has_new_forces |= !self.loads.is_empty();
        (self.loads, self.load_kn) = Default::default();
    }

    /// A structure at rest costs nothing, however much time passes.
    pub(super) fn advance(&mut self, length_s: f64) {
        self.owed_s += length_s;
        let tick_count = (self.owed_s / TICK_S + 1e-6) as u64;
        self.owed_s -= tick_count as f64 * TICK_S;
        for _ in 0..tick_count {
            if !self.is_busy() {
                break;
            }
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.change_count = 0;
        if std::mem::take(&mut self.has_new_forces) {
            self.apply_forces();
        }
        let is_restless = self.sandbox.kept_count() > 0 || self.tornado_count > 0;
        let pause_ticks = if is_restless { self.members.len() / BLOCKS_PER_PAUSE_TICK } else { 0 };
        self.ratios.ask(&mut self.sandbox, self.bounds, pause_ticks);
        let was_awaiting = self.ratios.is_awaited();
        self.sandbox.tick().iter().for_each(|action| self.ratios.hear(action, &self.members));
        self.follow_tornadoes();
        for removal in std::mem::take(&mut self.sandbox.removals) {
            self.fallen_count += usize::from(self.forget(removal.pos));
        }
        self.sandbox.items.clear();
        self.is_at_rest = self.sandbox.is_idle();
        // Rubble and cracks change ratios too, so the last word is a question with nothing after it.
        self.ratios.is_stale |=
            !std::mem::take(&mut self.sandbox.landings).is_empty() || (self.is_at_rest && !was_awaiting);
    }

    fn apply_forces(&mut self) {
        let mut forces = self.wind.forces_kn(&self.members, &self.sandbox);
        for (&pos, load_kn) in &self.loads {
            forces.entry(pos).or_default().iter_mut().zip(load_kn).for_each(|(sum, part)| *sum += part);
        }
        // Adding and taking away leaves rounding behind.
        self.load_kn = self.loads.values().fold(0.0, |sum, &force_kn| sum + magnitude(force_kn));
        let ended = self.applied.keys().filter(|pos| !forces.contains_key(pos)).map(|&pos| (pos, [0.0; 3]));
        let changed = forces.iter().filter(|&(pos, force_kn)| self.applied.get(pos) != Some(force_kn));
        for (pos, force_kn) in ended.chain(changed.map(|(&pos, &force_kn)| (pos, force_kn))) {
            self.sandbox.send(StructureEvent::SetLoad { pos, force_kn, actor: Sandbox::PLAYER });
            self.ratios.is_stale = true;
        }
        self.applied = forces;
    }
}
