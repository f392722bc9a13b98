//! What a cell publishes.

use corbel_laws::electrochemistry::{nernst_v, thermal_voltage_v};
use corbel_laws::heat::ZERO_CELSIUS_K;

use super::{Cell, ELECTRON_COUNT};

/// The specific capacity of Li₂S, in which the spare lithium is kept.
const RESERVOIR_AH_PER_G: f64 = 1.166;

macro_rules! readouts {
    ($(#[doc = $meaning:literal] $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Readouts { $(#[doc = $meaning] pub $name: f64,)* }

        impl Readouts {
            /// Each name with its meaning, in the order of the fields.
            pub const ALL: [(&str, &str); 24] = [$((stringify!($name), $meaning.trim_ascii())),*];

            #[inline]
            pub fn numbers(&self) -> [f64; 24] {
                [$(self.$name),*]
            }
        }
    };
}

readouts! {
    /// At the terminals, in V
    voltage,
    /// In A. Positive discharges
    current,
    /// Voltage × current, in W
    power,
    /// Current over capacity, without its sign
    c_rate,
    /// At the present temperature
    resistance_ohm,
    /// State of charge, from 0 to 1
    soc,
    /// Of the cell
    temperature_c,
    /// Of its surroundings
    ambient_c,
    /// In W
    heat_generation,
    /// Whole cycles so far
    cycle_count,
    /// From 0 to 1
    dendrite_risk,
    /// 1 once creep has outgrown the voids, else 0
    pressure_ceiling_active,
    /// The share of the capacity that is left
    capacity_retention,
    /// Fade by lost lithium, beyond the reservoir
    fade_lithium,
    /// All the lithium lost, as a share of the capacity
    li_inventory_lost,
    /// Fade by cracks in the cathode
    fade_cathode,
    /// Fade by age
    fade_calendar,
    /// Age in hours, weighted by charge and warmth
    calendar_hours,
    /// Fade by creep
    fade_creep,
    /// Creep strain, with what the voids took up
    creep_strain_total,
    /// Fade by bridged layers
    fade_short,
    /// Layers bridged, with a fraction
    shorted_layers,
    /// Of the spare lithium, as Li₂S
    reservoir_mass_g,
    /// Capacity × voltage over the mass with the reservoir; 0 without `cell_mass_kg`
    specific_energy_wh_kg,
}

impl Cell {
    /// The electrical figures are those of the last step, which used the charge and temperature at its start.
    #[inline]
    pub fn readouts(&self) -> Readouts {
        let Self { design, fade, last, .. } = self;
        let charged = last.soc.clamp(0.001, 0.999);
        let thermal_v = thermal_voltage_v(last.temperature_k);
        let open_v = nernst_v(design.standard_potential_v, thermal_v, ELECTRON_COUNT, (1.0 - charged) / charged);
        let given = |given: f64, own: f64| if self.has_stepped || given == 0.0 { own } else { given };
        let voltage =
            given(design.terminal_voltage, given(design.voltage, open_v - last.loss_v.copysign(last.current_a)));
        let reservoir_mass_g = design.li_reservoir_frac * design.capacity_ah * (1.0 / RESERVOIR_AH_PER_G);
        let mass_kg = design.cell_mass_kg + 1e-3 * reservoir_mass_g;
        Readouts {
            voltage,
            current: last.current_a,
            power: voltage * last.current_a,
            c_rate: given(design.c_rate, last.current_a.abs() / design.capacity_ah),
            resistance_ohm: last.resistance_ohm,
            soc: self.soc,
            temperature_c: self.temperature_k - ZERO_CELSIUS_K,
            ambient_c: design.ambient_temperature_k - ZERO_CELSIUS_K,
            heat_generation: given(design.heat_generation, last.heat_w),
            cycle_count: self.cycles as u64 as f64,
            dendrite_risk: given(design.dendrite_risk, last.dendrite_risk),
            pressure_ceiling_active: f64::from(fade.creep > 0.0),
            capacity_retention: self.retention,
            fade_lithium: fade.lithium,
            li_inventory_lost: fade.lithium_lost,
            fade_cathode: fade.cathode,
            fade_calendar: fade.calendar,
            calendar_hours: fade.calendar_hours,
            fade_creep: fade.creep,
            creep_strain_total: fade.creep_strain,
            fade_short: fade.short,
            shorted_layers: fade.short * design.layer_count,
            reservoir_mass_g,
            specific_energy_wh_kg: if design.cell_mass_kg > 0.0 { design.capacity_ah * voltage / mass_kg } else { 0.0 },
        }
    }
}
