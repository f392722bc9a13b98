//! Tells the host which blocks to keep out of the game's craters. An explosion cannot wait for an answer, so the host
//! has to know beforehand.

use std::collections::BTreeSet;

use crate::blame::Cause;
use crate::blocks::BlockId;
use crate::context::Context;
use crate::control::{ServerSwitches, Zone};
use crate::grid::SectionPos;
use crate::materials::Classes;
use crate::protocol::WorldAction;

const MAX_SECTIONS_PER_TICK: usize = 32;

/// All but the ledgers that decides what is sheltered, and from whom.
#[derive(PartialEq)]
struct Terms {
    zones: Vec<Zone>,
    is_creative_exempt: bool,
    exempt: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Shelter {
    /// `None` while the blast model is off.
    terms: Option<Terms>,
    untold: BTreeSet<SectionPos>,
}

impl Shelter {
    pub fn is_idle(&self) -> bool {
        self.untold.is_empty()
    }

    pub fn tick(&mut self, is_reset: bool, switches: &ServerSwitches, cx: &mut Context) {
        let is_on = cx.switches.structures && cx.config.damage.blasts.enabled && !cx.is_trial;
        let (zones, is_creative_exempt) = (cx.custody.zones.list(), !cx.config.creative_physics);
        let is_current = |terms: &Terms| {
            (terms.zones == zones && terms.is_creative_exempt == is_creative_exempt)
                && (terms.exempt == switches.bypassing && !is_reset)
        };
        if self.terms.as_ref().map_or(is_on, |terms| !is_on || !is_current(terms)) {
            let exempt = switches.bypassing.clone();
            self.terms = is_on.then(|| Terms { zones: zones.to_vec(), is_creative_exempt, exempt: exempt.clone() });
            self.untold = cx.world.built_sections().filter(|_| is_on).collect();
            cx.out.send(WorldAction::Sheltering {
                max_power: cx.config.damage.blasts.max_power,
                is_creative_exempt,
                exempt,
            });
        }
        self.untold.extend(cx.world.take_rebuilt().into_iter().filter(|_| is_on));
        for at in std::iter::from_fn(|| self.untold.pop_first()).take(MAX_SECTIONS_PER_TICK) {
            let words = sheltered(at, cx);
            cx.out.send(WorldAction::Sheltered { at, words });
        }
    }
}

/// Empty if there are none.
fn sheltered(at: SectionPos, cx: &Context) -> Vec<u64> {
    let materials = cx.world.materials();
    // TNT has to be lit by the game, and the blast model passes anchors over.
    let is_for_the_model = |block: BlockId| {
        materials.table().block(block).name != "minecraft:tnt"
            && !materials.traits(materials.table().default_state(block)).classes.has(Classes::FLOATING)
    };
    let mut words = vec![0; SectionPos::CELL_COUNT / 64];
    for (index, block) in cx.world.built_blocks(at) {
        let is_sheltered = is_for_the_model(block) && cx.custody.zones.allows(at.cell(index), Cause::Impact);
        words[index / 64] |= u64::from(is_sheltered) << (index % 64);
    }
    for (pos, _) in cx.world.marked(at).filter(|(_, marks)| marks.pinned) {
        words[pos.index() / 64] &= !(1 << (pos.index() % 64));
    }
    if words.iter().all(|&word| word == 0) { Vec::new() } else { words }
}
