//! How loads are put into words, in reports and in pictures alike.

use corbel_engine::load::Mode;

use crate::output::plain;

pub const MODES: [(Mode, &str); 5] = [
    (Mode::Compression, "compression"),
    (Mode::Tension, "tension"),
    (Mode::Bending, "bending"),
    (Mode::Shear, "shear"),
    (Mode::Buckling, "buckling"),
];

pub fn mode(mode: Mode) -> &'static str {
    MODES.iter().find(|(own, _)| *own == mode).map_or("load", |(_, name)| name)
}

/// The nearest whole percentage, except that an overload never reads as 100.
pub fn percent(ratio: f64) -> u32 {
    ((ratio * 100.0).round() as u32).max(if ratio > 1.0 { 101 } else { 0 })
}

/// `minecraft:oak_log` as `oak log`.
pub fn block(name: &str) -> String {
    plain(name.split_once(':').map_or(name, |(_, path)| path).replace('_', " "))
}

/// What a builder would call a block that is loaded in this way: `oak beam`, `stone brick pier`, `spruce slab`.
pub fn part(name: &str, mode: Mode, rests_on_something: bool) -> String {
    let name = block(name);
    if ["slab", "wall", "fence", "gate", "pane", "trapdoor"].iter().any(|shape| name.ends_with(shape)) {
        return name;
    }
    let stuff = [" planks", " block", " log", " wood", " pillar"]
        .iter()
        .find_map(|end| name.strip_suffix(end))
        .unwrap_or(&name);
    let is_plural = ["bricks", "tiles", "stairs"].iter().any(|end| stuff.ends_with(end));
    let stuff = if is_plural { &stuff[..stuff.len() - 1] } else { stuff };
    match (mode, rests_on_something) {
        _ if stuff.ends_with("stair") => stuff.to_owned(),
        _ if stuff.ends_with("leaves") => stuff.replace("leaves", "foliage"),
        (Mode::Bending, false) => format!("{stuff} beam"),
        (Mode::Compression | Mode::Buckling, true) => format!("{stuff} pier"),
        _ => format!("{stuff} block"),
    }
}
