//! `corbel scene`: a small world from a JSON file, solved as built and then edited.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::load::settle::{ModelKind, ModelOptions};
use corbel_engine::load::{LoadModel, Member, Solve, Stress};
use corbel_engine::scene::Scene;
use corbel_formats::{read_head, vanilla};
use corbel_lab::timing::time_ms;
use serde::Serialize;

use crate::context::{Context, Outcome};
use crate::output::{self, BAD, BOLD, GOOD, counted, plain, thousands};
use crate::picture::{Exhibit, Look, Mark, PictureArgs};
use crate::words;

/// Solve a scene file with a load model, make its edit, and say what falls
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel scene bridge.json --model classic
  corbel scene tower.json --time --json

Scenes run under the plain models: no debris, bending depth or buckling, whatever the settings say.")]
pub struct Args {
    /// The scene, as described in docs/scenes.md
    file: PathBuf,
    /// The load model: classic or elastic [default: that of the settings]
    #[arg(long)]
    model: Option<ModelKind>,
    /// Time the solve and the edit, and leave out the lists of blocks' stresses
    #[arg(long)]
    time: bool,
    #[command(flatten)]
    pictures: PictureArgs,
}

/// A cell, its load and its moment.
type StressRow = (i32, i32, i32, f64, f64);

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    model: ModelKind,
    blocks: usize,
    /// The greatest ratio as built.
    peak: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stress: Option<Vec<StressRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratios: Option<Vec<(i32, i32, i32, f64)>>,
    overloaded: Vec<Pos>,
    fallen: Vec<Pos>,
    #[serde(flatten)]
    blast: Option<BlastReport>,
    #[serde(flatten)]
    times: Option<Times>,
    #[serde(skip)]
    worst: Option<Stress>,
    #[serde(skip)]
    first_failure: Option<Stress>,
}

#[derive(Serialize)]
struct BlastReport {
    destroyed: Vec<Pos>,
    damaged: Vec<Pos>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Times {
    solve_ms: f64,
    edit_ms: f64,
    fallen_count: usize,
    round_count: usize,
    heap_bytes: usize,
}

/// A model that has been filled and solved as built.
struct AsBuilt {
    solve: Solve,
    floating: Vec<(Pos, Member)>,
    solve_ms: f64,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.pictures.check_paths(&args.file)?;
    let scene = read(&args.file).with_context(|| format!("cannot read the scene {}", args.file.display()))?;
    // Only a settings file needs the game's blocks, which take longer to unpack than most scenes do to solve.
    let config = context.settings.path().map(|_| context.settings.config(&vanilla::table())).transpose()?;
    let kind = args.model.unwrap_or(config.unwrap_or_default().structures.model);
    let mut report = Report { model: kind, blocks: scene.block_count(), ..Report::default() };
    let mut cells: Vec<Pos> = if args.time { Vec::new() } else { scene.members().map(|(pos, _)| pos).collect() };
    cells.sort_unstable();

    // A block that floats as built carries nothing, so its row holds zeros.
    let (mut model, built): (Box<dyn LoadModel>, AsBuilt) = if kind == ModelKind::Classic {
        let mut classic = Classic::new(scene.materials.clone(), ClassicOptions::default());
        let built = solve(&scene, &mut classic);
        let row = |&pos: &Pos| {
            let (load, moment) = classic.load_and_moment(pos).unwrap_or_default();
            (pos.x, pos.y, pos.z, as_recorded(load), as_recorded(moment))
        };
        report.stress = (!args.time).then(|| cells.iter().map(row).collect());
        (Box::new(classic), built)
    } else {
        let mut model = kind.build(scene.materials.clone(), ModelOptions::SCENE);
        let built = solve(&scene, &mut *model);
        (model, built)
    };
    // JSON has no infinity, which is the ratio of a block without strength.
    let ratio = |stress: Option<Stress>| stress.map_or(0.0, |stress| stress.ratio.min(f64::MAX));
    report.ratios = (!args.time).then(|| cells.iter().map(|&p| (p.x, p.y, p.z, ratio(model.stress(p)))).collect());
    report.worst = model.peak();
    report.peak = ratio(report.worst);
    let heap_bytes = model.heap_bytes();
    let exhibit = args.pictures.are_wanted().then(|| exhibit(&scene, &*model)).transpose()?;

    let (edit_ms, edit) = time_ms(|| scene.edit(&mut *model, &built.floating));
    let collapse = edit.collapse;
    report.overloaded = collapse.overloaded();
    report.fallen = collapse.fallen();
    report.first_failure = collapse.rounds.iter().find_map(|round| round.worst());
    report.blast = scene.blast.map(|_| BlastReport { destroyed: edit.destroyed, damaged: edit.damaged });
    report.times = args.time.then_some(Times {
        solve_ms: built.solve_ms,
        edit_ms,
        fallen_count: report.fallen.len(),
        round_count: collapse.rounds.len(),
        heap_bytes,
    });
    let name = if scene.name.is_empty() { plain(args.file.display()) } else { plain(&scene.name) };
    if let Some(mut exhibit) = exhibit {
        exhibit.title.clone_from(&name);
        show_outcome(&mut exhibit, &scene, &report);
        args.pictures.write(&exhibit)?;
    }
    context.report(&report, |out| describe(out, &name, &report))?;
    if built.solve == Solve::Done && collapse.is_converged {
        return Ok(Outcome::Done);
    }
    output::warn("a solve did not converge, so its ratios are rough and nothing was broken on them");
    Ok(Outcome::Partial)
}

/// Scene files record stresses to six decimals, so a row printed here can be compared with one there, or pasted in.
fn as_recorded(stress: f64) -> f64 {
    (stress * 1e6).round() / 1e6
}

fn read(path: &Path) -> anyhow::Result<Scene> {
    Ok(Scene::parse(&read_head(path, Scene::MAX_FILE_BYTES)?)?)
}

fn solve(scene: &Scene, model: &mut dyn LoadModel) -> AsBuilt {
    scene.fill(model);
    let (solve_ms, (solve, floating)) = time_ms(|| Scene::solve(model));
    AsBuilt { solve, floating, solve_ms }
}

/// The scene as built, with its loads and the ground beside it.
fn exhibit(scene: &Scene, model: &dyn LoadModel) -> anyhow::Result<Exhibit> {
    let mut exhibit = Exhibit::default();
    let looks: Vec<u32> = scene.material_names.iter().map(|name| exhibit.look(Look::cube(name))).collect();
    let ground = exhibit.look(Look::cube("stone"));
    Bounds::enclosing(scene.members().map(|(pos, _)| pos)).map(Exhibit::check_size).transpose()?;
    let mut beside = BTreeSet::new();
    for (pos, member) in scene.members() {
        let stress = model.stress(pos);
        exhibit
            .add(pos, looks[usize::from(member.material.0)])
            .loaded(stress)
            .marked(stress.is_none().then_some(Mark::Loose));
        if !member.ground.is_empty() {
            beside.extend(pos.around().filter(|&near| scene.is_ground(near)));
        }
    }
    for pos in beside {
        exhibit.add(pos, ground).marked(Mark::Ground);
    }
    for &(pos, material) in &scene.placements {
        exhibit.add(pos, looks[usize::from(material.0)]).marked(Mark::Prop);
    }
    Ok(exhibit)
}

fn show_outcome(exhibit: &mut Exhibit, scene: &Scene, report: &Report) {
    exhibit.caption = format!(
        "{} of {} down under the {} model",
        thousands(report.fallen.len()),
        counted(report.blocks, "block"),
        report.model
    );
    let removed: BTreeSet<&Pos> =
        scene.breaks.iter().chain(report.blast.iter().flat_map(|blast| &blast.destroyed)).collect();
    for block in &mut exhibit.blocks {
        if removed.contains(&block.pos) {
            block.marked(Mark::Removed).goes();
        } else if report.fallen.binary_search(&block.pos).is_ok() {
            block.goes();
        }
    }
}

fn describe(out: &mut impl Write, name: &str, report: &Report) -> fmt::Result {
    let load = |stress: Stress| {
        format!("{}, at {}% of its limit ({})", stress.pos, words::percent(stress.ratio), words::mode(stress.mode))
    };
    writeln!(out, "{BOLD}{name}{BOLD:#}: {} under the {} model", counted(report.blocks, "block"), report.model)?;
    if let Some(worst) = report.worst {
        writeln!(out, "Most loaded as built: {}", load(worst))?;
    }
    if let Some(BlastReport { destroyed, damaged }) = &report.blast {
        writeln!(
            out,
            "The blast destroys {} and cracks {}",
            counted(destroyed.len(), "block"),
            thousands(damaged.len())
        )?;
    }
    match (report.fallen.len(), report.overloaded.len()) {
        (0, _) => writeln!(out, "{GOOD}Nothing falls{GOOD:#}")?,
        (fallen, overloaded) => writeln!(
            out,
            "{BAD}{} down{BAD:#}: {} overloaded, {} cut loose",
            counted(fallen, "block"),
            thousands(overloaded),
            thousands(fallen - overloaded)
        )?,
    }
    if let Some(first) = report.first_failure {
        writeln!(out, "First to fail: {}", load(first))?;
    }
    if let Some(Times { solve_ms, edit_ms, round_count, heap_bytes, .. }) = report.times {
        let (rounds, bytes) = (counted(round_count, "round"), heap_bytes as f64 / report.blocks.max(1) as f64);
        writeln!(out, "Solve {solve_ms:.3} ms, edit {edit_ms:.3} ms in {rounds}, {bytes:.0} bytes a block")?;
    }
    Ok(())
}
