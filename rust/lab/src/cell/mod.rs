//! A battery cell: its voltage, losses, heat, dendrite risk and fade. `docs/lab.md` gives the equations.

mod design;
pub mod drive;
mod fade;
mod readouts;
mod slow;

use corbel_laws::constants::BOLTZMANN_EV_K;
use corbel_laws::electrochemistry::{activation_loss_v, thermal_voltage_v, transport_loss_v};

pub use self::design::Design;
use self::fade::{Fade, Strain};
pub use self::readouts::Readouts;
use self::slow::SlowExp;

pub const ROOM_K: f64 = 298.15;
/// A cell that runs away stops here, so that every readout stays a number.
pub const MAX_TEMPERATURE_K: f64 = 1e6;
const MAX_RESISTANCE_FACTOR: f64 = 1e12;
const HOUR_S: f64 = 3600.0;
const ELECTRON_COUNT: f64 = 2.0;
const EXCHANGE_A_M2: f64 = 50.0;
const TORTUOSITY: f64 = 1.5;
const LEAST_CURRENT_A: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Cell {
    design: Design,
    pub soc: f64,
    pub temperature_k: f64,
    has_own_temperature: bool,
    retention: f64,
    cycles: f64,
    /// Where the present half cycle began, and how far it has gone.
    turn_soc: f64,
    excursion: f64,
    fade: Fade,
    last: Operation,
    has_stepped: bool,
    flow: Flow,
    chill: SlowExp,
    /// A step's length, and the share of the way to the steady temperature that it goes.
    approach: (f64, f64),
}

/// How the cell worked during a step.
#[derive(Clone, Copy, Debug, Default)]
struct Operation {
    soc: f64,
    temperature_k: f64,
    current_a: f64,
    resistance_ohm: f64,
    /// The three losses together.
    loss_v: f64,
    heat_w: f64,
    dendrite_risk: f64,
}

/// What follows from the current alone, which seldom changes.
#[derive(Clone, Copy, Debug, Default)]
struct Flow {
    current_a: f64,
    density_a_m2: f64,
    /// In thermal voltages.
    activation_loss: f64,
    dendrite_risk: f64,
    coulombic_loss: f64,
}

impl Flow {
    fn new(design: &Design, current_a: f64) -> Self {
        let density_a_m2 = current_a.abs() / design.electrode_area_m2;
        let plating_share = if current_a < 0.0 { density_a_m2 / design.j_crit_a_per_m2 } else { 0.0 };
        Self {
            current_a,
            density_a_m2,
            activation_loss: activation_loss_v(1.0, density_a_m2, EXCHANGE_A_M2),
            dendrite_risk: plating_share.min(1.0),
            coulombic_loss: fade::coulombic_loss(design, plating_share),
        }
    }
}

/// The logarithm of how many times faster than at 25 °C a process runs.
#[inline]
fn arrhenius(energy_ev: f64, temperature_k: f64) -> f64 {
    energy_ev * (1.0 / BOLTZMANN_EV_K) * (1.0 / ROOM_K - 1.0 / temperature_k)
}

impl Cell {
    /// The design must have a capacity. Without a temperature the cell stays at 25 °C.
    pub fn new(design: Design, temperature_k: Option<f64>) -> Self {
        let mut cell = Self {
            design,
            soc: design.soc,
            temperature_k: temperature_k.unwrap_or(ROOM_K),
            has_own_temperature: temperature_k.is_some(),
            retention: design.capacity_retention,
            cycles: design.cycle_count,
            turn_soc: 1.0,
            excursion: 0.0,
            fade: Fade::new(&design),
            last: Operation::default(),
            has_stepped: false,
            flow: Flow::default(),
            chill: SlowExp::default(),
            approach: (0.0, 0.0),
        };
        cell.connect(design.current);
        cell
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn has_own_temperature(&self) -> bool {
        self.has_own_temperature
    }

    pub fn set_ambient(&mut self, temperature_k: f64) {
        self.design.ambient_temperature_k = temperature_k;
    }

    /// Full cycles, with the fraction.
    pub fn cycles(&self) -> f64 {
        self.cycles
    }

    /// Brings the electrical readouts to what they are under that current, and lets no time pass.
    #[inline]
    pub fn connect(&mut self, asked_a: f64) {
        let (design, soc, temperature_k) = (&self.design, self.soc, self.temperature_k);
        let is_cut_off = if asked_a > 0.0 { soc <= 0.0 } else { soc >= 1.0 };
        let current_a = if is_cut_off || asked_a.abs() < LEAST_CURRENT_A { 0.0 } else { asked_a };
        if current_a != self.flow.current_a {
            self.flow = Flow::new(design, current_a);
        }
        let thermal_v = thermal_voltage_v(temperature_k);
        let chill =
            self.chill.of(-arrhenius(design.resistance_activation_ev, temperature_k)).min(MAX_RESISTANCE_FACTOR);
        let resistance_ohm = design.internal_resistance * chill;
        let mut loss_v = current_a.abs() * resistance_ohm + thermal_v * self.flow.activation_loss;
        if design.ionic_conductivity > 0.0 && design.separator_thickness_um > 0.0 {
            let limit_a_m2 =
                design.ionic_conductivity * thermal_v / (TORTUOSITY * 1e-6 * design.separator_thickness_um);
            loss_v += transport_loss_v(thermal_v, ELECTRON_COUNT, self.flow.density_a_m2, limit_a_m2);
        }
        self.last = Operation {
            soc,
            temperature_k,
            current_a,
            resistance_ohm,
            loss_v,
            heat_w: current_a.abs() * loss_v - temperature_k * current_a * design.entropy_coefficient_v_per_k,
            dendrite_risk: self.flow.dendrite_risk,
        };
    }

    /// A positive current discharges. It stops, within the step, when the cell is empty or full.
    #[inline]
    pub fn step(&mut self, asked_a: f64, step_s: f64) {
        self.connect(asked_a);
        self.has_stepped = true;
        let Operation { current_a, temperature_k, mut heat_w, .. } = self.last;
        let mut throughput = current_a.abs() * step_s / (HOUR_S * self.design.capacity_ah * self.retention);
        if throughput > 0.0 {
            let (is_discharge, soc) = (current_a > 0.0, self.soc);
            let room = if is_discharge { soc } else { 1.0 - soc };
            if throughput >= room {
                (heat_w, throughput) = (heat_w * room / throughput, room);
                self.soc = f64::from(!is_discharge);
            } else {
                self.soc = soc - throughput.copysign(current_a);
            }
            self.cycles += 0.5 * throughput;
            let swing = if is_discharge { self.turn_soc - self.soc } else { self.soc - self.turn_soc };
            if swing < 0.0 {
                (self.turn_soc, self.excursion) = (self.soc, 0.0);
            } else if swing > self.excursion {
                self.excursion = swing;
            }
        }
        if self.has_own_temperature {
            self.warm(heat_w, step_s);
        }
        let (depth, coulombic_loss) = (self.excursion.clamp(0.01, 1.0), self.flow.coulombic_loss);
        self.fade
            .step(&self.design, &Strain { step_s, temperature_k, soc: self.soc, throughput, depth, coulombic_loss });
        self.retention = (self.design.capacity_retention * self.fade.remainder()).clamp(0.01, 1.0);
    }

    /// Exact for a steady heat, so a step of any length is stable.
    #[inline]
    fn warm(&mut self, heat_w: f64, step_s: f64) {
        let Design { ambient_temperature_k, thermal_resistance_k_per_w, thermal_mass_j_per_k, .. } = self.design;
        if step_s != self.approach.0 {
            let time_constant_s = (thermal_resistance_k_per_w * thermal_mass_j_per_k).max(1e-6);
            self.approach = (step_s, -libm::expm1(-step_s / time_constant_s));
        }
        let steady_k = ambient_temperature_k + heat_w * thermal_resistance_k_per_w;
        let change_k = (steady_k - self.temperature_k) * self.approach.1;
        self.temperature_k = (self.temperature_k + change_k).clamp(1.0, MAX_TEMPERATURE_K);
    }
}
