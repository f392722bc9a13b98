//! What a script has before it: the models of a run, and their sim values.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use corbel_laws::heat::ZERO_CELSIUS_K;
use serde::Serialize;

use super::assembly::Assembly;
use super::values::{Control, Values, unknown};
use super::{Error, Structure};
use crate::cell::MAX_TEMPERATURE_K;
use crate::part::Part;
use crate::words::{figure, span};

/// Names that begin with one of these and a dot are the models' own.
const MODEL_NAMES: [&str; 4] = ["battery", "part", "structure", "wind"];
const MAX_MAGNITUDE: f64 = 1e300;
const MAX_CURRENT_A: f64 = 1e9;
const MAX_WIND_M_S: f64 = 340.0;
const MAX_LOG_LINES: usize = 10_000;
const MAX_LOG_LINE_LENGTH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LogLine {
    pub time_s: f64,
    pub text: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{:.2} s] {}", self.time_s, self.text)
    }
}

#[derive(Default)]
pub struct Rig {
    pub(super) time_s: f64,
    pub(super) values: Values,
    pub(super) is_stop_requested: bool,
    assembly: Assembly,
    /// With the slot of its first value.
    structure: Option<(Box<Structure>, usize)>,
    log: VecDeque<LogLine>,
    lost_line_count: u64,
}

impl Rig {
    pub(super) fn new(parts: &[Part], structure: Option<Structure>) -> Result<Self, Error> {
        let (mut rig, mut notes) = (Self::default(), Vec::new());
        rig.assembly = Assembly::new(parts, &mut rig.values, |note| notes.push(note))?;
        notes.into_iter().for_each(|note| rig.log(note));
        if let Some(structure) = structure {
            rig.structure = Some((Box::new(structure), rig.values.numbers.len()));
            for (name, _) in Structure::VALUES {
                let control = match name {
                    "wind.speed" => Control::WindSpeed,
                    "wind.heading_deg" => Control::WindHeading,
                    _ => Control::ReadOnly,
                };
                rig.values.add(name.into(), control, 0.0)?;
            }
        }
        rig.assembly.reconnect(true);
        rig.publish();
        Ok(rig)
    }

    /// Simulated time since the start.
    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    pub fn values(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values.names.iter().map(String::as_str).zip(self.values.numbers.iter().copied())
    }

    pub fn get(&self, name: &str) -> Result<f64, Error> {
        let slot = self.values.slot(name).ok_or_else(|| self.unknown(name))?;
        // A script that has just changed the structure must see that it is busy.
        let own =
            self.structure.as_ref().and_then(|(own, first)| own.numbers().get(slot.checked_sub(*first)?).copied());
        Ok(own.unwrap_or(self.values.numbers[slot]))
    }

    fn unknown(&self, name: &str) -> Error {
        match Values::folded(name).split_once('.') {
            Some(("structure" | "wind", _)) if self.structure.is_none() => no_structure(),
            Some(("battery", _)) if self.assembly.driven.is_none() => {
                Error::new("this run has no cell: give it a part whose [electrochemical] has a capacity_ah")
            }
            _ => unknown(name, self.values.names.iter().map(String::as_str)),
        }
    }

    /// A script's write. A current holds for this frame, whatever the mode. A new name makes a new value.
    pub fn set(&mut self, name: &str, number: f64) -> Result<(), Error> {
        self.write(name, number, false)
    }

    /// With `is_lasting`, a current becomes the mode and the target that give it.
    pub(super) fn write(&mut self, name: &str, number: f64, is_lasting: bool) -> Result<(), Error> {
        let within = |range: RangeInclusive<f64>| {
            let fault = || Error::new(format!("{name} must be {}, and cannot be {}", span(&range), figure(number)));
            range.contains(&number).then_some(number).ok_or_else(fault)
        };
        let kelvin = || within(1.0 - ZERO_CELSIUS_K..=MAX_TEMPERATURE_K - ZERO_CELSIUS_K).map(|c| c + ZERO_CELSIUS_K);
        let any = || within(-MAX_MAGNITUDE..=MAX_MAGNITUDE);
        let Some(slot) = self.values.slot(name) else {
            let name = if is_lasting { self.outside_name(name)? } else { self.free_name(name)? };
            return self.values.add(name, Control::Free, any()?).map(drop);
        };
        let structure = self.structure.as_mut().map(|(structure, _)| structure);
        match (self.values.controls[slot], &mut self.assembly.driven, structure) {
            (Control::Free, ..) => return any().map(|number| self.values.numbers[slot] = number),
            (Control::Kelvin { part }, ..) => self.assembly.temperatures_k[part] = within(1.0..=MAX_TEMPERATURE_K)?,
            (Control::Celsius { part }, ..) => self.assembly.temperatures_k[part] = kelvin()?,
            (Control::Current, Some(driven), _) => match within(-MAX_CURRENT_A..=MAX_CURRENT_A)? {
                current_a if is_lasting => driven.drive.hold(current_a),
                current_a => driven.drive.override_a = Some(current_a),
            },
            (Control::Mode, Some(driven), _) => driven.drive.mode = any()?,
            (Control::TargetCurrent, Some(driven), _) => driven.drive.target_a = Some(within(0.0..=MAX_CURRENT_A)?),
            (Control::AutoCycle, Some(driven), _) => driven.drive.is_cycling = within(0.0..=1.0)? != 0.0,
            (Control::Soc, Some(driven), _) => driven.cell.soc = within(0.0..=1.0)?,
            (Control::Ambient, Some(driven), _) => driven.cell.set_ambient(kelvin()?),
            (Control::WindSpeed, _, Some(structure)) => structure.set_wind(Some(within(0.0..=MAX_WIND_M_S)?), None),
            (Control::WindHeading, _, Some(structure)) => structure.set_wind(None, Some(any()?)),
            _ => return Err(Error::new(format!("{name} is worked out by its model, and cannot be written"))),
        }
        self.assembly.reconnect(is_lasting || self.time_s == 0.0);
        self.publish();
        Ok(())
    }

    /// The name for a value of the user's own, unless it looks like a slip for a model's.
    fn free_name(&self, name: &str) -> Result<String, Error> {
        let name = Values::checked(name)?;
        let is_model = |head: &str| MODEL_NAMES.iter().any(|own| strsim::osa_distance(head, own) <= own.len() / 7);
        let is_slip = self.values.published().any(|own| strsim::osa_distance(&name, own) <= 2);
        if is_slip || name.split_once('.').is_some_and(|(head, _)| is_model(head)) {
            return Err(self.unknown(&name));
        }
        Ok(name)
    }

    /// The same for a name from outside a script, where `soc` alone surely means `battery.soc` and would do nothing.
    pub(super) fn outside_name(&self, name: &str) -> Result<String, Error> {
        let name = self.free_name(name)?;
        let ending = format!(".{name}");
        match self.values.published().find(|own| own.ends_with(&ending)) {
            Some(meant) => Err(Error::new(format!("there is no sim value {name:?}; its full name is {meant:?}"))),
            None => Ok(name),
        }
    }

    pub fn structure(&self) -> Result<&Structure, Error> {
        self.structure.as_ref().map(|(structure, _)| &**structure).ok_or_else(no_structure)
    }

    pub fn structure_mut(&mut self) -> Result<&mut Structure, Error> {
        self.structure.as_mut().map(|(structure, _)| &mut **structure).ok_or_else(no_structure)
    }

    /// The run stops at the end of this frame.
    pub fn request_stop(&mut self) {
        self.is_stop_requested = true;
    }

    /// Control characters are left out, so that the text cannot forge a line or steer a terminal.
    pub fn log(&mut self, text: impl Into<String>) {
        let text =
            text.into().chars().take(MAX_LOG_LINE_LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
        if self.log.len() == MAX_LOG_LINES {
            self.log.pop_front();
            self.lost_line_count += 1;
        }
        self.log.push_back(LogLine { time_s: self.time_s, text });
    }

    pub(super) fn take_log(&mut self) -> Vec<LogLine> {
        if let (Some(first), lost @ 1..) = (self.log.front(), std::mem::take(&mut self.lost_line_count)) {
            self.log.push_front(LogLine { time_s: first.time_s, text: format!("{lost} earlier lines are left out") });
        }
        self.log.drain(..).collect()
    }

    #[inline]
    pub(super) fn advance(&mut self, step_count: u32, step_s: f64) {
        self.assembly.advance(step_count, step_s);
        if let Some((structure, _)) = &mut self.structure {
            structure.advance(f64::from(step_count) * step_s);
        }
        self.publish();
    }

    #[inline]
    fn publish(&mut self) {
        self.assembly.publish(&mut self.values.numbers);
        if let Some((structure, first_slot)) = &self.structure {
            self.values.numbers[*first_slot..][..Structure::VALUES.len()].copy_from_slice(&structure.numbers());
        }
    }
}

fn no_structure() -> Error {
    Error::new("this run has no structure: give it a scene or a schematic")
}
