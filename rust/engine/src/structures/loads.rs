//! The outside forces on built blocks. They outlast the sites.

use super::site::Disturbance;
use super::sites::Sites;
use crate::blame::Blame;
use crate::changes::LoadSource;
use crate::context::Context;
use crate::grid::Pos;
use crate::hash::HashMap;

/// `None` is the host, through its own interface.
type Source = Option<LoadSource>;

/// Only built blocks in loaded chunks have an entry, which bounds the size.
#[derive(Default)]
pub struct Loads(HashMap<Pos, Vec<(Source, [f64; 3])>>);

impl Loads {
    /// The sum of the forces, if there are any.
    pub fn on(&self, pos: Pos) -> Option<[f64; 3]> {
        let forces = self.0.get(&pos)?.iter();
        Some(forces.fold([0.0; 3], |sum, (_, force)| [0, 1, 2].map(|axis| sum[axis] + force[axis])))
    }

    pub fn remove(&mut self, pos: Pos) {
        self.0.remove(&pos);
    }

    pub fn retain(&mut self, is_kept: impl Fn(Pos) -> bool) {
        self.0.retain(|&pos, _| is_kept(pos));
    }

    /// Sets one source's force on a block, and has its site judged if that changes anything.
    pub fn apply(
        &mut self,
        pos: Pos,
        source: Source,
        force_kn: [f64; 3],
        blame: Blame,
        sites: &mut Sites,
        cx: &Context,
    ) {
        if cx.switches.structures {
            self.set(pos, source, force_kn, Disturbance::Judged(blame), sites, cx);
        }
    }

    /// A quiet change starts no site.
    pub fn set(
        &mut self,
        pos: Pos,
        source: Source,
        force_kn: [f64; 3],
        disturbance: Disturbance,
        sites: &mut Sites,
        cx: &Context,
    ) {
        if !cx.world.is_built(pos) {
            return;
        }
        let before = self.on(pos);
        let forces = self.0.entry(pos).or_default();
        forces.retain(|&(own, _)| own != source);
        if force_kn != [0.0; 3] && force_kn.iter().all(|part| part.is_finite()) {
            forces.push((source, force_kn));
            forces.sort_by_key(|&(source, _)| source);
        }
        if forces.is_empty() {
            self.remove(pos);
        }
        if self.on(pos) != before
            && let Some(id) = sites.touch(pos, disturbance, cx)
        {
            // A reading sets only the forces that there are, so it would not end one.
            sites.site_mut(id).model.set_load(pos, self.on(pos).unwrap_or_default());
        }
    }
}
