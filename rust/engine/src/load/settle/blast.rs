//! Blasts: intensity falls with distance and with cover, and destroys or cracks.

use super::{Outcome, Settle, canonical};
use crate::budget::Budget;
use crate::grid::{Bounds, Pos};
use crate::load::{LoadModel, Material, Mode, Stress};

const RADIUS_PER_POWER_M: f64 = 1.5;
/// This many filled cells between a block and the charge shield it fully.
const FULL_COVER: u32 = 4;
/// The intensity that destroys a block outright. Less adds its fraction of this as damage.
const DESTROYING_INTENSITY: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub centre: Pos,
    /// 4 for TNT.
    pub power: f64,
}

/// What a blast does to one member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub pos: Pos,
    /// To add to its damage. From 1 up, the member is destroyed.
    pub damage: f64,
}

/// No member is in two of these. Each is in canonical order.
#[derive(Clone, Debug, PartialEq)]
pub struct BlastOutcome {
    pub destroyed: Vec<Pos>,
    pub collapse: Outcome,
    /// Cracked, and still standing.
    pub damaged: Vec<Pos>,
}

impl Blast {
    /// Greater powers count as this, which bounds the work at a box of 193 cells a side.
    pub const MAX_POWER: f64 = 64.0;

    /// The members in reach, in canonical order. Nothing outside `extent` is looked at. Changes nothing.
    pub fn hits(
        self,
        model: &dyn LoadModel,
        materials: &[Material],
        extent: Bounds,
        is_ground: impl Fn(Pos) -> bool,
    ) -> Vec<Hit> {
        if self.power.is_nan() || self.power <= 0.0 {
            return Vec::new();
        }
        let power = self.power.min(Self::MAX_POWER);
        let radius = RADIUS_PER_POWER_M * power;
        let reach = Bounds::between(self.centre, self.centre).grown(radius as i32);
        let Some(region) = reach.overlap(extent) else { return Vec::new() };
        let falloff = |pos: Pos| {
            let by = pos - self.centre;
            1.0 - f64::from(by.x * by.x + by.y * by.y + by.z * by.z) / (radius * radius)
        };
        let size = region.size();
        let index = |pos: Pos| {
            let at = pos - region.min;
            let is_inside =
                (at.x as u32) < size.x as u32 && (at.y as u32) < size.y as u32 && (at.z as u32) < size.z as u32;
            is_inside.then(|| ((at.y * size.x + at.x) * size.z + at.z) as usize)
        };
        let mut is_filled = Vec::with_capacity(region.cell_count() as usize);
        let mut targets = Vec::new();
        for pos in region.cells() {
            let is_near = falloff(pos) > 0.0;
            let member = if is_near { model.member(pos) } else { None };
            is_filled.push(member.is_some() || is_near && is_ground(pos));
            targets.extend(member.map(|member| {
                (pos, materials[usize::from(member.material.0)].blast_resistance * member.condition.heat_factor)
            }));
        }
        let hit = |(pos, resistance): (Pos, f64)| {
            let shields = between(pos, self.centre).filter(|&cell| index(cell).is_some_and(|i| is_filled[i]));
            let exposure = 1.0 - shields.take(FULL_COVER as usize).count() as f64 / f64::from(FULL_COVER);
            let intensity = power * falloff(pos) * exposure / resistance;
            (intensity > 0.0).then_some(Hit { pos, damage: intensity / DESTROYING_INTENSITY })
        };
        targets.into_iter().filter_map(hit).collect()
    }

    /// Applies a blast's hits. Then what floats falls, then what has no strength left, and then the rest settles.
    pub fn strike(model: &mut dyn LoadModel, hits: &[Hit]) -> BlastOutcome {
        let (mut destroyed, mut damaged, mut spent) = (Vec::new(), Vec::new(), Vec::new());
        for &Hit { pos, damage } in hits {
            let Some(mut member) = model.member(pos) else { continue };
            member.condition.damage = (member.condition.damage + damage).min(1.0);
            if damage >= 1.0 {
                destroyed.push(pos);
            } else if member.condition.damage >= 1.0 {
                spent.push(Stress { pos, ratio: f64::INFINITY, mode: Mode::Compression });
            } else {
                damaged.push(pos);
            }
            model.set(pos, (damage < 1.0).then_some(member));
        }
        let (settle, budget) = (Settle::default(), &mut Budget::unlimited());
        let mut rounds = Vec::from_iter(settle.drop_floating(model, budget));
        rounds.extend(Some(settle.fail(model, &spent, budget)).filter(|round| !round.failed.is_empty()));
        let mut collapse = settle.finish(model);
        collapse.rounds.splice(..0, rounds);
        let damaged = canonical(damaged.into_iter().filter(|&pos| model.member(pos).is_some()));
        BlastOutcome { destroyed, collapse, damaged }
    }
}

/// The cells strictly between two that the line through their centres enters. Grazing an edge or a corner is not
/// entering, so a mirrored scene has mirrored cover.
fn between(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let by = <[i32; 3]>::from(to - from);
    let [x, y, z] = by.map(|length| length.abs().max(1));
    // When the line next crosses a cell's side along each axis, in units that keep these whole.
    let half_periods = [y * z, x * z, x * y];
    let mut crossings = [0, 1, 2].map(|axis| if by[axis] == 0 { i32::MAX } else { half_periods[axis] });
    let mut at = <[i32; 3]>::from(from);
    std::iter::from_fn(move || {
        let first = crossings[0].min(crossings[1]).min(crossings[2]);
        for axis in 0..3 {
            if crossings[axis] == first && by[axis] != 0 {
                at[axis] += by[axis].signum();
                crossings[axis] += 2 * half_periods[axis];
            }
        }
        Some(Pos::from(at)).filter(|&pos| pos != to)
    })
}
