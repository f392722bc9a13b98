use std::f64::consts::TAU;

use crate::catalogue::laws;
use crate::constants::GRAVITATION_N_M2_KG2 as G;
use crate::math::{cube, over_or_infinite, square};

laws! {
    /// Motion, energy, orbits, friction, springs and inertia. G is 6.67430e-11 N·m²/kg².
    mod mechanics;

    /// Speed after a distance at steady acceleration: √max(0, v² + 2as).
    velocity_from_displacement(initial_speed "m/s", acceleration "m/s²", distance "m") -> "m/s" {
        (square(initial_speed) + 2.0 * acceleration * distance).max(0.0).sqrt()
    }
    /// Energy of motion: ½ m v².
    kinetic_energy_scalar(mass "kg", speed "m/s") -> "J" { 0.5 * mass * square(speed) }
    /// Energy of height: m g h.
    gravitational_potential_energy(mass "kg", gravity "m/s²", height "m") -> "J" { mass * gravity * height }
    /// Energy in a spring: ½ k x².
    elastic_potential_energy(stiffness "N/m", stretch "m") -> "J" { 0.5 * stiffness * square(stretch) }
    /// Work of a force at an angle to the path: F s cos θ.
    work_at_angle(force "N", distance "m", angle "rad") -> "J" { force * distance * libm::cos(angle) }
    /// Mean power: W / t. Infinite if t ≤ 0.
    power_from_work(work "J", time "s") -> "W" { over_or_infinite(work, time) }
    /// Attraction of two masses: G m₁ m₂ / r². Infinite if r ≤ 0.
    gravitational_force(mass_1 "kg", mass_2 "kg", distance "m") -> "N" {
        if distance <= 0.0 { f64::INFINITY } else { G * mass_1 * mass_2 / square(distance) }
    }
    /// Gravity on a sphere: GM / r². Infinite if r ≤ 0.
    surface_gravity(mass "kg", radius "m") -> "m/s²" { gravitational_force(mass, 1.0, radius) }
    /// Speed that leaves a body for good: √(2GM / r). Infinite if r ≤ 0.
    escape_velocity(mass "kg", radius "m") -> "m/s" { orbital_velocity(2.0 * mass, radius) }
    /// Speed of a circular orbit: √(GM / r). Infinite if r ≤ 0.
    orbital_velocity(mass "kg", radius "m") -> "m/s" { over_or_infinite(G * mass, radius).sqrt() }
    /// Time of one orbit: 2π √(a³ / (GM)). Infinite if either ≤ 0.
    orbital_period(mass "kg", semi_major_axis "m") -> "s" {
        if semi_major_axis <= 0.0 {
            return f64::INFINITY;
        }
        TAU * over_or_infinite(cube(semi_major_axis), G * mass).sqrt()
    }
    /// Most friction at rest: μ N.
    static_friction_max(coefficient "1", normal_force "N") -> "N" { coefficient * normal_force }
    /// Friction while sliding: μ N.
    kinetic_friction(coefficient "1", normal_force "N") -> "N" { coefficient * normal_force }
    /// Hooke's law: −k x.
    spring_force(stiffness "N/m", stretch "m") -> "N" { -stiffness * stretch }
    /// Force of a spring and a damper: −k x − c v.
    damped_spring_force(stiffness "N/m", damping "N·s/m", stretch "m", velocity "m/s") -> "N" {
        spring_force(stiffness, stretch) - damping * velocity
    }
    /// Inertia of a ball: 2/5 m r².
    moment_of_inertia_solid_sphere(mass "kg", radius "m") -> "kg·m²" { 2.0 * mass * square(radius) / 5.0 }
    /// Inertia of a thin shell: 2/3 m r².
    moment_of_inertia_hollow_sphere(mass "kg", radius "m") -> "kg·m²" { 2.0 * mass * square(radius) / 3.0 }
    /// Inertia of a cylinder about its axis: ½ m r².
    moment_of_inertia_solid_cylinder(mass "kg", radius "m") -> "kg·m²" { mass * square(radius) / 2.0 }
    /// Inertia of a thin tube about its axis: m r².
    moment_of_inertia_hollow_cylinder(mass "kg", radius "m") -> "kg·m²" { mass * square(radius) }
    /// Inertia of a rod about its middle: m L² / 12.
    moment_of_inertia_solid_rod_center(mass "kg", length "m") -> "kg·m²" { mass * square(length) / 12.0 }
    /// Inertia of a rod about its end: m L² / 3.
    moment_of_inertia_solid_rod_end(mass "kg", length "m") -> "kg·m²" { mass * square(length) / 3.0 }
    /// Inertia of a plate about the normal through its middle: m (w² + h²) / 12.
    moment_of_inertia_rectangular_plate(mass "kg", width "m", height "m") -> "kg·m²" {
        mass * (square(width) + square(height)) / 12.0
    }
}
