//! The five ways in which a cell loses capacity.

use corbel_laws::constants::FARADAY_C_MOL;

use super::slow::{SlowExp, SlowPower};
use super::{Design, HOUR_S, ROOM_K, arrhenius};

const YEAR_H: f64 = 8760.0;
const LITHIUM_KG_M3: f64 = 534.0;
const LITHIUM_KG_MOL: f64 = 6.941e-3;
/// Of a square metre that holds 1 mAh/cm².
const COULOMBS_PER_AREAL_CAPACITY: f64 = 3.6e4;
const REFERENCE_PRESSURE_MPA: f64 = 2.0;
const CREEP_EXPONENT: f64 = 6.6;

/// What one step puts a cell through.
pub struct Strain {
    pub step_s: f64,
    pub temperature_k: f64,
    pub soc: f64,
    /// The charge that has passed, as a share of the capacity.
    pub throughput: f64,
    /// Of the present half cycle.
    pub depth: f64,
    /// 1 − CE.
    pub coulombic_loss: f64,
}

#[derive(Clone, Debug)]
pub struct Fade {
    pub lithium: f64,
    pub cathode: f64,
    pub calendar: f64,
    pub creep: f64,
    pub short: f64,
    pub lithium_lost: f64,
    pub calendar_hours: f64,
    pub creep_strain: f64,
    /// These two are fixed by the design.
    crack_rate: f64,
    creep_per_hour: f64,
    ramp: SlowExp,
    calendar_warmth: SlowExp,
    creep_warmth: SlowExp,
    depth_factor: SlowPower,
}

/// 1 − CE, while lithium is plated at that share of the critical current density.
pub fn coulombic_loss(design: &Design, plating_share: f64) -> f64 {
    if design.sei_thickness_nm == 0.0 {
        return 1.0 - design.coulombic_efficiency_ref;
    }
    let areal_mah_cm2 = (0.1 * design.capacity_ah / design.electrode_area_m2).max(0.1);
    let unevenness = plating_share.min(2.0) * REFERENCE_PRESSURE_MPA / design.stack_pressure_mpa;
    let roughness = 1.0 + design.roughness_k * unevenness * unevenness.sqrt();
    let bound_c_m2 = design.sei_thickness_nm * 1e-9 * LITHIUM_KG_M3 / LITHIUM_KG_MOL * FARADAY_C_MOL;
    roughness * bound_c_m2 / (areal_mah_cm2 * COULOMBS_PER_AREAL_CAPACITY)
}

impl Fade {
    pub fn new(design: &Design) -> Self {
        let (pressure_mpa, poisson) = (design.stack_pressure_mpa, design.creep_poisson);
        let driving_mpa = pressure_mpa * (1.0 - 2.0 * poisson) / (1.0 - poisson);
        let excess = (driving_mpa / design.creep_threshold_mpa - 1.0).max(0.0);
        let squeeze = libm::pow(pressure_mpa / REFERENCE_PRESSURE_MPA, design.crack_pressure_exponent);
        Self {
            lithium: 0.0,
            cathode: 0.0,
            calendar: 0.0,
            creep: 0.0,
            short: 0.0,
            lithium_lost: 0.0,
            calendar_hours: 0.0,
            creep_strain: 0.0,
            crack_rate: design.crack_k * squeeze,
            creep_per_hour: design.creep_k * libm::pow(excess, CREEP_EXPONENT),
            ramp: SlowExp::default(),
            calendar_warmth: SlowExp::default(),
            creep_warmth: SlowExp::default(),
            depth_factor: SlowPower::new(0.8),
        }
    }

    #[inline]
    pub fn step(&mut self, design: &Design, strain: &Strain) {
        let &Strain { step_s, temperature_k, soc, throughput, depth, coulombic_loss } = strain;
        let ramp = self.ramp.of((temperature_k - ROOM_K) * (1.0 / 20.0)).clamp(0.2, 20.0);
        let warmth = |energy_ev: f64, exp: &mut SlowExp| {
            if energy_ev == 0.0 { ramp } else { exp.of(arrhenius(energy_ev, temperature_k)).clamp(1e-4, 1e4) }
        };
        if throughput > 0.0 {
            let aged = 1.0 + design.calendar_roughness_beta * (self.calendar_hours * (1.0 / YEAR_H)).sqrt();
            self.lithium_lost += coulombic_loss * self.depth_factor.of(depth) * ramp * aged * throughput;
            self.lithium = (self.lithium_lost - design.li_reservoir_frac).clamp(0.0, 1.0);
            self.cathode = (self.cathode + self.crack_rate * depth * depth.sqrt() * throughput).min(1.0);
        }
        let step_h = step_s * (1.0 / HOUR_S);
        self.calendar_hours +=
            step_h * (0.25 + 1.75 * soc * soc) * warmth(design.calendar_activation_ev, &mut self.calendar_warmth);
        self.calendar = (design.calendar_k * self.calendar_hours.sqrt()).min(1.0);
        if self.creep_per_hour > 0.0 {
            self.creep_strain +=
                self.creep_per_hour * warmth(design.creep_activation_ev, &mut self.creep_warmth) * step_h;
            let effective = (self.creep_strain - design.creep_accommodation_frac).max(0.0);
            self.creep = effective.min(1.0);
            if design.layer_count * design.separator_thickness_um * design.plated_thickness_um * effective > 0.0 {
                let reach = design.bridge_chi * effective * design.plated_thickness_um / design.separator_thickness_um;
                let hazard = libm::exp(design.bridge_weibull_m * libm::log(reach.min(1.0) / design.bridge_scale));
                self.short = self.short.max(-libm::expm1(-hazard));
            }
        }
    }

    /// The share of the capacity that all five leave.
    #[inline]
    pub fn remainder(&self) -> f64 {
        (1.0 - self.lithium) * (1.0 - self.cathode) * ((1.0 - self.calendar) * (1.0 - self.creep) * (1.0 - self.short))
    }
}
