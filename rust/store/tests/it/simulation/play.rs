//! One world's life, in rounds: a spell of deeds, a wait for rest, a stocktaking, and a calm in which nothing may move.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{RequestId, ServerEvent};
use corbel_engine::sandbox::{Blocks, Sandbox};
use corbel_store::Session;
use serde_json::json;
use tempfile::TempDir;

use super::audit::{Audit, Stock, kind};
use super::land::{self, LAND};
use super::link::{Line, Link, Pace, Sabotage};
use crate::small::{self, Dice, TABLE};

pub const REQUEST: RequestId = RequestId(1);
/// Ten minutes, which the least budget and the slowest applier together stay far within.
const MAX_REST_TICKS: u64 = 12_000;
const MAX_STOP_TICKS: u64 = 400;

pub struct Play {
    pub world: Sandbox<Link>,
    pub dice: Dice,
    pub unloaded: Vec<ChunkPos>,
    pub flames: Vec<Pos>,
    /// Where things were last built, so that deeds meet.
    pub places: Vec<Pos>,
    /// What there must be in the world, among the items, and destroyed.
    pub expected: Stock,
    seed: u64,
    line: Rc<RefCell<Line>>,
    config: Vec<u8>,
    max_pictures: u32,
    saved: Blocks,
    folder: TempDir,
}

impl Play {
    pub fn new(seed: u64, sabotage: Option<Sabotage>) -> Self {
        let mut dice = Dice(seed);
        let (audit, unsent, backlog) = Default::default();
        let line = Line { audit, pace: Pace::PROMPT, unsent, backlog, dice: Dice(dice.bits()), sabotage };
        let line = Rc::new(RefCell::new(line));
        let mut play = Self {
            world: empty_world(seed, &line),
            max_pictures: dice.pick(&[0, 40, 600]),
            dice,
            unloaded: Vec::new(),
            flames: Vec::new(),
            places: vec![Pos::new(0, 0, 0)],
            expected: Stock::new(),
            seed,
            line,
            config: Vec::new(),
            saved: Blocks::default(),
            folder: TempDir::new().unwrap(),
        };
        land::generate(&mut play.world, &mut play.dice);
        play.saved = play.world.blocks().clone();
        play.roll_config();
        play.start_engine(drop);
        play.expected = play.stock();
        play
    }

    pub fn audit(&self) -> RefMut<'_, Audit> {
        RefMut::map(self.line.borrow_mut(), |line| &mut line.audit)
    }

    pub fn round(&mut self) {
        // What is warm may still burn.
        let is_calm = self.world.engine().level(Default::default()).is_none_or(|level| level.damage.warm_count() == 0);
        self.audit().is_calm = is_calm;
        self.pass(30, 150, Self::do_something_harmless);
        self.load_all();
        self.rest();
        self.audit().is_calm = false;

        self.roll_pace();
        self.pass(100, 600, Self::do_something);
        self.load_all();
        self.put_flames_out();
        self.world.send(ControlEvent::Resume { request: REQUEST });
        self.world.send(ControlEvent::Trial { request: REQUEST, is_on: false });
        self.rest();
        self.take_stock();
    }

    fn pass(&mut self, least_ticks: i32, most_ticks: i32, deed: fn(&mut Self)) {
        let percent = self.dice.pick(&[3, 8, 20]);
        for _ in 0..self.dice.between(least_ticks, most_ticks) {
            while self.dice.chance(percent) {
                deed(self);
            }
            self.world.tick();
        }
    }

    fn load_all(&mut self) {
        self.unloaded.drain(..).for_each(|chunk| self.world.load_chunk(chunk));
    }

    fn rest(&mut self) {
        let is_at_rest = (0..MAX_REST_TICKS).any(|_| {
            self.world.tick();
            let line = self.line.borrow();
            self.world.is_idle() && line.unsent.is_empty() && line.backlog.is_empty()
        });
        assert!(is_at_rest, "it does not come to rest: {:?}", self.world.engine().census());
    }

    /// Only solids: a block that lands crushes what else is in its cell.
    fn stock(&self) -> Stock {
        let mut counts = vec![0; TABLE.state_count()];
        let sections = LAND.sections().filter_map(|at| self.world.blocks().section(at));
        let states = sections.flat_map(|cells| cells.iter()).chain(self.world.items.iter().copied());
        states.for_each(|state| counts[state.0 as usize] += 1);
        let mut stock = self.audit().destroyed.clone();
        (0..).zip(counts).for_each(|(id, count)| *stock.entry(kind(StateId(id))).or_default() += count);
        stock.retain(|&name, _| self.is_solid(small::state(name)));
        stock
    }

    pub fn is_solid(&self, state: StateId) -> bool {
        self.world.materials().traits(state).is_solid()
    }

    fn take_stock(&mut self) {
        self.audit().assert_nothing_is_held();
        assert_eq!((self.world.kept_count(), self.audit().picture_count()), (0, 0), "blocks and pictures left over");
        assert_eq!(self.stock(), self.expected, "the blocks that there are, against those that there must be");
        let mirror = &self.world.level().world;
        for (at, cells) in LAND.sections().filter_map(|at| Some((at, mirror.section(at)?))) {
            let (real, has_built) = (self.world.blocks().section(at), mirror.has_built(at));
            for (index, state) in cells.iter().enumerate() {
                let (pos, real) = (at.cell(index), real.map_or(StateId::AIR, |cells| cells.get(index)));
                assert!(state == real, "the mirror has {} at {pos}, and the world {}", kind(state), kind(real));
                assert!(!has_built || self.is_solid(real) || !mirror.is_built(pos), "the mirror has {pos} as built");
            }
        }
        self.world.removals.clear();
        self.world.landings.clear();
    }

    pub fn roll_pace(&mut self) {
        self.line.borrow_mut().pace = Pace {
            actions_per_tick: self.dice.pick(&[usize::MAX, 300, 40, 8]),
            lag_percent: self.dice.pick(&[0, 0, 20, 70]),
            skip_percent: self.dice.pick(&[0, 0, 25]),
        };
    }

    fn roll_config(&mut self) {
        let model = self.dice.pick(&["classic", "elastic"]);
        self.audit().count(model);
        let dice = &mut self.dice;
        let config = json!({
            "structures": {
                "model": model,
                "popOff": dice.chance(50),
                "warningTicks": dice.pick(&[0, 5, 20]),
                "maxBlocks": dice.pick(&[400, 250_000, 250_000]),
            },
            "caveIns": { "warningSeconds": dice.pick(&[0.0, 0.5, 3.0]), "maxBlockUpdates": dice.pick(&[5, 50, 5000]) },
            "falling": {
                "ending": dice.pick(&["rubble", "rubble", "rubble", "rubble", "drops", "vanish"]),
                "maxPieces": dice.pick(&[0, 3, 96]),
                "lifetimeSeconds": dice.pick(&[1, 20, 20]),
            },
            "tornado": { "warningSeconds": 1, "dropItems": dice.chance(50), "maxDebris": dice.pick(&[10, 2000]) },
            "limits": {
                "workPerTick": dice.pick(&[10_000, 60_000, 400_000, 3_000_000]),
                "overloadsPerTick": dice.pick(&[1, 50, 1000]),
                "maxPictures": self.max_pictures,
            },
        });
        self.config = config.to_string().into();
    }

    pub fn reload(&mut self) {
        self.roll_config();
        self.world.send(ServerEvent::Configure { request: REQUEST, file: self.config.clone() });
    }

    /// Runs ticks with no delay anywhere, as a server does when it saves or stops.
    fn promptly<T>(&mut self, work: impl FnOnce(&mut Sandbox<Link>) -> T) -> T {
        let pace = std::mem::replace(&mut self.line.borrow_mut().pace, Pace::PROMPT);
        let result = work(&mut self.world);
        self.line.borrow_mut().pace = pace;
        result
    }

    pub fn save(&mut self) {
        self.audit().count("save");
        self.saved = self.world.blocks().clone();
        self.world.send(ServerEvent::Saved {});
        self.world.tick();
    }

    pub fn restart(&mut self) {
        self.audit().count("restart");
        assert!(self.promptly(|world| world.stop(MAX_STOP_TICKS)), "it does not land everything for a stop");
        self.audit().assert_nothing_is_held();
        assert_eq!(self.stock(), self.expected, "the blocks after a stop, against those that there must be");
        self.saved = self.world.blocks().clone();
        self.start_engine(Session::close);
    }

    /// What is in the air is lost. The game has saved its blocks since Corbel last did, or goes back to its last save.
    pub fn kill(&mut self) {
        self.audit().count("kill");
        if self.dice.chance(50) {
            self.world = empty_world(self.seed, &self.line);
            for chunk in land::chunks() {
                let sections = LAND.sections().filter(|at| at.chunk() == chunk);
                let column = sections.filter_map(|at| Some((at.y, Arc::new(self.saved.section(at)?.clone()))));
                self.world.add_chunk(chunk, column.collect());
            }
            self.unloaded.clear();
        }
        self.start_engine(drop);
        self.expected = self.stock();
        self.world.tick();
    }

    fn start_engine(&mut self, end: impl FnOnce(Session)) {
        self.world.reboot(|link| {
            end(std::mem::take(&mut link.session));
            link.session = small::session_in(self.folder.path());
        });
        let mut line = self.line.borrow_mut();
        line.unsent = small::greeting(&self.config);
        line.backlog.clear();
        line.audit.start_engine(self.world.blocks().clone());
    }
}

fn empty_world(seed: u64, line: &Rc<RefCell<Line>>) -> Sandbox<Link> {
    let materials = Arc::new(Materials::new(TABLE.clone(), &Config::default()));
    Sandbox::on(Link { session: Session::default(), line: line.clone() }, materials, land::dimension(seed))
}
