//! Makes a run from files, which are told apart by what is in them.

use std::path::Path;

use corbel_engine::load::settle::ModelKind;
use corbel_engine::scene::Scene;
use corbel_formats::{Build, Kind, Settings, read_head};

use super::clock::Elapsed;
use super::recorder::Recorder;
use super::watch::Watch;
use super::{Clock, DEFAULT_THRESHOLDS, Error, Recording, Rig, Run, State, Structure, Threshold};
use crate::part::{PartFile, Timing};

const HEAD_BYTES: usize = 1024;

/// How a structure is set up.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub settings: Settings,
    /// In place of the one in the settings.
    pub model: Option<ModelKind>,
    /// The layer of a schematic that rests on the ground. Without it, that is inferred.
    pub ground_y: Option<i32>,
    /// Gives the structure the anchors and reinforcement that it needs to stand, as `/corbel adopt` does.
    pub adopt: bool,
}

pub(super) fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Error> {
    read_head(path, max_bytes).map_err(|error| Error::new(format!("cannot be read: {error}")))
}

enum Content {
    Parts,
    Scene,
    Schematic,
}

fn recognise(path: &Path) -> Result<Content, Error> {
    if path.is_dir() {
        return Err(Error::new("is a folder, and a run takes a part file, a scene or a schematic"));
    }
    let head = read_file(path, HEAD_BYTES)?;
    let text = corbel_engine::text::decode(&head);
    // Plain NBT begins with a compound's tag and a short name, which would pass for a blank line in UTF-16.
    let is_binary = head.starts_with(b"\n\0") || text.chars().any(|c| c.is_ascii_control() && !c.is_whitespace());
    if is_binary && corbel_formats::recognise(path).is_ok_and(|kind| kind == Kind::World) {
        return Err(Error::new("is a region file, and a run takes a scene or a schematic"));
    }
    Ok(match text.trim_start().starts_with('{') {
        true if text.contains(&format!("{:?}", Recording::FORMAT)) => {
            return Err(Error::new("is the recording of a run, which can be compared with another but not run"));
        }
        true => Content::Scene,
        false if is_binary => Content::Schematic,
        false => Content::Parts,
    })
}

fn read_parts(path: &Path) -> Result<PartFile, Error> {
    PartFile::parse(&read_file(path, PartFile::MAX_BYTES)?).map_err(Error::new)
}

fn read_scene(path: &Path, options: &Options) -> Result<Structure, Error> {
    Structure::of_scene(&Scene::parse(&read_file(path, Scene::MAX_FILE_BYTES)?).map_err(Error::new)?, options)
}

impl Run {
    /// Takes at most one part file, and one scene or schematic. It opens nothing but these.
    pub fn load(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self, Error> {
        let (mut parts, mut structure) = (None, None);
        for path in paths.iter().map(AsRef::as_ref) {
            let in_file = |fault: Error| fault.in_file(path);
            match recognise(path).map_err(in_file)? {
                Content::Parts if parts.is_none() => parts = Some((path, read_parts(path).map_err(in_file)?)),
                Content::Scene if structure.is_none() => structure = Some(read_scene(path, options).map_err(in_file)?),
                Content::Schematic if structure.is_none() => {
                    let build = Build::read(path).map_err(Error::new)?;
                    structure = Some(Structure::of_build(build, options).map_err(in_file)?);
                }
                _ => return Err(in_file(Error::misuse("a run takes one part file, and one scene or schematic"))),
            }
        }
        if structure.is_none() && (options.adopt || options.model.is_some() || options.ground_y.is_some()) {
            return Err(Error::misuse(
                "a load model, a ground and adoption are for a structure, and this run has none",
            ));
        }
        let names = paths.iter().filter_map(|path| path.as_ref().file_name()).map(|name| name.to_string_lossy());
        let name = names.collect::<Vec<_>>().join(" + ");
        match parts {
            Some((path, file)) => Self::new(name, &file, structure).map_err(|fault| fault.in_file(path)),
            None => Self::new(name, &PartFile::default(), structure),
        }
    }

    /// The name is for the recording.
    pub fn new(name: impl Into<String>, file: &PartFile, structure: Option<Structure>) -> Result<Self, Error> {
        let Timing { step_s, time_scale, sample_s, duration_s } = file.timing;
        let mut run = Self {
            name: name.into(),
            state: State::Ready,
            clock: Clock { step_s, time_scale },
            duration_s: (duration_s > 0.0).then_some(duration_s),
            rig: Rig::new(&file.parts, structure)?,
            watch: Watch::default(),
            recorder: Recorder::new(sample_s),
            simulated: Elapsed::default(),
            wall: Elapsed::default(),
            owed_s: 0.0,
        };
        run.set_clock(run.clock)?;
        run.set_monitor(file.pace)?;
        for (value, below, above) in DEFAULT_THRESHOLDS.into_iter().filter(|_| !file.drops_default_thresholds) {
            run.watch.monitor.watch(Threshold { value: value.into(), above, below });
        }
        let at = |line: usize| move |fault: Error| Error::new(format!("line {line}: {fault}"));
        for value in &file.values {
            run.set(&value.item.0, value.item.1).map_err(at(value.line))?;
        }
        for threshold in &file.thresholds {
            run.watch(threshold.item.clone()).map_err(at(threshold.line))?;
        }
        Ok(run)
    }
}
