//! The parts of a run at work: their cells, their temperatures and the heat between them.

use corbel_laws::heat::ZERO_CELSIUS_K;

use super::Error;
use super::values::{Control, Values};
use crate::cell::drive::Drive;
use crate::cell::{Cell, ROOM_K, Readouts};
use crate::part::{Conduction, Part};

/// The values that drive the cell. They follow its readouts.
pub const DRIVE_VALUES: [(&str, Control, &str); 3] = [
    ("mode", Control::Mode, "0 rests, 1 charges and 2 discharges. Any other keeps the current as it is"),
    (
        "target_current",
        Control::TargetCurrent,
        "In A, without a sign. Until it is written: 1 C to charge, 0.5 C to discharge",
    ),
    (
        "auto_cycle",
        Control::AutoCycle,
        "While 1, the mode turns from 1 to 2 when the cell is full, and back when it is empty",
    ),
];

pub struct Driven {
    pub part: usize,
    pub cell: Cell,
    pub drive: Drive,
    first_slot: usize,
}

#[derive(Default)]
pub struct Assembly {
    /// The largest cell, and the first among equals.
    pub driven: Option<Driven>,
    /// Each with its part.
    other_cells: Vec<(usize, Cell)>,
    /// By part. A cell takes its own from here before a step, and puts it back after.
    pub temperatures_k: Vec<f64>,
    conduction: Conduction,
    /// Each part that has a temperature, with the slot for it in K. The one in °C follows.
    thermometers: Vec<(usize, usize)>,
}

impl Assembly {
    pub fn new(parts: &[Part], values: &mut Values, mut note: impl FnMut(String)) -> Result<Self, Error> {
        let temperature_k = |part: &Part| part.thermodynamic.map(|state| state.temperature);
        let cell = |(index, part): (usize, &Part)| Some((index, Cell::new(*part.cell()?, temperature_k(part))));
        let mut cells: Vec<(usize, Cell)> = parts.iter().enumerate().filter_map(cell).collect();
        let capacity_ah = |place: &usize| cells[*place].1.design().capacity_ah;
        let largest = (0..cells.len()).rev().max_by(|a, b| capacity_ah(a).total_cmp(&capacity_ah(b)));
        let driven = largest.map(|place| Driven::new(cells.remove(place), values)).transpose()?;

        let mut thermometers = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let mut add = |key: &str, control, number| values.add(format!("part.{}.{key}", part.name), control, number);
            if part.thermodynamic.is_some() {
                thermometers.push((index, add("temperature_k", Control::Kelvin { part: index }, 0.0)?));
                add("temperature_c", Control::Celsius { part: index }, 0.0)?;
            }
            for (key, &number) in part.material.iter().flat_map(|material| &material.custom) {
                add(key, Control::ReadOnly, number)?;
            }
            if part.electrochemical.is_some() && part.cell().is_none() {
                note(format!("the part \"{}\" is no cell, since it has no capacity_ah", part.name));
            } else if part.cell().is_some() && part.thermodynamic.is_none() {
                note(format!("the cell \"{}\" stays at 25 °C, since it has no [thermodynamic]", part.name));
            }
        }
        let temperatures_k = parts.iter().map(|part| temperature_k(part).unwrap_or(ROOM_K)).collect();
        let conduction = Conduction::new(parts, note);
        Ok(Self { driven, other_cells: cells, temperatures_k, conduction, thermometers })
    }

    /// Lets the driven cell show what a write has changed, without any time passing. Its electrical readouts are
    /// otherwise those of the last step.
    pub fn reconnect(&mut self, renews_current: bool) {
        if let Some(Driven { part, cell, drive, .. }) = &mut self.driven {
            cell.temperature_k = self.temperatures_k[*part];
            if renews_current {
                cell.connect(drive.clone().current_a(cell.soc));
            }
        }
    }

    #[inline]
    pub fn advance(&mut self, step_count: u32, step_s: f64) {
        for _ in 0..step_count {
            if !self.conduction.is_empty() {
                self.conduction.step(&mut self.temperatures_k, step_s);
            }
            let mut step = |part: usize, cell: &mut Cell, current_a: f64| {
                cell.temperature_k = self.temperatures_k[part];
                cell.step(current_a, step_s);
                self.temperatures_k[part] = cell.temperature_k;
            };
            if let Some(Driven { part, cell, drive, .. }) = &mut self.driven {
                step(*part, cell, drive.current_a(cell.soc));
            }
            for (part, cell) in &mut self.other_cells {
                step(*part, cell, cell.design().current);
            }
        }
        if let Some(driven) = &mut self.driven {
            driven.drive.override_a = None;
        }
    }

    #[inline]
    pub fn publish(&self, numbers: &mut [f64]) {
        if let Some(Driven { cell, drive, first_slot, .. }) = &self.driven {
            let (slots, rest) = numbers[*first_slot..].split_at_mut(Readouts::ALL.len());
            let mut readouts = cell.readouts();
            readouts.current = drive.override_a.unwrap_or(readouts.current);
            slots.copy_from_slice(&readouts.numbers());
            rest[..DRIVE_VALUES.len()].copy_from_slice(&[drive.mode, drive.target_a(), f64::from(drive.is_cycling)]);
        }
        for &(part, slot) in &self.thermometers {
            (numbers[slot], numbers[slot + 1]) =
                (self.temperatures_k[part], self.temperatures_k[part] - ZERO_CELSIUS_K);
        }
    }
}

impl Driven {
    fn new((part, cell): (usize, Cell), values: &mut Values) -> Result<Self, Error> {
        let first_slot = values.numbers.len();
        let control = |name| match name {
            "current" => Control::Current,
            "soc" => Control::Soc,
            "ambient_c" => Control::Ambient,
            "temperature_c" if cell.has_own_temperature() => Control::Celsius { part },
            _ => Control::ReadOnly,
        };
        let readouts = Readouts::ALL.map(|(name, _)| (name, control(name)));
        for (name, control) in readouts.into_iter().chain(DRIVE_VALUES.map(|(name, control, _)| (name, control))) {
            values.add(format!("battery.{name}"), control, 0.0)?;
        }
        Ok(Self { part, drive: Drive::new(cell.design().capacity_ah), cell, first_slot })
    }
}
