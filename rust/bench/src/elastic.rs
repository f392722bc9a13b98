//! The elastic model: cold solves beside a sparse Cholesky solve, single edits, growth, threads and bandwidth.

#[path = "../../engine/tests/it/elastic/system.rs"]
mod system;

use std::collections::BTreeMap;

use anyhow::{Context as _, ensure};
use corbel_engine::config::Config;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::elastic::{Elastic, Options, Stiffness};
use corbel_engine::load::{LoadModel, Member};
use rayon::prelude::*;

use self::system::System;
use crate::classic::growth;
use crate::harness::{Bench, Timing, hash, note, time_ms};
use crate::heap;
use crate::inputs::{Blueprint, CATHEDRAL, solve, state_hash};

const BUILDS: [(&str, &str); 3] =
    [("mansion", "mansion.litematic"), ("stone-cathedral", "stone-cathedral.nbt"), ("gothic-cathedral", CATHEDRAL)];
const EDIT_COUNT: usize = 200;
/// Three lists of this many numbers are far larger than any cache.
const TRIAD_LENGTH: usize = 1 << 24;

pub fn run(bench: &mut Bench) {
    for (name, file) in BUILDS {
        bench.case(&format!("elastic/cold/{name}"), || beside_cholesky(&Blueprint::of_build(file)?));
        bench.case(&format!("elastic/edit/{name}"), || edits(&Blueprint::of_build(file)?));
    }
    bench.case("elastic/threads/gothic-cathedral", || threads(&Blueprint::of_build(CATHEDRAL)?));
    bench.case("elastic/bandwidth/gothic-cathedral", || beside_memory(&Blueprint::of_build(CATHEDRAL)?));
    bench.case("elastic/bandwidth/tower-1m", || beside_memory(&Blueprint::of_scene("tower-1m-solve")?));
    for name in ["building", "tower"] {
        bench.case(&format!("elastic/growth/{name}"), || growth(name, scene));
    }
}

fn filled(blueprint: &Blueprint, options: Options) -> Elastic {
    blueprint.fill(Elastic::new(blueprint.materials.clone(), options))
}

fn solved(blueprint: &Blueprint, options: Options) -> Elastic {
    let mut model = filled(blueprint, options);
    solve(&mut model);
    model
}

fn cold(blueprint: &Blueprint, options: Options) -> anyhow::Result<Timing> {
    Timing::repeat(|| filled(blueprint, options), |model| _ = solve(model), |model| state_hash(model))
}

/// Fails unless every ratio is within the promised tolerance.
fn check(model: &Elastic, exact: impl Fn(Pos) -> f64, what: &str) -> anyhow::Result<()> {
    let errors = model.stresses_above(-1.0).into_iter().map(|s| (s.ratio - exact(s.pos)).abs() / exact(s.pos).max(1.0));
    let worst = errors.fold(0.0, f64::max);
    note(format_args!("every ratio within {worst:.4} of {what}"));
    ensure!(worst <= 0.01, "that is outside the tolerance");
    Ok(())
}

/// Ours is timed from blocks to ratios. The Cholesky solve is given its matrix, and is timed from there to the motions.
fn beside_cholesky(blueprint: &Blueprint) -> anyhow::Result<()> {
    let ours = cold(blueprint, Options::SCENE)?.print("solve");
    cold(blueprint, Options::default())?.print("solve, and check for buckling");
    let model = solved(blueprint, Options::SCENE);
    let members = blueprint.members.iter().copied().filter(|member| model.member(member.0).is_some()).collect();
    let system = System::new(&blueprint.materials, &members, &BTreeMap::new());
    let matrix =
        corbel_cholesky::Matrix::new(system.loads.len(), &system.entries()).context("faer refused the matrix")?;
    let mut motions = None;
    let theirs =
        Timing::repeat(|| (), |()| motions = matrix.solve(&system.loads), |()| 0)?.print("faer's sparse Cholesky");
    note(format_args!(
        "{:.1} times as fast, on {} blocks",
        theirs.median_ms() / ours.median_ms(),
        model.member_count()
    ));
    let exact = system.ratios(&motions.context("faer could not factor the matrix")?);
    check(&model, |pos| exact[&pos], "the Cholesky solve's")
}

/// Breaks and placements in turn, at random and never undone. Each is timed up to its verdict, with buckling on.
fn edits(blueprint: &Blueprint) -> anyhow::Result<()> {
    let (peak, mut times_ms, mut costs) = (heap::watch(), Vec::new(), Vec::new());
    let mut model = solved(blueprint, Options::default());
    for roll in (0..).map(|i| hash([i]) as usize) {
        let (pos, member) = blueprint.members[roll % blueprint.members.len()];
        let beside = pos.step(Face::ALL[(roll >> 24) % 6]);
        let is_break = times_ms.len() % 2 == 0;
        if model.member(pos).is_none() || !is_break && (model.member(beside).is_some() || !member.ground.is_empty()) {
            continue;
        }
        let (cell, member) =
            if is_break { (pos, None) } else { (beside, Some(Member { ground: Faces::NONE, ..member })) };
        let edit = || {
            model.set(cell, member);
            costs.push(solve(&mut model));
            model.failing()
        };
        times_ms.push(time_ms(edit).0);
        if times_ms.len() == EDIT_COUNT {
            break;
        }
    }
    let timing = Timing::new(times_ms, peak(), state_hash(&model)).print("one block broken or placed");
    let [most, nearly_all] = [0.9, 0.99].map(|share| timing.quantile_ms(share));
    note(format_args!("90% within {most:.1} ms, 99% within {nearly_all:.1} ms"));
    let config = Config::default();
    let warning_units = config.limits.work_per_tick * u64::from(config.structures.warning_ticks);
    let timely_count = costs.iter().filter(|&&units| units <= warning_units).count();
    note(format_args!("{timely_count} of {EDIT_COUNT} verdicts fit the work that the warning's ticks allow"));
    let members = model.positions().into_iter().filter_map(|pos| Some((pos, model.member(pos)?))).collect();
    let fresh = solved(&Blueprint { materials: blueprint.materials.clone(), members }, Options::default());
    check(&model, |pos| fresh.stress(pos).map_or(0.0, |stress| stress.ratio), "a cold solve's at the end")
}

fn threads(blueprint: &Blueprint) -> anyhow::Result<()> {
    let on = |count, options| {
        rayon::ThreadPoolBuilder::new().num_threads(count).build()?.install(|| cold(blueprint, options))
    };
    let portable = on(1, Options { wide_vectors: false, ..Options::SCENE })?.print("one thread, portable code");
    let (one, two) = (on(1, Options::SCENE)?.print("one thread"), on(2, Options::SCENE)?.print("two threads"));
    note(format_args!("two threads are {:.2} times as fast as one", one.median_ms() / two.median_ms()));
    ensure!(one.hash == two.hash && one.hash == portable.hash, "the bits differ");
    Ok(())
}

fn scene(name: &str) -> anyhow::Result<Timing> {
    let blueprint = Blueprint::of_scene(name)?;
    let (timing, count) = (cold(&blueprint, Options::SCENE)?.print(name), blueprint.members.len());
    note(format_args!("{count} blocks, {} bytes each at the peak", timing.peak_bytes / count));
    Ok(timing)
}

/// The product of the stiffness matrix and a vector, beside STREAM's triad on the same threads.
fn beside_memory(blueprint: &Blueprint) -> anyhow::Result<()> {
    let [mut sums, terms, scaled] = [1.0, 2.0, 3.0].map(|value: f64| vec![value; TRIAD_LENGTH]);
    let triad = |(): &mut ()| {
        sums.par_iter_mut().zip(&terms).zip(&scaled).for_each(|((sum, term), scaled)| *sum = term + 3.0 * scaled);
        std::hint::black_box(&sums);
    };
    let limit = gigabytes_a_second(3 * size_of_val(&terms[..]), &Timing::repeat(|| (), triad, |()| 0)?.print("triad"));

    let mut stiffness = Stiffness::of(&solved(blueprint, Options::SCENE)).context("nothing stands")?;
    // From inside the pool, as in a solve.
    let timing = rayon::scope(|_| Timing::repeat(|| (), |()| stiffness.multiply(), |()| 0))?.print("product");
    let [moved, plain] = [stiffness.moved_bytes(), stiffness.plain_bytes()].map(|b| gigabytes_a_second(b, &timing));
    note(format_args!(
        "memory gives {limit:.1} GB/s, {:.2} times the {moved:.1} that the product moves",
        limit / moved
    ));
    note(format_args!("a matrix that shared no springs would need {plain:.0} GB/s to keep up"));
    Ok(())
}

fn gigabytes_a_second(bytes: usize, timing: &Timing) -> f64 {
    bytes as f64 / timing.median_ms() / 1e6
}
