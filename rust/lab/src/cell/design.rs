//! The keys of `[electrochemical]`.

use corbel_laws::constants::FARADAY_C_MOL;

use super::ROOM_K;
use crate::part::section;

/// Monroe and Newman's 2Gδ / (F Vₘ), for a separator of 30 GPa, a layer of 5 nm and sodium's 23.7 cm³/mol.
const MONROE_NEWMAN_A_M2: f64 = 2.0 * 30e9 * 5e-9 / (FARADAY_C_MOL * 23.7e-6);

section! {
    /// What a cell is made of, and its state at the start. A default of 0 switches off what the key describes.
    pub struct Design {
        /// Capacity Q in Ah. Without it the part is no cell
        capacity_ah = 0.0, 1e-9..=1e9;
        /// State of charge s at the start
        soc = 1.0, 0.0..=1.0;
        /// R₂₅ in Ω, at 25 °C
        internal_resistance = 0.0, 0.0..=1e9;
        /// Activation energy Eₐ of that resistance
        resistance_activation_ev = 0.35, 0.0..=10.0;
        /// E°. The default is sodium-sulfur's
        standard_potential_v = 2.23, 0.0..=1e4;
        /// dE/dT
        entropy_coefficient_v_per_k = -1.5e-4, -1.0..=1.0;
        /// Area A of all layers together
        electrode_area_m2 = 0.03, 1e-12..=1e9;
        /// κ in S/m. The transport loss needs this and the next
        ionic_conductivity = 0.0, 1e-15..=1e9;
        /// t_sep
        separator_thickness_um = 0.0, 1e-6..=1e9;
        /// Heat capacity C_th
        thermal_mass_j_per_k = 625.5, 1e-9..=1e15;
        /// R_th, to the surroundings
        thermal_resistance_k_per_w = 2.0, 1e-9..=1e12;
        /// T_amb
        ambient_temperature_k = ROOM_K, 1.0..=1e6;
        /// Plating current density j_crit, at which dendrites grow. The default is Monroe and Newman's
        j_crit_a_per_m2 = MONROE_NEWMAN_A_M2, 1e-9..=1e12;
        /// P
        stack_pressure_mpa = 2.0, 1e-6..=1e4;
        /// Coulombic efficiency CE
        coulombic_efficiency_ref = 0.995, 0.0..=1.0;
        /// δ_sei. If it is given, CE is derived from it
        sei_thickness_nm = 0.0, 0.0..=1e6;
        /// k_r: how much plating roughens the anode, for the derived CE
        roughness_k = 105.7, 0.0..=1e9;
        /// Spare lithium f_res, as a share of the capacity
        li_reservoir_frac = 0.0, 0.0..=100.0;
        /// k_crack
        crack_k = 1e-4, 0.0..=1.0;
        /// p
        crack_pressure_exponent = 0.0, -20.0..=20.0;
        /// k_cal
        calendar_k = 2.14e-4, 0.0..=1.0;
        /// β: how age speeds up the loss of lithium
        calendar_roughness_beta = 0.0, 0.0..=1e6;
        /// E_cal. Without it, the shared ramp applies
        calendar_activation_ev = 0.0, 0.0..=10.0;
        /// E_creep. Without it, the shared ramp applies
        creep_activation_ev = 0.0, 0.0..=10.0;
        /// P₀
        creep_threshold_mpa = 1.0, 1e-6..=1e4;
        /// k_creep, per hour
        creep_k = 5.29e-10, 0.0..=1.0;
        /// ν_c; lithium has 0.36. Without it, the full pressure drives creep
        creep_poisson = 0.0, 0.0..=0.5;
        /// The creep strain that voids take up
        creep_accommodation_frac = 0.0, 0.0..=100.0;
        /// t_pl. Bridging needs this, the next and t_sep
        plated_thickness_um = 0.0, 0.0..=1e9;
        /// N
        layer_count = 0.0, 1.0..=1e9;
        /// χ
        bridge_chi = 0.25, 0.0..=1e6;
        /// m
        bridge_weibull_m = 4.0, 1e-3..=1e3;
        /// x₀
        bridge_scale = 0.35, 1e-6..=1e6;
        /// M, for the specific energy
        cell_mass_kg = 0.0, 0.0..=1e9;
        /// Retention at the start, for a used cell. Fade multiplies it
        capacity_retention = 1.0, 0.01..=1.0;
        /// Full cycles at the start
        cycle_count = 0.0, 0.0..=1e12;
        /// The steady current in A of a cell that is not the driven one
        current = 0.0, -1e9..=1e9;
        /// Read out until the first step, in place of the model's own figure
        terminal_voltage = 0.0, -1e4..=1e4;
        /// The same, if there is no `terminal_voltage`
        voltage = 0.0, -1e4..=1e4;
        /// Read out until the first step
        c_rate = 0.0, 0.0..=1e9;
        /// Read out until the first step, in W
        heat_generation = 0.0, -1e12..=1e12;
        /// Read out until the first step
        dendrite_risk = 0.0, 0.0..=1.0;
    }
}
