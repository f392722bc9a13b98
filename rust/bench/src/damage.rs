//! The whole engine under a great fire, and under a crowd.

use anyhow::{Context as _, ensure};
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::damage::{DamageAction, DamageEvent, Sky, Walker};
use corbel_engine::grid::{Face, Pos};
use corbel_engine::protocol::Action;

use crate::harness::{Bench, note, time_ms};
use crate::worlds::{Plot, bare, block, cuboid, time_tick_ms};

const WALKER_COUNT: usize = 200;
const ROUND_TICKS: usize = 10;

pub fn run(bench: &mut Bench) {
    bench.case("damage/fire", fire);
    bench.case("damage/crowd-on-the-mansion", || crowd(true));
    bench.case("damage/crowd-on-natural-ground", || crowd(false));
}

fn report(times_ms: &[f64]) {
    let (mean, most) =
        (times_ms.iter().sum::<f64>() / times_ms.len() as f64, times_ms.iter().copied().fold(0.0, f64::max));
    note(format_args!("{mean:.3} ms a tick on average over {} ticks, and at most {most:.1}", times_ms.len()));
}

/// A floor of 100 × 100 logs with a flame on each, from its lighting until the first is burnt through.
fn fire() -> anyhow::Result<()> {
    let (log, flame) = (block("oak_log"), block("fire"));
    let mut world = bare(Config::default(), cuboid([-16, -16, -16], [115, -1, 115]));
    let floor = cuboid([0, 0, 0], [99, 0, 99]);
    floor.cells().for_each(|pos| world.place(pos, log));
    world.settle(5_000).context("the floor did not come to rest")?;
    floor.cells().for_each(|pos| world.set(pos.above(), flame, Cause::Other, ActorId::NOBODY));
    let (mut times_ms, mut warm_count) = (Vec::new(), 0);
    while world.removals.is_empty() && times_ms.len() < 1200 {
        warm_count = warm_count.max(world.level().damage.warm_count());
        times_ms.push(time_tick_ms(&mut world));
    }
    report(&times_ms);
    ensure!(warm_count == 10_000, "{warm_count} blocks were warm");
    Ok(())
}

/// Players who wander about the mansion's floors, a block in each round. Unless it is adopted, it is natural ground.
fn crowd(is_adopted: bool) -> anyhow::Result<()> {
    let mut config = Config::default();
    // Or the crowd would weigh nothing.
    config.damage.live_loads.break_adopted = true;
    let mut plot = Plot::new("mansion.litematic", config, 16)?;
    if is_adopted {
        plot.adopt()?;
    }
    let Plot { mut world, build, standing } = plot;
    world.settle(5_000).context("the world did not come to rest")?;

    let materials = world.materials().clone();
    let is_floor =
        |pos: Pos| materials.traits(build.state_at(pos)).is_solid() && build.state_at(pos.above()) == StateId::AIR;
    let floors: Vec<Pos> = standing.members.iter().map(|&(pos, _)| pos).filter(|&pos| is_floor(pos)).collect();
    let mut places: Vec<Pos> = (0..WALKER_COUNT).map(|i| floors[i * floors.len() / WALKER_COUNT]).collect();
    let (mut times_ms, mut asked_count, mut dice) = (Vec::new(), 0, 1_u64);
    for tick in 0..1200 {
        if tick % ROUND_TICKS == 0 {
            for place in &mut places {
                dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                *place = Some(place.step(Face::HORIZONTAL[(dice >> 62) as usize]))
                    .filter(|&pos| is_floor(pos))
                    .unwrap_or(*place);
            }
            world.send(DamageEvent::Round { around: places.clone(), sky: Sky::Clear });
        }
        let is_question = |action: &Action| matches!(action, Action::Damage(DamageAction::WantWalkers { .. }));
        let (ms, is_asked) = time_ms(|| world.tick().iter().any(is_question));
        times_ms.push(ms);
        if is_asked {
            asked_count += 1;
            let walker = |(id, place): (i32, &Pos)| {
                let [x, y, z] = place.centre();
                Walker { id, feet: [x, y + 0.5, z], fall_speed_m_s: 0.0, width_m: 0.6, height_m: 1.8 }
            };
            world.send(DamageEvent::Walkers { walkers: (0..).zip(&places).map(walker).collect() });
        }
    }
    report(&times_ms);
    note(format_args!("the entities were asked for {asked_count} times, and {} blocks fell", world.removals.len()));
    Ok(())
}
