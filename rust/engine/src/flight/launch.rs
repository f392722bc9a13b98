//! Collects each fall as the host lifts it, and chooses how it comes down.

use std::collections::BTreeMap;

use super::Pose;
use super::arena::Arenas;
use super::clump::Clump;
use super::piece::{self, Member, Piece};
use super::show::Picture;
use super::site::Site;
use crate::blame::Reason;
use crate::context::Context;
use crate::custody::{Carried, FallId, Fate, Lifted};

/// A fall that the host takes longer over is not waited for: it comes down as it arrives, in order from the bottom.
const MAX_GATHER_TICKS: u64 = 40;
/// A shorter gap than this between a block and its picture is not worth a picture of its own.
const UNSEEN_TICKS: u64 = 2;

struct Gathering {
    blocks: Vec<Carried>,
    hinge: Option<[f64; 3]>,
    reason: Reason,
    since: u64,
    is_complete: bool,
    is_streaming: bool,
    /// Stand-ins for the first of the blocks, while the rest are lifted.
    stills: Vec<Picture>,
    drawn_count: usize,
}

#[derive(Default)]
pub(super) struct Launches {
    falls: BTreeMap<FallId, Gathering>,
}

impl Launches {
    pub fn is_empty(&self) -> bool {
        self.falls.is_empty()
    }

    pub fn gather(&mut self, fallen: Vec<Lifted>, site: &mut Site, cx: &mut Context) {
        for Lifted { fall, fate, reason, blocks, is_last, .. } in fallen {
            let fall = self.falls.entry(fall).or_insert_with(|| Gathering {
                blocks: Vec::new(),
                hinge: if let Fate::Fly { hinge } = fate { hinge } else { None },
                reason,
                since: cx.tick,
                is_complete: false,
                is_streaming: false,
                stills: Vec::new(),
                drawn_count: 0,
            });
            fall.blocks.extend(blocks);
            fall.is_complete = is_last;
            if !is_last && !fall.is_streaming && cx.tick >= fall.since + UNSEEN_TICKS {
                let fresh = &fall.blocks[fall.drawn_count..];
                let centre = fresh[0].origin().centre();
                fall.stills.extend(site.show.draw(
                    fresh.iter().map(|b| (b, b.state())),
                    centre,
                    Pose::upright(centre),
                    cx,
                ));
                fall.drawn_count = fall.blocks.len();
            }
        }
    }

    pub fn launch(&mut self, arenas: &mut Arenas, clumps: &mut Vec<Clump>, site: &mut Site, cx: &mut Context) {
        self.falls.retain(|_, fall| {
            let is_too_large = fall.blocks.len() > cx.config.falling.max_piece_blocks as usize;
            let is_too_slow = cx.tick >= fall.since + MAX_GATHER_TICKS || cx.is_stopping;
            fall.is_streaming |= !fall.is_complete && (is_too_large || is_too_slow);
            if !fall.is_complete && !fall.is_streaming {
                return true;
            }
            fall.stills.drain(..).for_each(|still| site.show.hide(Some(still), cx));
            let blocks = std::mem::take(&mut fall.blocks);
            // A roof of rock, and blocks that were crushed or smashed, are not in one piece.
            let is_loose =
                matches!(fall.reason, Reason::CaveIn { .. } | Reason::Overload { .. } | Reason::Impact { .. });
            if fall.is_streaming || (is_loose && fall.hinge.is_none()) {
                Clump::cut(blocks, clumps, site, cx);
            } else {
                let mut straight = Vec::new();
                let members = blocks.into_iter().map(|block| Member::new(block, cx)).collect();
                for members in piece::connected(members, cx) {
                    if arenas.has_room(members.len(), cx) {
                        let piece = Piece::new(members, site.clock);
                        let hinge = fall.hinge.filter(|&hinge| piece.turns_about(hinge, cx.world));
                        arenas.launch(piece, hinge, site, cx);
                    } else {
                        straight.extend(members.into_iter().map(|member| member.block));
                    }
                }
                Clump::cut(straight, clumps, site, cx);
            }
            !fall.is_complete
        });
    }
}
