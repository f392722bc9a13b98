use libm::{exp, log, pow};

use crate::catalogue::laws;
use crate::constants::STANDARD_GRAVITY_M_S2 as G0;
use crate::math::{cube, fourth, risen, square};

laws! {
    /// Rockets, jets, propellers and ion drives. g₀ is 9.80665 m/s², F the thrust, ṁ a mass flow and γ the ratio of the
    /// heat capacities.
    mod propulsion;

    /// The rocket equation: v ln(m₀/m₁).
    tsiolkovsky_delta_v(exhaust_speed "m/s", initial_mass "kg", final_mass "kg") -> "m/s" {
        exhaust_speed * log(initial_mass / final_mass)
    }
    /// The rocket equation: g₀ Isp ln(m₀/m₁).
    delta_v_from_isp(specific_impulse "s", initial_mass "kg", final_mass "kg") -> "m/s" {
        tsiolkovsky_delta_v(exhaust_velocity_from_isp(specific_impulse), initial_mass, final_mass)
    }
    /// Effective exhaust speed: g₀ Isp.
    exhaust_velocity_from_isp(specific_impulse "s") -> "m/s" { G0 * specific_impulse }
    /// Specific impulse: F / (ṁ g₀).
    rocket_specific_impulse(thrust "N", mass_flow "kg/s") -> "s" { thrust / (mass_flow * G0) }
    /// Thrust over weight on Earth: F / (m g₀).
    thrust_to_weight(thrust "N", mass "kg") -> "1" { thrust / (mass * G0) }
    /// Initial over final mass: exp(Δv / v).
    mass_ratio(delta_v "m/s", exhaust_speed "m/s") -> "1" { exp(delta_v / exhaust_speed) }
    /// Propellant's share of the initial mass: 1 − exp(−Δv / v).
    propellant_mass_fraction(delta_v "m/s", exhaust_speed "m/s") -> "1" { risen(delta_v / exhaust_speed) }
    /// Thrust of a rocket: ṁ v + (exit − ambient) A.
    rocket_thrust(mass_flow "kg/s", exhaust_speed "m/s", exit "Pa", ambient "Pa", exit_area "m²") -> "N" {
        mass_flow * exhaust_speed + (exit - ambient) * exit_area
    }
    /// Speed out of an ideal nozzle: √(2γ / (γ − 1) × R T (1 − (exit / chamber)^((γ−1)/γ))).
    nozzle_exit_velocity(temperature "K", gamma "1", gas_constant "J/(kg·K)", exit "Pa", chamber "Pa") -> "m/s" {
        let exponent = (gamma - 1.0) / gamma;
        (2.0 / exponent * gas_constant * temperature * (1.0 - pow(exit / chamber, exponent))).sqrt()
    }
    /// A nozzle's area over its throat's: ((2 + (γ − 1) M²) / (γ + 1))^((γ+1)/(2(γ−1))) / M.
    area_ratio(mach "1", gamma "1") -> "1" {
        pow((2.0 + (gamma - 1.0) * square(mach)) / (gamma + 1.0), (gamma + 1.0) / (2.0 * (gamma - 1.0))) / mach
    }
    /// Characteristic speed of a chamber: √(R T / (γ (2 / (γ + 1))^((γ+1)/(γ−1)))).
    characteristic_velocity(temperature "K", gamma "1", gas_constant "J/(kg·K)") -> "m/s" {
        (gas_constant * temperature / (gamma * pow(2.0 / (gamma + 1.0), (gamma + 1.0) / (gamma - 1.0)))).sqrt()
    }

    /// Thrust of a jet: ṁ (exhaust − flight).
    turbojet_thrust(air_flow "kg/s", exhaust_speed "m/s", flight_speed "m/s") -> "N" {
        air_flow * (exhaust_speed - flight_speed)
    }
    /// Thrust of a jet, its fuel included: (air + fuel) × exhaust − air × flight.
    thrust_with_fuel(air_flow "kg/s", fuel_flow "kg/s", exhaust_speed "m/s", flight_speed "m/s") -> "N" {
        (air_flow + fuel_flow) * exhaust_speed - air_flow * flight_speed
    }
    /// Thrust of a turbofan: the sum of ṁ (v − flight) over core and fan.
    bypass_thrust(core_flow "kg/s", fan_flow "kg/s", core_speed "m/s", fan_speed "m/s", flight_speed "m/s") -> "N" {
        turbojet_thrust(core_flow, core_speed, flight_speed) + turbojet_thrust(fan_flow, fan_speed, flight_speed)
    }
    /// Thrust for its air: F / ṁ.
    specific_thrust(thrust "N", air_flow "kg/s") -> "N·s/kg" { thrust / air_flow }
    /// Fuel for its thrust: ṁ / F.
    tsfc(fuel_flow "kg/s", thrust "N") -> "kg/(N·s)" { fuel_flow / thrust }
    /// Bypass ratio: fan / core.
    bypass_ratio(fan_flow "kg/s", core_flow "kg/s") -> "1" { fan_flow / core_flow }
    /// Share of a jet's power that moves the craft: 2 flight / (exhaust + flight).
    propulsive_efficiency(exhaust_speed "m/s", flight_speed "m/s") -> "1" {
        2.0 * flight_speed / (exhaust_speed + flight_speed)
    }
    /// Share of the fuel's heat that speeds the air: (exhaust² − flight²) / (2 f q).
    thermal_efficiency_jet(exhaust_speed "m/s", flight_speed "m/s", heating_value "J/kg", fuel_ratio "kg/kg") -> "1" {
        (square(exhaust_speed) - square(flight_speed)) / (2.0 * fuel_ratio * heating_value)
    }
    /// Efficiency from fuel to motion: the product of the two.
    overall_efficiency(propulsive "1", thermal "1") -> "1" { propulsive * thermal }

    /// Thrust coefficient of a propeller: F / (ρ n² D⁴).
    thrust_coefficient(thrust "N", density "kg/m³", revolutions "1/s", diameter "m") -> "1" {
        thrust / thrust_from_coefficient(1.0, density, revolutions, diameter)
    }
    /// Thrust of a propeller: C ρ n² D⁴.
    thrust_from_coefficient(coefficient "1", density "kg/m³", revolutions "1/s", diameter "m") -> "N" {
        coefficient * density * square(revolutions) * fourth(diameter)
    }
    /// Power coefficient of a propeller: P / (ρ n³ D⁵).
    power_coefficient(power "W", density "kg/m³", revolutions "1/s", diameter "m") -> "1" {
        power / power_from_coefficient(1.0, density, revolutions, diameter)
    }
    /// Power of a propeller: C ρ n³ D⁵.
    power_from_coefficient(coefficient "1", density "kg/m³", revolutions "1/s", diameter "m") -> "W" {
        coefficient * density * cube(revolutions) * fourth(diameter) * diameter
    }
    /// Diameters flown in one revolution: v / (n D).
    advance_ratio(speed "m/s", revolutions "1/s", diameter "m") -> "1" { speed / (revolutions * diameter) }
    /// Efficiency of a propeller: Ct J / Cp.
    propeller_efficiency(thrust_coefficient "1", power_coefficient "1", advance_ratio "1") -> "1" {
        thrust_coefficient * advance_ratio / power_coefficient
    }
    /// Speed of the air through a hovering rotor: √(F / (2ρA)).
    disk_actuator_induced_velocity(thrust "N", density "kg/m³", area "m²") -> "m/s" {
        (thrust / (2.0 * density * area)).sqrt()
    }
    /// Least power to hover: F √(F / (2ρA)).
    ideal_hover_power(thrust "N", density "kg/m³", area "m²") -> "W" {
        thrust * disk_actuator_induced_velocity(thrust, density, area)
    }
    /// Efficiency of a hovering rotor: ideal / actual.
    figure_of_merit(ideal_power "W", actual_power "W") -> "1" { ideal_power / actual_power }

    /// Speed of an ion after a voltage: √(2 V q/m).
    ion_exhaust_velocity(voltage "V", charge_per_mass "C/kg") -> "m/s" { (2.0 * voltage * charge_per_mass).sqrt() }
    /// Thrust of an ion drive: ṁ v.
    ion_thrust(mass_flow "kg/s", exhaust_speed "m/s") -> "N" { mass_flow * exhaust_speed }
    /// Thrust of an ion beam: I √(2 m V / q).
    thrust_from_beam_current(current "A", voltage "V", ion_mass "kg", ion_charge "C") -> "N" {
        current * (2.0 * ion_mass * voltage / ion_charge).sqrt()
    }
    /// Specific impulse: v / g₀.
    specific_impulse_electric(exhaust_speed "m/s") -> "s" { exhaust_speed / G0 }
    /// Power in the exhaust: F v / 2.
    thrust_power(thrust "N", exhaust_speed "m/s") -> "W" { thrust * exhaust_speed / 2.0 }
    /// Share of the input that is in the exhaust: F v / (2P).
    total_efficiency_electric(thrust "N", exhaust_speed "m/s", power "W") -> "1" {
        thrust_power(thrust, exhaust_speed) / power
    }
    /// Thrust for its power: F / P.
    thrust_to_power_ratio(thrust "N", power "W") -> "N/W" { thrust / power }
    /// Share of the propellant that leaves as ions: I m / (q ṁ).
    propellant_utilization(current "A", mass_flow "kg/s", ion_charge "C", ion_mass "kg") -> "1" {
        current * ion_mass / (ion_charge * mass_flow)
    }
}
