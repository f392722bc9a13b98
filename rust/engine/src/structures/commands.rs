//! Adopting and releasing blocks, one command at a time.

use std::collections::{BTreeSet, VecDeque};

use super::site::Disturbance;
use super::sites::Sites;
use super::{Obstacle, StructureAction};
use crate::blocks::Block;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Bounds, Pos, SectionPos};
use crate::hash::HashSet;
use crate::protocol::RequestId;
use crate::world::{Cell, Marks};

const MAX_WAITING_COUNT: usize = 16;
/// A box may span this many sections: 512 × 512 cells at the game's usual height, and more.
const MAX_SECTION_COUNT: u64 = 1 << 15;
/// Sections of a box that are asked for ahead of the search.
const LOOKAHEAD_SECTION_COUNT: usize = 128;

/// A search for a connected build ends at these. A box takes them too.
const TERRAIN_TAGS: [&str; 4] = [
    "minecraft:overworld_carver_replaceables",
    "minecraft:nether_carver_replaceables",
    "minecraft:sculk_replaceable",
    "minecraft:leaves",
];
const TERRAIN_NAMES: [&str; 4] = ["dirt_path", "farmland", "ice", "magma_block"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Adopt,
    Release,
}

pub enum Target {
    Box(Bounds),
    Connected(Pos),
}

enum Progress {
    Scanning {
        bounds: Bounds,
        sections: VecDeque<SectionPos>,
    },
    Flooding {
        frontier: VecDeque<Pos>,
        seen: HashSet<Pos>,
    },
    /// The blocks are built, and their sites are finding what they need.
    Standing,
}

struct Command {
    request: RequestId,
    verb: Verb,
    progress: Progress,
    cells: Vec<Pos>,
    anchors: BTreeSet<Pos>,
    reinforced: BTreeSet<Pos>,
}

#[derive(Default)]
pub struct Commands(VecDeque<Command>);

impl Commands {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hear(&mut self, request: RequestId, verb: Verb, target: Target, cx: &mut Context) {
        if self.0.len() >= MAX_WAITING_COUNT {
            return cx.out.send(StructureAction::Unanswered { request, obstacle: Obstacle::Busy });
        }
        let (cells, anchors, reinforced) = Default::default();
        let mut command = Command { request, verb, progress: Progress::Standing, cells, anchors, reinforced };
        command.progress = match target {
            Target::Connected(pos) => Progress::Flooding { frontier: [pos].into(), seen: [pos].into_iter().collect() },
            Target::Box(mut bounds) => {
                bounds.min.y = bounds.min.y.max(*cx.world.heights().start());
                bounds.max.y = bounds.max.y.min(*cx.world.heights().end());
                let sections: VecDeque<_> = bounds.sections().take(MAX_SECTION_COUNT as usize + 1).collect();
                if sections.len() as u64 > MAX_SECTION_COUNT {
                    return command.answer(true, cx);
                }
                Progress::Scanning { bounds, sections }
            }
        };
        self.0.push_back(command);
    }

    pub fn note_help(&mut self, anchors: &[Pos], reinforced: impl Iterator<Item = Pos>) {
        if let Some(command) = self.0.front_mut().filter(|command| matches!(command.progress, Progress::Standing)) {
            command.anchors.extend(anchors);
            command.reinforced.extend(reinforced);
        }
    }

    pub fn advance(&mut self, sites: &mut Sites, budget: &mut Budget, cx: &mut Context) {
        let Some(command) = self.0.front_mut() else { return };
        let limit = cx.config.max_structure_blocks() as usize;
        let is_too_large = if let Progress::Standing = command.progress {
            let mut busy = sites.all.values().filter(|site| site.held_until.is_none());
            if busy.any(|site| site.unfinished() == Some(Disturbance::Adopted)) {
                return;
            }
            command.cells.iter().filter_map(|&pos| sites.site_of(pos)).any(|site| site.held_until.is_some())
        } else {
            let is_found = command.search(limit, budget, cx);
            if command.cells.len() <= limit && !is_found {
                return;
            }
            if command.cells.len() <= limit {
                command.carry_out(sites, cx);
                command.progress = Progress::Standing;
                return;
            }
            command.cells.clear();
            true
        };
        command.answer(is_too_large, cx);
        self.0.pop_front();
    }
}

impl Command {
    /// Returns whether all the blocks have been found. Those in chunks that are not loaded are passed over.
    fn search(&mut self, limit: usize, budget: &mut Budget, cx: &mut Context) -> bool {
        let is_adopting = self.verb == Verb::Adopt;
        while self.cells.len() <= limit {
            match &mut self.progress {
                Progress::Scanning { bounds, sections } => {
                    let Some(&at) = sections.front() else { return true };
                    if is_adopting || cx.world.has_built(at) {
                        if cx.world.want(at) {
                            let ahead = sections.iter().copied().take(LOOKAHEAD_SECTION_COUNT);
                            let ahead: Vec<_> = ahead.filter(|&at| is_adopting || cx.world.has_built(at)).collect();
                            cx.world.want_all(ahead);
                            return false;
                        }
                        let mut view = cx.world.view();
                        let is_wanted = |cell: Cell| cell.built || is_adopting && cell.traits.is_solid();
                        let cells = (0..SectionPos::CELL_COUNT).map(|index| at.cell(index));
                        self.cells
                            .extend(cells.filter(|&pos| bounds.contains(pos) && view.cell(pos).is_some_and(is_wanted)));
                        budget.spend(SectionPos::CELL_COUNT as u64);
                    }
                    sections.pop_front();
                }
                Progress::Flooding { frontier, seen } => {
                    let Some(&pos) = frontier.front() else { return true };
                    if cx.world.want(pos.section()) {
                        cx.world.want_all(frontier.iter().map(|pos| pos.section()));
                        return false;
                    }
                    frontier.pop_front();
                    let table = cx.world.materials().table();
                    let is_made = |cell: Cell| cell.traits.is_solid() && !is_terrain(table.block_of(cell.state));
                    if cx.world.cell(pos).is_some_and(|cell| cell.built || is_adopting && is_made(cell)) {
                        self.cells.push(pos);
                        frontier.extend(pos.around().filter(|&near| seen.insert(near)));
                    }
                    budget.spend(16);
                }
                Progress::Standing => return true,
            }
            if budget.is_exhausted() {
                break;
            }
        }
        false
    }

    /// All in one tick, so that no site ever judges half of it.
    fn carry_out(&mut self, sites: &mut Sites, cx: &mut Context) {
        self.cells.sort_unstable();
        self.cells.retain(|&pos| match self.verb {
            Verb::Adopt => cx.world.cell(pos).is_some_and(|cell| cell.traits.is_solid()),
            Verb::Release => cx.world.is_built(pos),
        });
        for &pos in &self.cells {
            let state = cx.world.cell(pos).map(|cell| cell.state).filter(|_| self.verb == Verb::Adopt);
            cx.world.set_built(pos, state);
            cx.world.set_adopted(pos);
            if self.verb == Verb::Release {
                cx.world.set_marks(pos, Marks { damage: cx.world.marks(pos).damage, ..Marks::NONE });
            }
        }
        // The built blocks beside them have lost ground or gained it, and must not fall for that either.
        let disturbance =
            if self.verb == Verb::Adopt { Disturbance::Adopted } else { Disturbance::Excused.allowed(cx) };
        for &pos in &self.cells {
            sites.enlist(pos, disturbance, cx);
            if self.verb == Verb::Release {
                for near in pos.around() {
                    sites.enlist(near, disturbance, cx);
                }
            }
        }
    }

    fn answer(&self, is_too_large: bool, cx: &mut Context) {
        let (request, block_count) = (self.request, self.cells.len() as u32);
        let (anchored_count, reinforced_count) = (self.anchors.len() as u32, self.reinforced.len() as u32);
        cx.out.send(match self.verb {
            Verb::Adopt => {
                StructureAction::Adopted { request, block_count, anchored_count, reinforced_count, is_too_large }
            }
            Verb::Release => StructureAction::Released { request, block_count, is_too_large },
        });
    }
}

fn is_terrain(block: &Block) -> bool {
    block.hardness < 0.0
        || block.name.ends_with("_ore")
        || TERRAIN_NAMES.contains(&block.path())
        || TERRAIN_TAGS.iter().any(|tag| block.has_tag(tag))
}
