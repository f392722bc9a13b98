//! How loads are put into words, in reports and in pictures alike.

use corbel_engine::load::Mode;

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
