use std::f64::consts::LN_2;

use libm::{exp, exp10, log, log10, pow};

use crate::catalogue::laws;
use crate::constants::GAS_ROUNDED_J_MOL_K as R;
use crate::math::{greater_root, over_or_zero, square};

/// The pH and pOH of water at 25 °C add up to this.
const WATER_PK: f64 = 14.0;

/// What warming multiplies a constant by, for Arrhenius, van 't Hoff and Clausius alike.
fn warming_factor(energy_j_mol: f64, from_k: f64, to_k: f64) -> f64 {
    exp(energy_j_mol / R * (1.0 / from_k - 1.0 / to_k))
}

/// A rate that depends on how far an inhibitor slows an enzyme.
fn inhibited(inhibitor: f64, ki: f64, rate: impl Fn(f64) -> f64) -> f64 {
    if ki == 0.0 { 0.0 } else { rate(1.0 + inhibitor / ki) }
}

laws! {
    /// Rates, equilibria, acids, solutions, enzymes, surfaces and fuels. R is 8.314 J/(mol·K), concentrations are in
    /// mol/L, and log is to base 10. The laws of enzymes and surfaces give 0 for a division by zero unless they say
    /// otherwise.
    mod chemistry;

    /// Rate constant, in the unit of A: A exp(−E / (RT)).
    arrhenius_rate(prefactor "any", activation_energy "J/mol", temperature "K") -> "any" {
        prefactor * exp(-activation_energy / (R * temperature))
    }
    /// Activation energy from two rates: R ln(k₂/k₁) / (1/T₁ − 1/T₂).
    activation_energy(rate_1 "any", temperature_1 "K", rate_2 "any", temperature_2 "K") -> "J/mol" {
        R * log(rate_2 / rate_1) / (1.0 / temperature_1 - 1.0 / temperature_2)
    }
    /// Rate constant at another temperature: k exp((E/R)(1/T₁ − 1/T₂)).
    rate_constant_at_t(rate "any", activation_energy "J/mol", temperature_1 "K", temperature_2 "K") -> "any" {
        rate * warming_factor(activation_energy, temperature_1, temperature_2)
    }
    /// What a first-order reaction leaves: c exp(−kt).
    first_order_concentration(initial "mol/L", rate "1/s", time "s") -> "mol/L" { initial * exp(-rate * time) }
    /// What a second-order reaction leaves: 1 / (1/c + kt).
    second_order_concentration(initial "mol/L", rate "L/(mol·s)", time "s") -> "mol/L" {
        1.0 / (1.0 / initial + rate * time)
    }
    /// Half-life of a first-order reaction: ln 2 / k.
    half_life_first_order(rate "1/s") -> "s" { LN_2 / rate }
    /// Half-life of a second-order reaction: 1 / (k c).
    half_life_second_order(rate "L/(mol·s)", initial "mol/L") -> "s" { 1.0 / (rate * initial) }

    /// Equilibrium constant: exp(−ΔG° / (RT)).
    equilibrium_constant(standard_gibbs "J/mol", temperature "K") -> "1" { exp(-standard_gibbs / (R * temperature)) }
    /// Standard free energy of a reaction: −RT ln K.
    standard_gibbs_from_k(constant "1", temperature "K") -> "J/mol" { -R * temperature * log(constant) }
    /// Equilibrium constant at another temperature: K exp((ΔH/R)(1/T₁ − 1/T₂)).
    equilibrium_constant_at_t(constant "1", enthalpy "J/mol", temperature_1 "K", temperature_2 "K") -> "1" {
        constant * warming_factor(enthalpy, temperature_1, temperature_2)
    }
    /// Free energy of a reaction, negative if it runs forward: RT ln(Q/K). K holds ΔG° already, so the first argument
    /// has no effect.
    reaction_direction(standard_gibbs "J/mol", constant "1", quotient "1", temperature "K") -> "J/mol" {
        let _ = standard_gibbs;
        R * temperature * log(quotient / constant)
    }
    /// Share of A that has become B at equilibrium: K / (1 + K).
    equilibrium_conversion_single(constant "1") -> "1" { constant / (1.0 + constant) }
    /// Constant in mole fractions at another pressure: K (P₁/P₂)^Δn.
    lechatelier_pressure_shift(constant "1", pressure_1 "Pa", pressure_2 "Pa", gas_mole_change "1") -> "1" {
        constant * pow(pressure_1 / pressure_2, gas_mole_change)
    }
    /// Equilibrium constant at another temperature, the enthalpy last: K exp((ΔH/R)(1/T₁ − 1/T₂)).
    lechatelier_temperature(constant "1", temperature_1 "K", temperature_2 "K", enthalpy "J/mol") -> "1" {
        equilibrium_constant_at_t(constant, enthalpy, temperature_1, temperature_2)
    }
    /// Enthalpy of a reaction at another temperature: ΔH + Δc (T − reference).
    enthalpy_at_temperature(enthalpy "J/mol", capacity_change "J/(mol·K)", reference "K", temperature "K") -> "J/mol" {
        enthalpy + capacity_change * (temperature - reference)
    }

    /// pH: −log c.
    ph_from_h_concentration(concentration "mol/L") -> "1" { -log10(concentration) }
    /// pOH: −log c.
    poh_from_oh_concentration(concentration "mol/L") -> "1" { -log10(concentration) }
    /// pKa: −log Ka.
    pka(ka "mol/L") -> "1" { -log10(ka) }
    /// Concentration of hydrogen ions: 10^−pH.
    h_concentration_from_ph(ph "1") -> "mol/L" { exp10(-ph) }
    /// pOH at 25 °C: 14 − pH.
    poh_from_ph(ph "1") -> "1" { WATER_PK - ph }
    /// pH of an acid with its base: pKa + log(base / acid).
    henderson_hasselbalch(pka "1", base "mol/L", acid "mol/L") -> "1" { pka + log10(base / acid) }
    /// pH of a buffer: pKa + log(base / acid).
    buffer_ph(pka "1", base "mol/L", acid "mol/L") -> "1" { henderson_hasselbalch(pka, base, acid) }
    /// Hydrogen ions of a weak acid: x = (√(K² + 4Kc) − K) / 2.
    weak_acid_h_concentration(ka "mol/L", concentration "mol/L") -> "mol/L" { greater_root(ka, ka * concentration) }
    /// Share of a weak acid that splits: (√(K² + 4Kc) − K) / (2c).
    weak_acid_dissociation(ka "mol/L", concentration "mol/L") -> "1" {
        weak_acid_h_concentration(ka, concentration) / concentration
    }
    /// pH of a weak acid: −log((√(K² + 4Kc) − K) / 2).
    weak_acid_ph(ka "mol/L", concentration "mol/L") -> "1" { -log10(weak_acid_h_concentration(ka, concentration)) }
    /// pH of a weak base: 14 + log((√(K² + 4Kc) − K) / 2).
    weak_base_ph(kb "mol/L", concentration "mol/L") -> "1" { WATER_PK - weak_acid_ph(kb, concentration) }
    /// Base that raises a buffer's pH by one: 2.303 c Ka h / (Ka + h)².
    buffer_capacity(ka "mol/L", hydrogen "mol/L", concentration "mol/L") -> "mol/L" {
        2.303 * concentration * ka * hydrogen / square(ka + hydrogen)
    }

    /// Solubility of a salt of a cations and b anions: (Ksp / (a^a b^b))^(1/(a+b)). 0 if Ksp ≤ 0.
    molar_solubility(ksp "(mol/L)ᵃ⁺ᵇ", cations "1", anions "1") -> "mol/L" {
        if ksp <= 0.0 {
            return 0.0;
        }
        pow(ksp / (pow(cations, cations) * pow(anions, anions)), 1.0 / (cations + anions))
    }
    /// Solubility of a 1:1 salt beside one of its ions: (√(c² + 4 Ksp) − c) / 2. 0 if Ksp ≤ 0.
    common_ion_solubility(ksp "(mol/L)²", common_ion "mol/L") -> "mol/L" {
        if ksp <= 0.0 { 0.0 } else { greater_root(common_ion, ksp) }
    }
    /// Rise of a solution's boiling point: K m i.
    boiling_point_elevation(constant "K·kg/mol", molality "mol/kg", vant_hoff_factor "1") -> "K" {
        constant * molality * vant_hoff_factor
    }
    /// Fall of a solution's freezing point: K m i.
    freezing_point_depression(constant "K·kg/mol", molality "mol/kg", vant_hoff_factor "1") -> "K" {
        constant * molality * vant_hoff_factor
    }
    /// Dissolved gas: k P.
    henrys_law_concentration(constant "mol/(L·Pa)", pressure "Pa") -> "mol/L" { constant * pressure }
    /// Vapour pressure of a solution's part: x P.
    raoult_vapour_pressure(mole_fraction "1", pure_pressure "Pa") -> "Pa" { mole_fraction * pure_pressure }
    /// Vapour pressure at another temperature: P exp((ΔH/R)(1/T₁ − 1/T₂)).
    clausius_clapeyron(pressure "Pa", temperature_1 "K", temperature_2 "K", enthalpy "J/mol") -> "Pa" {
        pressure * warming_factor(enthalpy, temperature_1, temperature_2)
    }
    /// Osmotic pressure: 0.08206 i c T.
    osmotic_pressure(vant_hoff_factor "1", concentration "mol/L", temperature "K") -> "atm" {
        0.082_06 * vant_hoff_factor * concentration * temperature
    }
    /// Dew point of moist air: T − (100 − humidity) / 5.
    dew_point_approx(temperature "°C", relative_humidity "%") -> "°C" {
        temperature - (100.0 - relative_humidity) / 5.0
    }

    /// Rate of an enzyme: V S / (Km + S).
    michaelis_menten(vmax "mol/(L·s)", km "mol/L", substrate "mol/L") -> "mol/(L·s)" {
        over_or_zero(vmax * substrate, km + substrate)
    }
    /// Rate of a cooperative enzyme: V Sⁿ / (Kⁿ + Sⁿ).
    hill_kinetics(vmax "mol/(L·s)", half_saturation "mol/L", exponent "1", substrate "mol/L") -> "mol/(L·s)" {
        michaelis_menten(vmax, pow(half_saturation, exponent), pow(substrate, exponent))
    }
    /// Km from a Lineweaver–Burk plot: −1 / x. Infinite if x = 0.
    km_from_lineweaver(x_intercept "L/mol") -> "mol/L" {
        if x_intercept == 0.0 { f64::INFINITY } else { -1.0 / x_intercept }
    }
    /// The greatest rate from a Lineweaver–Burk plot: 1 / y. Infinite if y = 0.
    vmax_from_lineweaver(y_intercept "L·s/mol") -> "mol/(L·s)" {
        if y_intercept == 0.0 { f64::INFINITY } else { 1.0 / y_intercept }
    }
    /// Hill's exponent from the substrate at 10% and 90% of the rate: ln 81 / ln(S₉₀/S₁₀). 1 if they are equal or
    /// either ≤ 0.
    hill_coefficient(substrate_10 "mol/L", substrate_90 "mol/L") -> "1" {
        if substrate_10 <= 0.0 || substrate_90 <= 0.0 || substrate_10 == substrate_90 {
            return 1.0;
        }
        log(81.0) / log(substrate_90 / substrate_10)
    }
    /// Rate with an inhibitor of the free enzyme: V S / (a Km + S), a = 1 + I / Ki.
    competitive_inhibition_rate(vmax "mol/(L·s)", km "mol/L", substrate "mol/L", inhibitor "mol/L", ki "mol/L")
        -> "mol/(L·s)" {
        inhibited(inhibitor, ki, |a| michaelis_menten(vmax, a * km, substrate))
    }
    /// Rate with an inhibitor of free and bound enzyme: V S / (a (Km + S)), a = 1 + I / Ki.
    noncompetitive_inhibition_rate(vmax "mol/(L·s)", km "mol/L", substrate "mol/L", inhibitor "mol/L", ki "mol/L")
        -> "mol/(L·s)" {
        inhibited(inhibitor, ki, |a| over_or_zero(vmax * substrate, a * (km + substrate)))
    }
    /// Rate with an inhibitor of the bound enzyme: V S / (Km + a S), a = 1 + I / Ki.
    uncompetitive_inhibition_rate(vmax "mol/(L·s)", km "mol/L", substrate "mol/L", inhibitor "mol/L", ki "mol/L")
        -> "mol/(L·s)" {
        inhibited(inhibitor, ki, |a| over_or_zero(vmax * substrate, km + a * substrate))
    }

    /// Share of a surface that a gas covers: KP / (1 + KP).
    langmuir_coverage(constant "1/Pa", pressure "Pa") -> "1" {
        langmuir_competitive(constant, pressure, constant * pressure)
    }
    /// Share that one of several gases covers: KP / (1 + ΣKP), where the sum includes this gas.
    langmuir_competitive(constant "1/Pa", pressure "Pa", sum_of_kp "1") -> "1" {
        over_or_zero(constant * pressure, 1.0 + sum_of_kp)
    }
    /// Layers of gas on a surface: c x / ((1 − x)(1 − x + c x)), x = P / saturation. 0 if x ≤ 0; infinite if x ≥ 1.
    bet_coverage(constant "1", pressure "Pa", saturation "Pa") -> "1" {
        match over_or_zero(pressure, saturation) {
            ..=0.0 => 0.0,
            1.0.. => f64::INFINITY,
            x => over_or_zero(constant * x, (1.0 - x) * (1.0 - x + constant * x)),
        }
    }
    /// Rate between two adsorbed species: k θa θb sites.
    langmuir_hinshelwood(rate "1/s", coverage_a "1", coverage_b "1", sites "1/m²") -> "1/(m²·s)" {
        rate * coverage_a * coverage_b * sites
    }
    /// Rate at each site between an adsorbed species and a gas: k θ P.
    eley_rideal(rate "1/(Pa·s)", coverage "1", pressure "Pa") -> "1/s" { rate * coverage * pressure }
    /// Reactions at each site: rate / (sites × area).
    turnover_frequency(rate "1/s", sites "1/m²", area "m²") -> "1/s" { over_or_zero(rate, sites * area) }
    /// Activation energy from two rates: R ln(k₂/k₁) / (1/T₁ − 1/T₂). 0 if an argument ≤ 0 or T₁ = T₂.
    surface_activation_energy(rate_1 "any", temperature_1 "K", rate_2 "any", temperature_2 "K") -> "J/mol" {
        if rate_1.min(rate_2).min(temperature_1).min(temperature_2) <= 0.0 || temperature_1 == temperature_2 {
            return 0.0;
        }
        activation_energy(rate_1, temperature_1, rate_2, temperature_2)
    }

    /// Air that just burns CₙHₘ: 31.998 (n + m/4) / (0.232 (12.011 n + 1.008 m)).
    stoich_afr_hydrocarbon(carbons "1", hydrogens "1") -> "kg/kg" {
        31.998 * (carbons + hydrogens / 4.0) / (0.232 * (12.011 * carbons + 1.008 * hydrogens))
    }
    /// λ, above 1 for a lean mixture: actual / stoichiometric.
    equivalence_ratio(air_fuel_ratio "kg/kg", stoichiometric "kg/kg") -> "1" { air_fuel_ratio / stoichiometric }
    /// φ, above 1 for a rich mixture: stoichiometric / actual.
    fuel_equivalence_ratio(air_fuel_ratio "kg/kg", stoichiometric "kg/kg") -> "1" { stoichiometric / air_fuel_ratio }
    /// Lower heating value from mass fractions: 33.9 C + 121.4 (H − O/8) + 10.5 S.
    dulong_lhv(carbon "kg/kg", hydrogen "kg/kg", oxygen "kg/kg", sulfur "kg/kg") -> "MJ/kg" {
        33.9 * carbon + 121.4 * (hydrogen - oxygen / 8.0) + 10.5 * sulfur
    }
    /// Higher heating value: LHV + 21.978 H.
    lhv_to_hhv(lhv "MJ/kg", hydrogen "kg/kg") -> "MJ/kg" { lhv + 21.978 * hydrogen }
    /// Temperature of a flame that loses no heat: T + 1000 LHV / ((1 + AFR) c).
    adiabatic_flame_temp_simple(lhv "MJ/kg", air_fuel_ratio "kg/kg", specific_heat "kJ/(kg·K)", initial "K") -> "K" {
        initial + 1000.0 * lhv / ((1.0 + air_fuel_ratio) * specific_heat)
    }
    /// Carbon dioxide from a fuel: 44.010 n / M.
    co2_emission_factor(carbons "1", molar_mass "g/mol") -> "kg/kg" { 44.010 * carbons / molar_mass }
    /// Water from a fuel: 18.015 (m / 2) / M.
    h2o_emission_factor(hydrogens "1", molar_mass "g/mol") -> "kg/kg" { 18.015 * hydrogens / 2.0 / molar_mass }
    /// Wobbe index of a gas: LHV / √d, with its density relative to air.
    wobbe_index(lhv "MJ/m³", relative_density "1") -> "MJ/m³" { lhv / relative_density.sqrt() }
    /// Research octane number, roughly: MON + 10.
    ron_from_mon(motor_octane "1") -> "1" { motor_octane + 10.0 }
    /// Relative warming in compression, a rough measure of knock: r^(γ−1) − 1.
    knock_intensity(compression_ratio "1", gamma "1") -> "1" { pow(compression_ratio, gamma - 1.0) - 1.0 }
}
