//! The "what if" options.

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{Bounds, Face, Pos};
use corbel_engine::load::settle::{Blast, Hit};
use corbel_engine::load::{Condition, LoadModel, Member};
use corbel_formats::Site;

use crate::args;
use crate::context::UsageError;
use crate::output::{self, plain, thousands};

/// What one payment adds to a block in the game.
pub const REINFORCEMENT_STEP: f64 = 0.5;
/// Less is what an anchor takes, which nothing harms.
const LEAST_DAMAGE: f64 = 1e-9;
const MAX_PLACED_COUNT: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "What if (all at once, after --adopt)")]
pub struct EditArgs {
    /// Take out the block at x,y,z, or a box x,y,z:x,y,z; may be repeated
    #[arg(long = "break", value_name = "POS", value_parser = args::bounds, allow_hyphen_values = true)]
    breaks: Vec<Bounds>,
    /// Take out a whole layer; may be repeated
    #[arg(long, value_name = "Y", value_parser = args::coordinate, allow_hyphen_values = true)]
    cut_layer: Vec<i32>,
    /// Put a block at a position, or fill a box with it; may be repeated
    #[arg(long, value_name = "POS=BLOCK", value_parser = placement, allow_hyphen_values = true)]
    place: Vec<(Bounds, String)>,
    /// Multiply a block's strength by a factor, from 1 to the most that the settings allow; may be repeated
    #[arg(long, value_name = "POS=FACTOR", value_parser = reinforcement, allow_hyphen_values = true)]
    reinforce: Vec<(Pos, f64)>,
    /// Set off a charge, of TNT's power of 4 unless another is given; may be repeated
    #[arg(long, value_name = "POS[=POWER]", value_parser = charge, allow_hyphen_values = true)]
    blast: Vec<Blast>,
}

fn charge(text: &str) -> Result<Blast, String> {
    let (at, power) = text.split_once('=').unwrap_or((text, "4"));
    let number = power.trim().parse().ok().filter(|&power| power > 0.0 && power <= Blast::MAX_POWER);
    let fault = || format!("the power must be a number above 0 and at most {}, not {power:?}", Blast::MAX_POWER);
    Ok(Blast { centre: args::pos(at)?, power: number.ok_or_else(fault)? })
}

fn placement(text: &str) -> Result<(Bounds, String), String> {
    let (at, block) = text.split_once('=').ok_or("expected a position and a block, such as 4,0,2:4,5,2=oak_log")?;
    Ok((args::bounds(at)?, block.trim().to_lowercase()))
}

fn reinforcement(text: &str) -> Result<(Pos, f64), String> {
    let (at, factor) = text.split_once('=').ok_or("expected a position and a factor, such as 4,8,1=1.5")?;
    Ok((args::pos(at)?, factor.trim().parse().map_err(|_| format!("{factor:?} is not a number"))?))
}

#[derive(Default)]
pub struct Edits {
    pub are_asked: bool,
    pub removed: BTreeSet<Pos>,
    /// Members whose ground, or the liquid that they lie on, has been taken away.
    pub undermined: BTreeSet<Pos>,
    pub placed: BTreeMap<Pos, StateId>,
    pub reinforced: BTreeMap<Pos, f64>,
    /// By blasts, which leave these standing.
    pub damaged: BTreeMap<Pos, f64>,
}

impl Edits {
    pub fn new(args: &EditArgs, site: &Site) -> Result<Self, UsageError> {
        let are_asked =
            args.breaks.len() + args.cut_layer.len() + args.place.len() + args.reinforce.len() + args.blast.len() > 0;
        let mut edits = Self { are_asked, ..Self::default() };
        let ground_y = site.standing.ground_y;
        for &bounds in &args.breaks {
            if !edits.dig(site, bounds) {
                let place = if bounds.min == bounds.max {
                    bounds.min.to_string()
                } else {
                    format!("{}:{}", bounds.min, bounds.max)
                };
                output::warn(format_args!("--break {place} changes nothing: no block there bears load"));
            }
        }
        for &y in &args.cut_layer {
            // A cut anywhere through the buried layers parts the build from the ground.
            let layer = if (0..ground_y).contains(&y) { ground_y - 1 } else { y };
            if !edits.dig(site, Bounds::between(Pos::new(0, layer, 0), Pos { y: layer, ..site.build.size })) {
                output::warn(format_args!("--cut-layer {y} changes nothing: no block there bears load"));
            }
        }
        if args.place.iter().fold(0_u64, |sum, (bounds, _)| sum.saturating_add(bounds.cell_count())) > MAX_PLACED_COUNT
        {
            return Err(UsageError(format!("--place takes at most {} blocks", thousands(MAX_PLACED_COUNT as usize))));
        }
        for (bounds, block) in &args.place {
            let refusal = |fault: &str| UsageError(format!("cannot place {} at {}: {fault}", plain(block), bounds.min));
            let state = site.build.table.parse_state(block).ok_or_else(|| refusal("there is no such block"))?;
            if !site.materials.traits(state).is_solid() {
                return Err(refusal("it bears no load"));
            } else if bounds.min.y < ground_y {
                return Err(refusal(&format!("all below layer {ground_y} is ground")));
            }
            edits.placed.extend(bounds.cells().map(|pos| (pos, state)));
        }
        for &(pos, factor) in &args.reinforce {
            let most = site.config.structures.max_reinforcement;
            if !(1.0..=most).contains(&factor) {
                return Err(UsageError(format!("cannot reinforce {pos}: the factor must be from 1 to {most}")));
            } else if !(edits.placed.contains_key(&pos) || site.has_member(pos) && !edits.removed.contains(&pos)) {
                return Err(UsageError(format!("cannot reinforce {pos}: no block there bears load")));
            }
            edits.reinforced.insert(pos, factor);
        }
        args.blast.iter().for_each(|&blast| edits.detonate(site, blast));
        Ok(edits)
    }

    /// A charge meets the build as the other edits and the earlier charges have left it.
    fn detonate(&mut self, site: &Site, blast: Blast) {
        let mut model = site.model();
        self.apply(site, &mut *model);
        let is_ground = |pos| site.is_ground(pos);
        let extent = Bounds::enclosing(model.positions()).map(|bounds| bounds.including(blast.centre));
        let hits = extent.map_or(Vec::new(), |extent| blast.hits(&*model, site.materials.list(), extent, is_ground));
        if hits.is_empty() {
            output::warn(format_args!("--blast {} changes nothing: it reaches no block that bears load", blast.centre));
        }
        for Hit { pos, damage } in hits.into_iter().filter(|hit| hit.damage > LEAST_DAMAGE) {
            let damage = damage + self.damaged.remove(&pos).unwrap_or(0.0);
            if damage < 1.0 {
                self.damaged.insert(pos, damage);
            } else {
                self.placed.remove(&pos);
                self.removed.insert(pos);
            }
        }
    }

    /// Returns whether the box holds anything that matters.
    fn dig(&mut self, site: &Site, bounds: Bounds) -> bool {
        let mut is_hit = false;
        for &(pos, _) in &site.standing.members {
            if bounds.contains(pos) {
                self.removed.insert(pos);
            } else if bounds.contains(pos.below()) && (pos.y == site.standing.ground_y || site.is_afloat(pos)) {
                self.undermined.insert(pos);
            } else {
                continue;
            }
            is_hit = true;
        }
        is_hit
    }

    /// The model must hold every member, the floating ones too.
    pub fn apply(&self, site: &Site, model: &mut dyn LoadModel) {
        for &pos in &self.removed {
            model.set(pos, None);
        }
        for (&pos, &state) in &self.placed {
            model.set(pos, Some(site.member(pos, state)));
        }
        for &pos in &self.undermined {
            let undermine = |member: Member| Member {
                ground: member.ground.iter().filter(|&face| face != Face::Down).collect(),
                ..member
            };
            model.set(pos, model.member(pos).map(undermine));
        }
        for (&pos, &factor) in &self.reinforced {
            reinforce(model, pos, factor);
        }
        for (&pos, &damage) in &self.damaged {
            let crack = |member: Member| Member { condition: Condition { damage, ..member.condition }, ..member };
            model.set(pos, model.member(pos).map(crack));
        }
    }

    /// What is in a cell once the edits are made.
    pub fn state_at(&self, site: &Site, pos: Pos) -> StateId {
        let untouched = || if self.removed.contains(&pos) { StateId::AIR } else { site.build.state_at(pos) };
        self.placed.get(&pos).copied().unwrap_or_else(untouched)
    }
}

/// Raises a member's reinforcement to the factor, unless it already has more.
pub fn reinforce(model: &mut dyn LoadModel, pos: Pos, factor: f64) {
    if let Some(mut member) = model.member(pos) {
        member.condition.reinforcement = member.condition.reinforcement.max(factor);
        model.set(pos, Some(member));
    }
}
