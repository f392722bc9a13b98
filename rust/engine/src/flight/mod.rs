//! Falling pieces, from the moment that they leave the world until they are rubble.
//!
//! What falls is a rigid [`Piece`](piece::Piece) that turns and collides, or a [`Clump`] that only drops. Both end as
//! [`Grain`]s: single blocks, which strike, hurt, slide and settle. Every block keeps the cell that it has reached
//! through open cells, so whatever the solver does, none passes through a wall or a roof.

mod arena;
mod clump;
mod grain;
mod heap;
pub(crate) mod impact;
mod launch;
mod piece;
mod records;
mod show;
mod site;
pub(crate) mod space;

pub use records::{FlightAction, Part, Pose};

use self::arena::Arenas;
use self::clump::Clump;
use self::grain::Grain;
use self::launch::Launches;
use self::site::Site;
use crate::changes::Changes;
use crate::context::{Context, TICK_S};
use crate::custody::{Bounce, Lifted};

/// About where the game's falling blocks level off.
const TERMINAL_M_S: f64 = 40.0;
/// Over its budget, flight goes into slow motion rather than take another course; at the slowest, one tick in four.
const MAX_RESTS: u64 = 3;

#[derive(Default)]
pub struct Flight {
    launches: Launches,
    arenas: Arenas,
    clumps: Vec<Clump>,
    site: Site,
    rests_owed: u64,
    work: u64,
}

impl Flight {
    /// All the work that flight has been charged for, in the units of the budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn tick(&mut self, changes: &Changes, fallen: Vec<Lifted>, bounces: Vec<Bounce>, cx: &mut Context) {
        let Self { launches, arenas, clumps, site, .. } = self;
        site.heap.follow(cx);
        site.impacts.heed_refusals(changes, cx);
        bounces.into_iter().for_each(|bounce| site.take_back(bounce, cx));
        arenas.follow(changes, site, cx);
        launches.gather(fallen, site, cx);
        launches.launch(arenas, clumps, site, cx);

        if self.rests_owed > 0 && !cx.is_stopping {
            self.rests_owed -= 1;
        } else {
            site.clock += 1;
            site.deadline = site.clock.saturating_sub((cx.config.falling.lifetime_seconds / TICK_S) as u64);
            arenas.step(site, cx);
            for clump in clumps.extract_if(.., |clump| !clump.drop_on(site, cx)).collect::<Vec<_>>() {
                clump.burst(site, cx);
            }
            Grain::step_all(&arenas.extents(), site, cx);
            site.send_landings(cx);
            self.rests_owed = (cx.budget.spent() / cx.config.limits.work_per_tick.max(1)).min(MAX_RESTS);
        }
        site.show.end_tick(cx);
        self.work += cx.budget.spent();
        if self.site.clock > 0 && self.is_idle() && cx.custody.waiting_count() == 0 {
            self.site.clear();
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.launches.is_empty() && self.arenas.is_empty() && self.clumps.is_empty() && self.site.is_idle()
    }
}
