//! The cheap way down: neighbouring blocks that drop together until one of them meets something.

use super::grain::Grain;
use super::show::Picture;
use super::site::{Medium, Site};
use super::{Pose, TERMINAL_M_S};
use crate::context::{Context, GAME_GRAVITY_M_S2, TICK_S};
use crate::custody::Carried;
use crate::grid::Pos;

pub(super) struct Clump {
    blocks: Vec<Carried>,
    /// The origins of the blocks that have none of the others right under them.
    soles: Vec<Pos>,
    fallen_m: f64,
    speed_m_s: f64,
    /// Every sole has had this many cells of air under it.
    cleared: i32,
    start: u64,
    picture: Option<Picture>,
}

impl Clump {
    /// Cuts blocks into clumps of at most 4 × 4 × 4.
    pub fn cut(mut blocks: Vec<Carried>, clumps: &mut Vec<Clump>, site: &mut Site, cx: &mut Context) {
        let group = |block: &Carried| Pos::from(<[i32; 3]>::from(block.origin()).map(|c| c >> 2));
        cx.budget.spend(20 * blocks.len() as u64);
        blocks.sort_unstable_by_key(|block| (group(block), block.origin()));
        let mut blocks = blocks.into_iter().peekable();
        while let Some(own) = blocks.peek().map(group) {
            let blocks: Vec<Carried> = std::iter::from_fn(|| blocks.next_if(|block| group(block) == own)).collect();
            let is_sole = |pos: &Pos| blocks.binary_search_by_key(&pos.below(), Carried::origin).is_err();
            let soles = blocks.iter().map(Carried::origin).filter(is_sole).collect();
            let centre = blocks[0].origin().centre();
            let picture = site.show.draw(blocks.iter().map(|b| (b, b.state())), centre, Pose::upright(centre), cx);
            cx.world.want(blocks[0].origin().offset(0, -16, 0).section());
            clumps.push(Self { blocks, soles, fallen_m: 0.0, speed_m_s: 0.0, cleared: 0, start: site.clock, picture });
        }
    }

    /// False if it cannot go on as one.
    pub fn drop_on(&mut self, site: &mut Site, cx: &mut Context) -> bool {
        let first = self.blocks[0].origin();
        if site.is_overdue(self.start, cx) || first.y - self.cleared < *cx.world.heights().start() {
            return false;
        }
        let speed_m_s = (self.speed_m_s + GAME_GRAVITY_M_S2 * TICK_S).min(TERMINAL_M_S);
        let fallen_m = self.fallen_m + speed_m_s * TICK_S;
        while f64::from(self.cleared) < fallen_m {
            for sole in &self.soles {
                match site.medium(sole.offset(0, -1 - self.cleared, 0), cx) {
                    Medium::Air => {}
                    Medium::Awaited => return true,
                    _ => return false,
                }
            }
            self.cleared += 1;
            cx.world.want(first.offset(0, -12 - self.cleared, 0).section());
        }
        (self.fallen_m, self.speed_m_s) = (fallen_m, speed_m_s);
        if let Some(picture) = &self.picture {
            let [x, y, z] = first.centre();
            picture.move_to(Pose::upright([x, y - fallen_m, z]), cx);
        }
        true
    }

    pub fn burst(self, site: &mut Site, cx: &mut Context) {
        site.show.hide(self.picture, cx);
        site.grains.extend(self.blocks.into_iter().map(|block| {
            let ([x, y, z], cell) =
                (block.origin().centre(), block.origin().offset(0, -self.fallen_m.round() as i32, 0));
            Grain::new(block, cell, [x, y - self.fallen_m, z], [0.0, -self.speed_m_s, 0.0], self.start)
        }));
    }
}
