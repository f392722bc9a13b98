//! The engine against the rules as the manual states them, worked out the slow way on every cell.

use std::sync::LazyLock;

use corbel_engine::blocks::StateId;
use corbel_engine::config::terrain::Trigger;
use corbel_engine::materials::{Classes, Materials, Role, Traits};
use corbel_engine::sandbox::Dimension;
use proptest::prelude::*;

use super::*;
use crate::support::{TABLE, seeded};

const SIDE: i32 = 18;
const HEIGHT: i32 = 8;
const SIDEWAYS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

fn rule(is_strict: bool) -> Config {
    config(|rule| {
        (rule.strict, rule.warning_seconds) = (is_strict, 0.0);
        // The plain rule knows no rubble, so only the dig is judged.
        (rule.disruption, rule.neighbor_disruption) = (Vec::new(), vec![Trigger::Break]);
    })
}

static MATERIALS: LazyLock<[Arc<Materials>; 2]> =
    LazyLock::new(|| [false, true].map(|is_strict| Arc::new(Materials::new(TABLE.clone(), &rule(is_strict)))));

fn all() -> Bounds {
    cuboid([0, 0, 0], [SIDE - 1, HEIGHT - 1, SIDE - 1])
}

#[derive(Clone)]
struct Plain {
    cells: Vec<Traits>,
    air: Traits,
    is_strict: bool,
}

impl Plain {
    fn index(pos: Pos) -> Option<usize> {
        let is_inside = (0..SIDE).contains(&pos.x) && (0..HEIGHT).contains(&pos.y) && (0..SIDE).contains(&pos.z);
        is_inside.then(|| ((pos.y * SIDE + pos.x) * SIDE + pos.z) as usize)
    }

    fn at(&self, pos: Pos) -> Traits {
        Self::index(pos).map_or(self.air, |index| self.cells[index])
    }

    fn is(&self, pos: Pos, class: Classes) -> bool {
        self.at(pos).is_solid() && self.at(pos).classes.has(class)
    }

    fn without(&self, cells: &BTreeSet<Pos>) -> Plain {
        let mut rest = self.clone();
        cells.iter().for_each(|&pos| rest.cells[Self::index(pos).unwrap()] = self.air);
        rest
    }

    fn column(&self, pos: Pos, dy: i32) -> bool {
        let mut case = Bounds::between(pos.offset(-1, 0, -1), pos.offset(1, dy, 1)).cells();
        self.is(pos, Classes::VIABLE)
            && (self.is(pos, Classes::FLOATING)
                || case.all(|cell| self.is(cell, Classes::VIABLE))
                || self.column(pos.offset(0, dy, 0), dy))
    }

    fn is_pillar(&self, pos: Pos) -> bool {
        self.column(pos, -1)
            || [pos, pos.above()].iter().any(|&hook| self.is(hook, Classes::HANGING) && self.column(hook, 1))
    }

    fn is_held(&self, pos: Pos) -> bool {
        let directions: Vec<&[[i32; 2]]> = if self.is_strict { SIDEWAYS.chunks(1).collect() } else { vec![&SIDEWAYS] };
        directions.into_iter().any(|directions| {
            // Where a path can be after so many steps, with the greatest reach that it can have met.
            let (mut ends, mut step) = (BTreeMap::from([(pos, self.at(pos).reach)]), 0);
            while !ends.is_empty() && !ends.keys().any(|&end| self.is_pillar(end)) {
                step += 1;
                for (from, goal) in std::mem::take(&mut ends).into_iter().filter(|&(_, goal)| step <= goal) {
                    for to in directions
                        .iter()
                        .map(|&[dx, dz]| from.offset(dx, 0, dz))
                        .filter(|&to| self.is(to, Classes::VIABLE))
                    {
                        let best = ends.entry(to).or_default();
                        *best = goal.max(self.at(to).reach).max(*best);
                    }
                }
            }
            !ends.is_empty()
        })
    }

    fn is_afloat(&self, pos: Pos) -> bool {
        self.is(pos, Classes::BUOYANT) && self.at(pos.below()).role == Role::Liquid
    }

    fn fails(&self, pos: Pos) -> bool {
        self.is(pos, Classes::VIABLE) && !self.at(pos.below()).is_solid() && !self.is_afloat(pos) && !self.is_held(pos)
    }

    fn is_really_supported(&self, pos: Pos) -> bool {
        !self.is(pos, Classes::VIABLE)
            || self.is_afloat(pos)
            || self.is_held(pos)
            || (self.at(pos.below()).is_solid() && self.is_really_supported(pos.below()))
    }

    fn bodies(&self, cells: impl IntoIterator<Item = Pos>) -> Vec<Vec<Pos>> {
        let mut left: BTreeSet<Pos> = cells.into_iter().filter(|&pos| self.at(pos).is_solid()).collect();
        std::iter::from_fn(|| {
            let (mut body, mut next) = (vec![left.pop_first()?], 0);
            while let Some(&pos) = body.get(next) {
                body.extend(pos.around().filter(|near| left.remove(near)));
                next += 1;
            }
            Some(body)
        })
        .collect()
    }

    fn is_attached(&self, body: &[Pos]) -> bool {
        body.iter().any(|&pos| self.is(pos, Classes::FLOATING) || self.is_afloat(pos))
    }

    fn cut_off(&self, after: &Plain) -> BTreeSet<Pos> {
        let mut loose = BTreeSet::new();
        for body in self.bodies(all().cells()).into_iter().filter(|_| !self.is_strict) {
            let pieces = after.bodies(body.iter().copied());
            let size: usize = pieces.iter().map(Vec::len).sum();
            let falls =
                |piece: &Vec<Pos>| !after.is_attached(piece) && (self.is_attached(&body) || 2 * piece.len() < size);
            loose.extend(pieces.into_iter().filter(falls).flatten());
        }
        loose
    }

    fn falls(&self, dug: &BTreeSet<Pos>) -> BTreeSet<Pos> {
        let mut gone = dug.clone();
        gone.extend(self.cut_off(&self.without(dug)));
        let before_cave_in = self.without(&gone);
        loop {
            let now = self.without(&gone);
            let is_affected = |pos: Pos| match self.is_strict {
                true => pos.around().any(|near| gone.contains(&near)) || !self.fails(pos),
                false => self.is_really_supported(pos),
            };
            let failing: Vec<Pos> = all().cells().filter(|&pos| now.fails(pos) && is_affected(pos)).collect();
            if failing.is_empty() {
                gone.extend(before_cave_in.cut_off(&now));
                return &gone - dug;
            }
            gone.extend(failing);
        }
    }
}

fn boxes(size: [i32; 3]) -> impl Strategy<Value = Bounds> {
    ([0..SIDE, 1..HEIGHT, 0..SIDE], size.map(|most| 0..most)).prop_map(|([x, y, z], [dx, dy, dz])| {
        cuboid([x, y, z], [(x + dx).min(SIDE - 1), (y + dy).min(HEIGHT - 1), (z + dz).min(SIDE - 1)])
    })
}

/// Slabs and posts of every class over a floor of bedrock, so that much of it barely stands and some not at all.
fn land() -> impl Strategy<Value = Vec<(Bounds, &'static str)>> {
    let slab = prop::sample::select(vec!["stone", "stone", "dirt", "dirt", "oak_planks", "netherrack", "air", "ice"]);
    let odd =
        prop::sample::select(vec!["iron_block", "glowstone", "tnt", "water", "oak_fence", "obsidian", "air", "air"]);
    let post = boxes([2, 6, 2]).prop_map(|post| (Bounds { min: Pos { y: 1, ..post.min }, ..post }, "stone"));
    prop::collection::vec(prop_oneof![(boxes([14, 2, 14]), slab), (boxes([2, 3, 2]), odd), post], 6..24)
}

/// Single blocks that mostly touch by edges and corners, so that nearly every dig parts something.
fn tangle() -> impl Strategy<Value = Vec<(Bounds, &'static str)>> {
    let block = prop_oneof![20 => Just("stone"), 6 => Just("netherrack"), 2 => Just("ice"), 3 => Just("water"), 1 => Just("obsidian")];
    let cell = [5..10, 1..HEIGHT, 5..10].prop_map(|at| cuboid(at, at));
    prop::collection::vec((cell, block), 10..70)
}

/// Boxes at the corners of some of the land's.
fn digs(size: [i32; 3]) -> impl Strategy<Value = Vec<(prop::sample::Index, [i32; 3])>> {
    prop::collection::vec((any::<prop::sample::Index>(), size.map(|most| 0..most)), 1..6)
}

fn assert_plain(
    land: &[(Bounds, &str)],
    digs: &[(prop::sample::Index, [i32; 3])],
    is_strict: bool,
    work_per_tick: u64,
) {
    let (mut config, materials) = (rule(is_strict), MATERIALS[usize::from(is_strict)].clone());
    config.limits.work_per_tick = work_per_tick;
    let mut world = Sandbox::new(materials.clone(), config, Dimension::default());
    world.load(all().grown(16));
    generate(&mut world, [0, 0, 0], [SIDE - 1, 0, SIDE - 1], "bedrock");
    land.iter().for_each(|&(bounds, block)| world.generate(bounds, state(block)));
    let traits = all().cells().map(|pos| materials.traits(world.state(pos))).collect();
    let plain = Plain { cells: traits, air: materials.traits(StateId::AIR), is_strict };
    let corners = digs.iter().map(|(index, size)| (index.get(land).0.min, Pos::from(*size)));
    let dug = corners.flat_map(|(corner, size)| Bounds::between(corner, corner + size).cells());
    let dug: BTreeSet<Pos> = dug.filter(|&pos| plain.at(pos).is_solid()).collect();
    let expected = plain.falls(&dug);

    let Prediction { cut_loose, caving_in } = prediction(&world, &Vec::from_iter(dug.iter().copied()));
    assert_eq!(BTreeSet::from_iter([cut_loose, caving_in].concat()), expected);

    dug.iter().for_each(|&pos| world.dig(pos));
    settle(&mut world);
    let caved_in = world.removals.iter().filter(|removal| removal.cause == Cause::CaveIn).map(|removal| removal.pos);
    assert_eq!(BTreeSet::from_iter(caved_in), expected);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_engine_drops_what_the_plain_rule_does_under_any_budget(
        land in land(),
        digs in digs([3, 2, 3]),
        is_strict in prop::bool::weighted(0.3),
        work_per_tick in prop::sample::select(vec![40, 3_000_000]),
    ) {
        assert_plain(&land, &digs, is_strict, work_per_tick);
    }

    #[test]
    fn the_engine_cuts_off_what_the_plain_rule_does_in_any_tangle(land in tangle(), digs in digs([1, 2, 2])) {
        assert_plain(&land, &digs, false, 3_000_000);
    }
}
