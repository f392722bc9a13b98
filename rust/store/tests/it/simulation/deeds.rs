//! What players, admins, the weather and the server itself do.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::damage::{DamageEvent, Missile};
use corbel_engine::grid::{Bounds, Face, Pos};
use corbel_engine::history::HistoryEvent;
use corbel_engine::protocol::{LevelId, ServerEvent, WorldEvent};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::StormEvent;
use corbel_engine::structures::StructureEvent;

use super::audit::kind;
use super::land::{self, LAND};
use super::play::{Play, REQUEST};
use crate::small::state;

const PLAYER: ActorId = Sandbox::PLAYER;
const MATERIALS: [&str; 10] =
    ["oak_planks", "oak_planks", "stone", "stone_bricks", "oak_log", "glass", "dirt", "iron_block", "oak_slab", "ice"];
const FURNITURE: [&str; 6] = ["chest", "barrel", "shulker_box", "torch", "diamond_ore", "obsidian"];
const REMEMBERED_PLACES: usize = 12;

fn span(from: Pos, dx: i32, dy: i32, dz: i32) -> Bounds {
    Bounds::between(from, from.offset(dx, dy, dz))
}

impl Play {
    pub fn do_something(&mut self) {
        let pos = self.somewhere();
        match self.dice.below(200) {
            0..30 => self.build(),
            30..45 => {
                let (block, pos) = (state(self.dice.pick(&FURNITURE)), self.surface(pos));
                self.world.contents.insert(pos, self.dice.pick(&[0.0, 27.0]));
                self.edit(pos, block, Cause::Place);
            }
            45..60 => self.lay_row(pos),
            60..85 => self.clear(span(pos, 0, 0, 0), Cause::Break),
            85..100 => {
                let foot = self.dice.pick(&self.places);
                let depth = self.dice.between(0, 8);
                self.clear(span(foot, 8, 0, depth), Cause::Break);
            }
            100..108 => {
                let [dx, dz, y] = [(1, 16), (1, 16), (-12, -3)].map(|(least, most)| self.dice.between(least, most));
                let cause = self.dice.pick(&[Cause::Break, Cause::Break, Cause::Command]);
                self.clear(span(Pos { y, ..pos }, dx, -2, dz), cause);
            }
            108..118 => self.explode(pos),
            118..123 => self.shoot(pos),
            123..125 => self.kindle(pos),
            125..127 => self.summon(pos),
            127..137 => self.undo(),
            137..141 => {
                let claim = span(Pos { y: LAND.min.y, ..pos }, self.dice.between(0, 12), 47, 12);
                self.world.claims = Vec::from_iter(self.dice.chance(70).then_some(claim));
            }
            141..149 => self.control(pos),
            149..155 => self.mend(pos),
            155..157 => self.loot(),
            157..159 => self.reload(),
            159..162 => self.roll_pace(),
            162 => self.world.send(WorldEvent::ChangesLost {}),
            163 => self.kill(),
            164 => self.world.send(ServerEvent::HoldLargest {}),
            _ => self.do_something_harmless(),
        }
    }

    /// None of these may bring anything down by itself.
    pub fn do_something_harmless(&mut self) {
        let (request, pos) = (REQUEST, self.somewhere());
        match self.dice.below(40) {
            0..10 => {
                let chunk = if LAND.contains(pos) { pos.chunk() } else { land::chunks().next().unwrap() };
                if !self.unloaded.contains(&chunk) {
                    self.audit().count("chunk unloads");
                    self.unloaded.push(chunk);
                    self.world.unload_chunk(chunk);
                }
            }
            10..26 => self.unloaded.pop().into_iter().for_each(|chunk| self.world.load_chunk(chunk)),
            26..30 => self.save(),
            30 => self.restart(),
            31..33 => self.world.send(ServerEvent::DropCaches {}),
            33..35 => self.world.send(StructureEvent::Inspect { request, pos }),
            35..38 => self.world.send(StructureEvent::Predict { request, pos, place: None }),
            38 => self.world.send(StructureEvent::Grade { request, pos }),
            _ => self.world.send(StructureEvent::Stresses { request, bounds: span(pos, 9, 9, 9), max_count: 50 }),
        }
    }

    /// Mostly in or beside something built.
    fn somewhere(&mut self) -> Pos {
        if self.dice.chance(75) {
            let [dx, dy, dz] = [(); 3].map(|()| self.dice.between(-1, 6));
            self.dice.pick(&self.places).offset(dx, dy, dz)
        } else {
            Pos::new(self.dice.between(-32, 31), self.dice.between(-6, 5), self.dice.between(-32, 31))
        }
    }

    fn surface(&self, pos: Pos) -> Pos {
        let mut column = (LAND.min.y..LAND.max.y).rev().map(|y| Pos { y, ..pos });
        column.find(|&pos| self.is_solid(self.world.state(pos))).map_or(pos, Pos::above)
    }

    fn is_loaded(&self, pos: Pos) -> bool {
        LAND.contains(pos) && !self.unloaded.contains(&pos.chunk())
    }

    fn edit(&mut self, pos: Pos, after: StateId, cause: Cause) {
        let before = self.world.state(pos);
        let is_in_the_way = kind(before) == "bedrock" || after != StateId::AIR && self.is_solid(before);
        if self.is_loaded(pos) && !is_in_the_way && before != after {
            self.account(before, -1);
            self.account(after, 1);
            self.audit().disturbed.insert(pos);
            self.world.set(pos, after, cause, PLAYER);
        }
    }

    fn account(&mut self, state: StateId, change: i64) {
        if self.is_solid(state) {
            *self.expected.entry(kind(state)).or_default() += change;
        }
    }

    fn clear(&mut self, bounds: Bounds, cause: Cause) {
        bounds.cells().for_each(|pos| self.edit(pos, StateId::AIR, cause));
    }

    fn explode(&mut self, centre: Pos) {
        let breaks = |&pos: &Pos| self.is_loaded(pos) && kind(self.world.state(pos)) != "bedrock";
        let crater: Vec<Pos> = span(centre, 0, 0, 0).grown(1).cells().filter(breaks).collect();
        self.audit().count("blasts");
        self.audit().disturbed.extend(crater.iter().chain([&centre]));
        self.world.explode(centre, self.dice.pick(&[1.0, 4.0, 7.0]), crater, PLAYER);
    }

    fn shoot(&mut self, pos: Pos) {
        self.audit().disturbed.insert(pos);
        let missile = self.dice.pick(&[Missile::Arrow, Missile::Trident]);
        self.world.send(DamageEvent::Shot { pos, missile, speed_m_s: 200.0, actor: PLAYER });
    }

    fn build(&mut self) {
        let [x, z] = [(); 2].map(|()| self.dice.between(-32, 26));
        let foot = self.surface(Pos::new(x, 0, z));
        let [dx, dy, dz] = [(2, 7), (2, 6), (2, 7)].map(|(least, most)| self.dice.between(least, most));
        let roof = span(foot.offset(0, dy, 0), dx, 0, dz);
        let parts = match self.dice.below(4) {
            0 => {
                let far = foot.offset(dx, 0, dz);
                vec![span(foot, dx, dy, 0), span(foot, 0, dy, dz), span(far, -dx, dy, 0), span(far, 0, dy, -dz), roof]
            }
            1 => vec![span(foot, dx / 3, 3 * dy, dz / 3)],
            2 => vec![span(foot, 0, dy, 0), span(foot.offset(0, dy, 0), 2 * dx, 0, dz / 4)],
            _ => vec![span(foot, 0, dy, 0), span(foot.offset(dx, 0, dz), 0, dy, 0), roof],
        };
        let block = state(self.dice.pick(&MATERIALS));
        let cause = self.dice.pick(&[Cause::Place, Cause::Place, Cause::Place, Cause::Command]);
        parts.into_iter().flat_map(Bounds::cells).for_each(|pos| self.edit(pos, block, cause));
        self.places.insert(0, foot);
        self.places.truncate(REMEMBERED_PLACES);
    }

    /// Block by block, so that one may pop off.
    fn lay_row(&mut self, start: Pos) {
        let (block, face) = (state(self.dice.pick(&MATERIALS)), self.dice.pick(&Face::HORIZONTAL));
        let mut pos = self.surface(start).below();
        for _ in 0..self.dice.between(1, 12) {
            pos = pos.step(face);
            self.edit(pos, block, Cause::Place);
            self.world.tick();
        }
    }

    fn kindle(&mut self, pos: Pos) {
        self.audit().count("fires");
        let flame = self.surface(pos);
        self.edit(flame, state("fire"), Cause::Fire);
        self.flames.push(flame);
        if self.dice.chance(50) {
            self.clear(span(flame.offset(1, -1, 0), 1, -2, 1), Cause::Fire);
        }
    }

    pub fn put_flames_out(&mut self) {
        for pos in std::mem::take(&mut self.flames) {
            if kind(self.world.state(pos)) == "fire" {
                let after = state(self.dice.pick(&["air", "water"]));
                self.edit(pos, after, Cause::Other);
            }
        }
    }

    fn summon(&mut self, pos: Pos) {
        self.audit().count("storms");
        self.audit().disturbed.insert(pos);
        self.world.send(StormEvent::Summon {
            request: REQUEST,
            rating: self.dice.between(0, 5) as u8,
            at: pos.centre(),
            heading_deg: self.dice.between(0, 359).into(),
            lifetime_s: self.dice.between(2, 12).into(),
            actor: PLAYER,
        });
    }

    fn undo(&mut self) {
        let incidents = self.world.engine().level(LevelId(0)).map_or(&[][..], |level| level.history.incidents());
        let newest = incidents.last().map_or(0, |incident| incident.id);
        let incident = newest.saturating_sub(self.dice.below(6) as u32);
        self.world.send(HistoryEvent::Undo { request: REQUEST, incident });
    }

    fn control(&mut self, pos: Pos) {
        let (request, name) = (REQUEST, "market".to_owned());
        self.world.send(match self.dice.below(12) {
            0 => ControlEvent::Pause { request },
            1 => ControlEvent::Stop { request },
            2..6 => ControlEvent::Resume { request },
            6..9 => ControlEvent::Trial { request, is_on: self.dice.chance(25) },
            9 => ControlEvent::RemoveZone { request, name },
            _ => {
                let (bounds, kind) = (span(pos, 0, 0, 0).grown(5), ZoneKind::Never);
                let zone = Zone { name, bounds, kind, structures: true, cave_ins: true, storms: true };
                ControlEvent::SetZone { request, zone }
            }
        });
    }

    fn mend(&mut self, pos: Pos) {
        let (request, bounds) = (REQUEST, span(pos, 0, 0, 0).grown(3));
        self.audit().disturbed.insert(pos);
        self.world.send(match self.dice.below(6) {
            0 => StructureEvent::Adopt { request, bounds },
            1 => StructureEvent::AdoptConnected { request, pos },
            2 => StructureEvent::Release { request, bounds },
            3 => StructureEvent::Reinforce { request, pos },
            4 => StructureEvent::Repair { request, pos },
            _ => StructureEvent::SetLoad { pos, force_kn: [50.0, -400.0, 0.0], actor: PLAYER },
        });
    }

    fn loot(&mut self) {
        let left = self.world.items.len() / 2;
        self.world.items.split_off(left).into_iter().for_each(|item| self.account(item, -1));
    }
}
