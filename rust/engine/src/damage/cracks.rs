//! Draws damage on built blocks, whatever did it.

use crate::changes::Changes;
use crate::context::Context;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::protocol::ShowAction;
use crate::structures::Structures;

/// The stage that each block shows. Only damaged blocks in loaded chunks have one.
#[derive(Default)]
pub struct Cracks(HashMap<Pos, u8>);

impl Cracks {
    pub fn follow(&mut self, changes: &Changes, structures: &Structures, cx: &mut Context) {
        if !changes.unloaded.is_empty() {
            let mut gone: Vec<Pos> = self.0.keys().copied().filter(|pos| !cx.world.is_loaded(pos.chunk())).collect();
            gone.sort_unstable();
            gone.into_iter().for_each(|pos| self.draw(pos, structures, cx));
        }
        for chunk in &changes.loaded {
            let marked = cx.world.section_heights().flat_map(|y| cx.world.marked(chunk.section(y)));
            let cracked: Vec<Pos> = marked.filter(|(_, marks)| marks.damage > 0.0).map(|(pos, _)| pos).collect();
            cracked.into_iter().for_each(|pos| self.draw(pos, structures, cx));
        }
        for edit in &changes.edits {
            if edit.after.built || !self.0.is_empty() {
                self.draw(edit.pos, structures, cx);
            }
        }
        changes.remarked.iter().for_each(|&(pos, _)| self.draw(pos, structures, cx));
    }

    fn draw(&mut self, pos: Pos, structures: &Structures, cx: &mut Context) {
        let is_standing = cx.world.is_built(pos) && cx.custody.leaving(pos).is_none();
        let stage = if is_standing { (cx.world.marks(pos).damage * 10.0) as u8 } else { 0 };
        let shown = if stage == 0 { self.0.remove(&pos) } else { self.0.insert(pos, stage) };
        if shown.unwrap_or(0) != stage {
            let strain = if is_standing { structures.crack_stage(pos) } else { 0 };
            cx.out.send(ShowAction::Crack { pos, stage: stage.max(strain) });
        }
    }
}
