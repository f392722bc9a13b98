//! Part files: boxes with a material, a temperature or a cell in them, and how their run is to go.

mod conduction;
mod keys;
mod read;
mod reader;

use corbel_engine::monitor::{Pace, Threshold};
use corbel_laws::material::CustomMaterial;

pub use self::conduction::Conduction;
pub(crate) use self::keys::section;
pub use self::keys::{Key, Section};
use crate::cell::{Design, MAX_TEMPERATURE_K, ROOM_K};

section! {
    /// Only the temperature changes during a run.
    pub struct Thermodynamic {
        /// In K, at the start
        temperature = ROOM_K, 1.0..=MAX_TEMPERATURE_K;
        /// In Pa
        pressure = 101_325.0, 0.0..=1e15;
        /// In mol
        moles = 1.0, 0.0..=1e15;
        /// In m³
        volume = 0.0, 0.0..=1e15;
        /// In J
        internal_energy = 0.0, -1e21..=1e21;
        /// In J/K
        entropy = 0.0, -1e21..=1e21;
        /// In J
        enthalpy = 0.0, -1e21..=1e21;
    }
}

section! {
    /// The keys of `[run]`.
    pub struct Timing {
        /// Simulated seconds in one step of the models
        step_s = 1.0 / 60.0, 1e-6..=1e6;
        /// Simulated seconds in one second of wall time
        time_scale = 1.0, 1e-3..=1e9;
        /// Simulated seconds between two rows of the recording, at first
        sample_s = 0.25, 1e-6..=1e9;
        /// How long the run is meant to last, in simulated seconds
        duration_s = 0.0, 0.0..=1e12;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// As it stands in the names of sim values.
    pub name: String,
    /// Of the centre.
    pub position_m: [f64; 3],
    pub size_m: Option<[f64; 3]>,
    pub material: Option<CustomMaterial>,
    pub thermodynamic: Option<Thermodynamic>,
    pub electrochemical: Option<Design>,
}

/// Something that only a run can check, with the line that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Lined<T> {
    pub line: usize,
    pub item: T,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartFile {
    pub parts: Vec<Part>,
    pub timing: Timing,
    /// Sim values to write before the start, in the file's order.
    pub values: Vec<Lined<(String, f64)>>,
    pub pace: Pace,
    pub drops_default_thresholds: bool,
    pub thresholds: Vec<Lined<Threshold>>,
}

impl PartFile {
    pub const MAX_BYTES: usize = 1 << 20;
    pub const MAX_PART_COUNT: usize = 1000;
}

impl Part {
    /// The design of its cell, if it has one.
    pub fn cell(&self) -> Option<&Design> {
        self.electrochemical.as_ref().filter(|design| design.capacity_ah > 0.0)
    }
}
