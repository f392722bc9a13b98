//! Looks for what a storm has left in the air, from the blocks alone: it asks the engine's rules nothing.

use corbel_engine::grid::Pos;
use corbel_engine::hash::HashSet;
use corbel_engine::materials::{Classes, Role};
use corbel_engine::sandbox::{Blocks, Sandbox};

/// Finds the solids that touch nothing which stands, by a face, an edge or a corner.
struct Islands<'a> {
    blocks: &'a Blocks,
    sandbox: &'a Sandbox,
    standing: HashSet<Pos>,
    adrift: HashSet<Pos>,
}

impl<'a> Islands<'a> {
    fn new(blocks: &'a Blocks, sandbox: &'a Sandbox) -> Self {
        Self { blocks, sandbox, standing: HashSet::default(), adrift: HashSet::default() }
    }

    fn is_adrift(&mut self, start: Pos) -> bool {
        let (world, traits) =
            (&self.sandbox.level().world, |pos| self.sandbox.materials().traits(self.blocks.get(pos)));
        if self.adrift.contains(&start) || self.standing.contains(&start) || !traits(start).is_solid() {
            return self.adrift.contains(&start);
        }
        let (mut seen, mut stack) = (HashSet::from_iter([start]), vec![start]);
        while let Some(pos) = stack.pop() {
            let classes = traits(pos).classes;
            let is_held = classes.has(Classes::FLOATING)
                || (classes.has(Classes::BUOYANT) && traits(pos.below()).role == Role::Liquid)
                || pos.y <= *world.heights().start()
                || self.standing.contains(&pos)
                || [[-1, 0], [1, 0], [0, -1], [0, 1]]
                    .iter()
                    .any(|&[x, z]| !world.is_loaded(pos.offset(x, 0, z).chunk()));
            if is_held {
                self.standing.extend(seen);
                return false;
            }
            // The lowest neighbours go on top, so the search heads for the ground.
            let from = stack.len();
            stack.extend(pos.around().filter(|&next| traits(next).is_solid() && seen.insert(next)));
            stack[from..].reverse();
        }
        self.adrift.extend(seen);
        true
    }
}

/// Of the blocks that were not adrift before the storm and are now: those that are not leaves, and the leaves.
/// Neither list has an order.
pub fn find(before: &Blocks, sandbox: &Sandbox) -> (Vec<Pos>, Vec<Pos>) {
    let (mut then, mut now) = (Islands::new(before, sandbox), Islands::new(sandbox.blocks(), sandbox));
    for pos in sandbox.removals.iter().flat_map(|gone| gone.pos.around()).chain(sandbox.landings.iter().copied()) {
        now.is_adrift(pos);
    }
    let detached = now.adrift.into_iter().filter(|&pos| !then.is_adrift(pos));
    detached.partition(|&pos| !sandbox.materials().traits(sandbox.state(pos)).classes.has(Classes::LEAVES))
}
