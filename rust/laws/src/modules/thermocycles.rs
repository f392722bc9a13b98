use libm::{log1p, pow};

use crate::catalogue::laws;
use crate::math::{over_or_zero, risen};

/// What the temperature is multiplied by when the pressure is, with no heat exchanged.
fn isentropic_factor(pressure_ratio: f64, gamma: f64) -> f64 {
    if pressure_ratio <= 0.0 { 1.0 } else { pow(pressure_ratio, over_or_zero(gamma - 1.0, gamma)) }
}

laws! {
    /// Steady cycles of engines and refrigerators, and heat exchangers. γ is the ratio of the heat capacities, and e is
    /// (γ − 1) / γ. A division by zero gives 0.
    mod thermocycles;

    /// Best efficiency between two temperatures, the hot one first: 1 − cold / hot. 0 if hot ≤ 0.
    rankine_carnot_efficiency(hot "K", cold "K") -> "1" { if hot <= 0.0 { 0.0 } else { 1.0 - cold / hot } }
    /// Efficiency from specific enthalpies: ((turbine_in − turbine_out) − (pump_out − pump_in)) / (turbine_in −
    /// pump_out).
    rankine_ideal_efficiency(turbine_in "J/kg", turbine_out "J/kg", pump_in "J/kg", pump_out "J/kg") -> "1" {
        over_or_zero((turbine_in - turbine_out) - (pump_out - pump_in), turbine_in - pump_out)
    }
    /// Work of the feed pump: v (high − low).
    rankine_pump_work(specific_volume "m³/kg", high "Pa", low "Pa") -> "J/kg" { specific_volume * (high - low) }
    /// Work of the turbine: in − out.
    rankine_turbine_work(enthalpy_in "J/kg", enthalpy_out "J/kg") -> "J/kg" { enthalpy_in - enthalpy_out }
    /// Heat of the boiler: out − in.
    rankine_heat_added(enthalpy_out "J/kg", enthalpy_in "J/kg") -> "J/kg" { enthalpy_out - enthalpy_in }
    /// Share of the turbine's work that the pump takes: pump / turbine.
    rankine_back_work_ratio(pump_work "J/kg", turbine_work "J/kg") -> "1" { over_or_zero(pump_work, turbine_work) }
    /// Efficiency of a cycle: work / heat.
    rankine_thermal_efficiency(net_work "J/kg", heat "J/kg") -> "1" { over_or_zero(net_work, heat) }
    /// Efficiency with two turbines: (w₁ + w₂ − pump) / (heat + reheat).
    rankine_reheat_efficiency(work_1 "J/kg", work_2 "J/kg", pump_work "J/kg", heat "J/kg", reheat "J/kg") -> "1" {
        over_or_zero(work_1 + work_2 - pump_work, heat + reheat)
    }
    /// A turbine's share of the ideal work: (in − actual) / (in − ideal).
    rankine_isentropic_turbine_efficiency(enthalpy_in "J/kg", actual_out "J/kg", ideal_out "J/kg") -> "1" {
        over_or_zero(enthalpy_in - actual_out, enthalpy_in - ideal_out)
    }

    /// Efficiency of an ideal gas turbine: 1 − r^−e. 0 if r ≤ 0.
    brayton_efficiency(pressure_ratio "1", gamma "1") -> "1" { 1.0 - 1.0 / isentropic_factor(pressure_ratio, gamma) }
    /// Temperature after the compressor: T r^e. T if r ≤ 0.
    brayton_temperature_after_compression(temperature "K", pressure_ratio "1", gamma "1") -> "K" {
        temperature * isentropic_factor(pressure_ratio, gamma)
    }
    /// Temperature after the turbine: T / r^e. T if r ≤ 0.
    brayton_temperature_after_expansion(temperature "K", pressure_ratio "1", gamma "1") -> "K" {
        temperature / isentropic_factor(pressure_ratio, gamma)
    }
    /// Work that the compressor takes: c (outlet − inlet).
    brayton_compressor_work(specific_heat "J/(kg·K)", inlet "K", outlet "K") -> "J/kg" {
        specific_heat * (outlet - inlet)
    }
    /// Work that the turbine gives: c (inlet − outlet).
    brayton_turbine_work(specific_heat "J/(kg·K)", inlet "K", outlet "K") -> "J/kg" { specific_heat * (inlet - outlet) }
    /// Work that is left: turbine − compressor.
    brayton_net_specific_work(turbine_work "J/kg", compressor_work "J/kg") -> "J/kg" { turbine_work - compressor_work }
    /// Pressure ratio of the most work: (hottest / coldest)^(1/(2e)). 1 if coldest ≤ 0 or γ ≤ 1.
    brayton_optimal_pressure_ratio(hottest "K", coldest "K", gamma "1") -> "1" {
        if coldest <= 0.0 || gamma <= 1.0 { 1.0 } else { pow(hottest / coldest, gamma / (2.0 * (gamma - 1.0))) }
    }
    /// Ideal over actual work of a compressor: (ideal − inlet) / (actual − inlet).
    brayton_isentropic_compressor_efficiency(inlet "K", ideal_outlet "K", actual_outlet "K") -> "1" {
        over_or_zero(ideal_outlet - inlet, actual_outlet - inlet)
    }

    /// Efficiency of an ideal petrol engine: 1 − r^(1−γ). 0 if r ≤ 0.
    otto_efficiency(compression_ratio "1", gamma "1") -> "1" {
        if compression_ratio <= 0.0 { 0.0 } else { 1.0 - pow(compression_ratio, 1.0 - gamma) }
    }
    /// Efficiency of an ideal diesel engine with cut-off ratio c: 1 − r^(1−γ) (c^γ − 1) / (γ (c − 1)). 0 if r ≤ 0;
    /// Otto's if c is within 1e-6 of 1.
    otto_diesel_efficiency(compression_ratio "1", cutoff_ratio "1", gamma "1") -> "1" {
        if compression_ratio <= 0.0 || (cutoff_ratio - 1.0).abs() < 1e-6 {
            return otto_efficiency(compression_ratio, gamma);
        }
        let heat_in = gamma * (cutoff_ratio - 1.0);
        over_or_zero(heat_in - pow(compression_ratio, 1.0 - gamma) * (pow(cutoff_ratio, gamma) - 1.0), heat_in)
    }
    /// Steady pressure that would do a cycle's work: W / V.
    otto_mean_effective_pressure(work "J", displacement "m³") -> "Pa" { over_or_zero(work, displacement) }
    /// Compression ratio: greatest / least.
    otto_compression_ratio_from_volumes(greatest "m³", least "m³") -> "1" { over_or_zero(greatest, least) }
    /// How well a cylinder fills: actual / ideal.
    otto_volumetric_efficiency(actual_air "kg", ideal_air "kg") -> "1" { over_or_zero(actual_air, ideal_air) }
    /// Power of a piston engine: P V (rpm / 60) / (strokes / 2).
    otto_engine_power(mean_pressure "Pa", displacement "m³", rpm "1/min", strokes "1") -> "W" {
        over_or_zero(mean_pressure * displacement * rpm / 60.0, strokes / 2.0)
    }
    /// Temperature after the burn: T r^(γ−1) + q / c. The first term is T if r ≤ 0.
    otto_peak_temperature(intake "K", compression_ratio "1", gamma "1", heat "J/kg", specific_heat "J/(kg·K)") -> "K" {
        let factor = if compression_ratio <= 0.0 { 1.0 } else { pow(compression_ratio, gamma - 1.0) };
        intake * factor + over_or_zero(heat, specific_heat)
    }

    /// Heat that the evaporator takes up: out − in.
    refrigeration_effect(enthalpy_out "J/kg", enthalpy_in "J/kg") -> "J/kg" { enthalpy_out - enthalpy_in }
    /// Work of a vapour compressor: out − in.
    refrigeration_compressor_work_vc(enthalpy_out "J/kg", enthalpy_in "J/kg") -> "J/kg" { enthalpy_out - enthalpy_in }
    /// Performance of a refrigerator: heat / work.
    refrigeration_cop_refrigerator(heat_removed "J", work "J") -> "1" { over_or_zero(heat_removed, work) }
    /// Performance of a heat pump: heat / work.
    refrigeration_cop_heat_pump(heat_delivered "J", work "J") -> "1" { over_or_zero(heat_delivered, work) }
    /// Flow of refrigerant: capacity / effect.
    refrigeration_mass_flow_rate_refrigerant(capacity "W", effect "J/kg") -> "kg/s" { over_or_zero(capacity, effect) }
    /// Best performance of a refrigerator: cold / (hot − cold).
    refrigeration_carnot_cop_refrigerator(cold "K", hot "K") -> "1" { over_or_zero(cold, hot - cold) }
    /// Best performance of a heat pump: hot / (hot − cold).
    refrigeration_carnot_cop_heat_pump(cold "K", hot "K") -> "1" { over_or_zero(hot, hot - cold) }
    /// A refrigerator's performance as a heat pump: COP + 1.
    refrigeration_cop_relation(refrigerator_cop "1") -> "1" { refrigerator_cop + 1.0 }

    /// Logarithmic mean temperature difference: (ΔT₁ − ΔT₂) / ln(ΔT₁/ΔT₂). ΔT₁ if they are within 1e-6 of each other;
    /// else 0 if either ≤ 0.
    hx_lmtd(difference_1 "K", difference_2 "K") -> "K" {
        let gap = (difference_1 - difference_2).abs();
        if gap < 1e-6 {
            difference_1
        } else if difference_1 <= 0.0 || difference_2 <= 0.0 {
            0.0
        } else {
            gap / log1p(gap / difference_1.min(difference_2))
        }
    }
    /// Heat flow of an exchanger: U A ΔT.
    hx_heat_transfer_lmtd(coefficient "W/(m²·K)", area "m²", lmtd "K") -> "W" { coefficient * area * lmtd }
    /// Area that a heat flow needs: Q / (U ΔT).
    hx_required_area(heat_flow "W", coefficient "W/(m²·K)", lmtd "K") -> "m²" {
        over_or_zero(heat_flow, coefficient * lmtd)
    }
    /// Capacity rate of a stream: ṁ c.
    hx_capacity_rate(mass_flow "kg/s", specific_heat "J/(kg·K)") -> "W/K" { mass_flow * specific_heat }
    /// Number of transfer units: UA / C.
    hx_ntu(conductance "W/K", least_capacity_rate "W/K") -> "1" { over_or_zero(conductance, least_capacity_rate) }
    /// Effectiveness with streams side by side: (1 − exp(−N (1 + c))) / (1 + c).
    hx_effectiveness_parallel_flow(ntu "1", capacity_ratio "1") -> "1" {
        over_or_zero(risen(ntu * (1.0 + capacity_ratio)), 1.0 + capacity_ratio)
    }
    /// Effectiveness with opposed streams: (1 − x) / (1 − c x), x = exp(−N (1 − c)). N / (1 + N) if c is within 1e-6
    /// of 1.
    hx_effectiveness_counter_flow(ntu "1", capacity_ratio "1") -> "1" {
        let shortfall = 1.0 - capacity_ratio;
        if shortfall.abs() < 1e-6 {
            return over_or_zero(ntu, 1.0 + ntu);
        }
        let rise = risen(ntu * shortfall);
        over_or_zero(rise, shortfall + capacity_ratio * rise)
    }
    /// Heat flow of an endless exchanger: C (hot − cold).
    hx_max_possible_heat(least_capacity_rate "W/K", hot "K", cold "K") -> "W" { least_capacity_rate * (hot - cold) }
    /// Heat flow at an effectiveness: ε C (hot − cold).
    hx_effectiveness_to_heat(effectiveness "1", least_capacity_rate "W/K", hot "K", cold "K") -> "W" {
        effectiveness * hx_max_possible_heat(least_capacity_rate, hot, cold)
    }
}
