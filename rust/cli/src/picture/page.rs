//! The page of `--html`: the viewer, which is built from `viewer/`, with the exhibit packed into it.
//! `viewer/src/exhibit.js` unpacks it.

use std::io::Write;

use base64::Engine as _;
use corbel_engine::grid::{Bounds, Face, Pos};
use corbel_engine::hash::HashSet;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use glam::DVec3;
use serde_json::{Value, json};

use super::exhibit::{Block, Exhibit, Piece, Pose};
use super::isometric::View;
use crate::words;

const VIEWER: &str = include_str!("../../assets/viewer.html");
const PLACEHOLDER: &str = "PACKED_EXHIBIT";

/// Flights are kept less exactly, step by step, until the page is no larger than this.
const WANTED_BYTES: usize = 4_900_000;
const TOLERANCES_M: [f64; 3] = [0.04, 0.25, 1.5];
/// Past this many blocks, those that never see daylight are left out, and a slice shows them hollow.
const MAX_SOLID_COUNT: usize = 600_000;
const STEPS_PER_M: f64 = 32.0;
const STEPS_PER_ROTATION_UNIT: f64 = 2000.0;

pub fn write(exhibit: &Exhibit, view: View) -> anyhow::Result<String> {
    let mut blocks = worth_showing(exhibit);
    blocks.sort_by_key(|block| (block.piece, block.life.start, block.pos));
    let standing = blocks.iter().filter(|block| block.piece.is_none()).map(|block| block.pos);
    let bounds = Bounds::enclosing(standing).unwrap_or(Bounds::between(Pos::default(), Pos::default()));
    let mut data = describe(exhibit, &blocks, bounds, view);
    let mut packed = String::new();
    for tolerance_m in TOLERANCES_M {
        data["pieces"] = pieces(exhibit, &blocks, bounds.min, tolerance_m);
        let mut deflater = ZlibEncoder::new(Vec::new(), Compression::default());
        deflater.write_all(&serde_json::to_vec(&data)?)?;
        // Base64 has no character that means anything to HTML, so no name in a file can break out of the data.
        packed = base64::prelude::BASE64_STANDARD.encode(deflater.finish()?);
        if VIEWER.len() + packed.len() <= WANTED_BYTES || exhibit.pieces.is_empty() {
            break;
        }
    }
    Ok(VIEWER.replacen(PLACEHOLDER, &packed, 1))
}

fn worth_showing(exhibit: &Exhibit) -> Vec<&Block> {
    if exhibit.blocks.len() <= MAX_SOLID_COUNT {
        return exhibit.blocks.iter().collect();
    }
    let is_fixed = |block: &&Block| block.life == (0..Block::FOREVER) && exhibit.looks[block.look as usize].is_cube();
    let fixed: HashSet<Pos> = exhibit.blocks.iter().filter(is_fixed).map(|block| block.pos).collect();
    let is_buried =
        |block: &&Block| is_fixed(block) && Face::ALL.iter().all(|&face| fixed.contains(&block.pos.step(face)));
    exhibit.blocks.iter().filter(|block| !is_buried(block)).collect()
}

/// Each number as its difference from the one before, which mostly repeats and so packs well.
fn deltas(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    numbers.scan(0, |last, number| Some(number - std::mem::replace(last, number))).collect()
}

/// Positions count from the lowest corner, since a graphics card's floats are too short for a world's.
fn describe(exhibit: &Exhibit, blocks: &[&Block], bounds: Bounds, view: View) -> Value {
    let (legend, last_tick) = (exhibit.legend(), exhibit.last_tick());
    let column = |field: &dyn Fn(&Block) -> i64| deltas(blocks.iter().map(|block| field(block)));
    let index = |index: Option<usize>| index.map_or(-1, |index| index as i64);
    json!({
        "title": exhibit.title,
        "caption": exhibit.caption,
        "origin": bounds.min,
        "size": bounds.size(),
        "towardsEye": view.towards_eye().to_array(),
        "top": view.top.clamp(bounds.min.y, bounds.max.y) - bounds.min.y,
        "lastTick": last_tick,
        "hasLoads": exhibit.has_loads(),
        "looks": exhibit.looks,
        "legend": legend,
        "modes": words::MODES.map(|(_, name)| name),
        "stepsPerMetre": STEPS_PER_M,
        "blocks": {
            "x": column(&|block| (block.pos.x - bounds.min.x).into()),
            "y": column(&|block| (block.pos.y - bounds.min.y).into()),
            "z": column(&|block| (block.pos.z - bounds.min.z).into()),
            "look": column(&|block| block.look.into()),
            "swatch": column(&|block| index(block.swatch().and_then(|own| legend.iter().position(|&entry| entry == own)))),
            "percent": column(&|block| block.load.map_or(-1, |(ratio, _)| words::percent(ratio.into()).into())),
            "mode": column(&|block| index(block.load.and_then(|(_, own)| words::MODES.iter().position(|mode| mode.0 == own)))),
            "from": column(&|block| block.life.start.into()),
            "until": column(&|block| block.life.end.min(last_tick + 1).into()),
            "piece": column(&|block| index(block.piece.map(|piece| piece as usize))),
        },
    })
}

fn pieces(exhibit: &Exhibit, blocks: &[&Block], origin: Pos, tolerance_m: f64) -> Value {
    let mut radii = vec![1.0_f64; exhibit.pieces.len()];
    for (block, piece) in blocks.iter().filter_map(|block| Some((block, block.piece? as usize))) {
        radii[piece] = radii[piece].max(exhibit.pieces[piece].pivot.distance(block.pos.centre().into()));
    }
    let tracks: Vec<_> =
        exhibit.pieces.iter().zip(radii).map(|(piece, radius)| thinned(piece, radius, tolerance_m)).collect();
    let origin = DVec3::from(origin.centre()) - 0.5;
    let steps = |point: DVec3, axis: usize| ((point - origin)[axis] * STEPS_PER_M).round() as i64;
    let column = |field: &dyn Fn(&Pose) -> i64| deltas(tracks.iter().flatten().map(field));
    json!({
        "poseCount": deltas(tracks.iter().map(|track| track.len() as i64)),
        "pivot": ([0, 1, 2].map(|axis| deltas(exhibit.pieces.iter().map(|piece| steps(piece.pivot, axis))))),
        "tick": column(&|pose| pose.tick.into()),
        "position": ([0, 1, 2].map(|axis| column(&|pose| steps(pose.position, axis)))),
        "rotation": ([0, 1, 2, 3].map(|i| column(&|pose| (pose.rotation.to_array()[i] * STEPS_PER_ROTATION_UNIT).round() as i64))),
    })
}

/// The poses between which a steady motion keeps every block within the tolerance of its true path.
fn thinned(piece: &Piece, radius_m: f64, tolerance_m: f64) -> Vec<Pose> {
    let track = &piece.track;
    let is_steady = |first: usize, last: usize| {
        track[first + 1..last].iter().all(|pose| {
            let guess = track[first].towards(track[last], pose.tick);
            guess.position.distance(pose.position) + radius_m * guess.rotation.angle_between(pose.rotation)
                <= tolerance_m
        })
    };
    let mut kept = vec![0];
    for last in 1..track.len() {
        if last + 1 == track.len() || !is_steady(kept[kept.len() - 1], last + 1) {
            kept.push(last);
        }
    }
    kept.into_iter().map(|index| track[index]).collect()
}
