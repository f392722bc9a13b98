"""Writes worked.txt: every law's value at 50 digits, without the Rust. Run `python3 work_out.py`; it needs mpmath.

Where a law follows from a balance, an integral or a limit, that is what is evaluated here, not the closed form.
A lambda's defaults are its first case. Two more are drawn within 6% of it; `order` and `count` stay whole.
"""

import random
from collections.abc import Callable
from inspect import signature
from pathlib import Path

from mpmath import (asin, atan, cos, cosh, diff, e, erf, erfinv, exp, factorial, findroot, gammainc, inf, log, mp, mpc,
                    mpf, ncdf, npdf, nstr, pi, quad, sin, sqrt, tan)

mp.dps = 50
Formula = Callable[..., mpf | bool]
LAWS: dict[str, Formula] = {}

R, RC, G, G0 = mpf("8.314462618"), mpf("8.314"), mpf("6.6743e-11"), mpf("9.80665")
H, C, Q, ME = mpf("6.62607015e-34"), mpf(299792458), mpf("1.602176634e-19"), mpf("9.1093837e-31")
KB, NA, EPS0, MU0 = mpf("1.380649e-23"), mpf("6.02214076e23"), mpf("8.854188e-12"), mpf("1.256637e-6")
SIGMA = 2 * pi**5 * KB**4 / (15 * H**3 * C**2)


def module(name: str, **laws: Formula) -> None:
    LAWS.update({f"{name}.{law}": formula for law, formula in laws.items()})


def area(f: Formula, *points: float) -> mpf:
    with mp.workdps(25):
        return quad(f, points)


def root(f: Formula, low: float, high: float) -> mpf:
    """By halving, which no scale upsets."""
    low, high = mpf(low), mpf(high)
    rises = f(low) < f(high)
    assert f(low) * f(high) < 0
    for _ in range(250):
        middle = (low + high) / 2
        low, high = (middle, high) if (f(middle) < 0) == rises else (low, middle)
    return low


def linear(f: Formula) -> mpf:
    """The root of a straight line."""
    return f(mpf(0)) / (f(mpf(0)) - f(mpf(1)))


def lg(x: mpf) -> mpf:
    return log(x) / log(10)


module(
    "thermodynamics",
    ideal_gas_pressure=lambda n=2, T=310, V=0.05: linear(lambda P: P * V - n * R * T),
    ideal_gas_volume=lambda n=2, T=310, P=9e4: linear(lambda V: P * V - n * R * T),
    ideal_gas_temperature=lambda P=9e4, V=0.05, n=2: linear(lambda T: P * V - n * R * T),
    ideal_gas_moles=lambda P=9e4, V=0.05, T=310: linear(lambda n: P * V - n * R * T),
    van_der_waals_pressure=lambda n=2, T=310, V=2e-3, a=0.364, b=4.3e-5:
        linear(lambda P: (P + a * n**2 / V**2) * (V - n * b) - n * R * T),
    internal_energy_change=lambda q=500, w=120: linear(lambda u: u + w - q),
    work_isobaric=lambda P=2e5, dV=-0.03: area(lambda _: P, 0, dV),
    work_isothermal=lambda n=2, T=310, a=0.02, b=0.07: area(lambda V: n * R * T / V, a, b),
    entropy_change_isothermal=lambda n=2, a=0.02, b=0.07: area(lambda V: n * R / V, a, b),
    work_adiabatic=lambda P1=5e5, V1=0.01, P2=1e5, V2=0.03, g=1.4: P1 * V1 / (g - 1) - P2 * V2 / (g - 1),
    heat_capacity_monatomic_cv=lambda n=3: 3 * n * R / 2,
    heat_capacity_monatomic_cp=lambda n=3: 3 * n * R / 2 + n * R,
    heat_capacity_diatomic_cv=lambda n=3: 5 * n * R / 2,
    heat_capacity_diatomic_cp=lambda n=3: 5 * n * R / 2 + n * R,
    heat_required=lambda m=2, c=4186, dT=35: m * c * dT,
    temperature_change=lambda q=9e3, m=2, c=450: linear(lambda dT: m * c * dT - q),
    entropy_change_reversible=lambda q=900, T=310: q / T,
    carnot_efficiency=lambda c=290, h=800: (h - c) / h,
    cop_refrigerator=lambda c=250, h=310: 1 / (h / c - 1),
    cop_heat_pump=lambda c=250, h=310: 1 / (1 - c / h),
    heat_conduction_rate=lambda k=1.7, A=3, dT=25, L=0.2: dT / (L / (k * A)),
    heat_convection_rate=lambda h=25, A=3, s=380, f=290: (s - f) / (1 / (h * A)),
    heat_radiation_rate=lambda eps=0.8, A=3, s=600, o=290: eps * A * (SIGMA * s**4 - SIGMA * o**4),
    heat_phase_change=lambda m=3, L=334e3: m * L,
    enthalpy=lambda U=4e3, P=1e5, V=0.02: U + P * V,
    enthalpy_change_isobaric=lambda q=-750: q,
    gibbs_free_energy=lambda h=-9e4, T=298, S=-190: linear(lambda g: g + T * S - h),
    helmholtz_free_energy=lambda U=5e4, T=298, S=70: linear(lambda f: f + T * S - U),
)


def diesel(r: mpf, cutoff: mpf, g: mpf) -> mpf:
    """From the temperatures at the cycle's corners, the first being 1."""
    T2 = r ** (g - 1)
    T3 = T2 * cutoff
    T4 = T3 * (cutoff / r) ** (g - 1)
    return 1 - (T4 - 1) / (g * (T3 - T2))


def best_brayton(hot: mpf, cold: mpf, g: mpf) -> mpf:
    def work(r: mpf) -> mpf:
        return hot * (1 - r ** (1 / g - 1)) - cold * (r ** (1 - 1 / g) - 1)

    return root(lambda r: diff(work, r), 1, 500)


def log_mean(a: mpf, b: mpf) -> mpf:
    return (a - b) / log(a / b)


module(
    "thermocycles",
    rankine_carnot_efficiency=lambda h=800, c=290: (h - c) / h,
    rankine_ideal_efficiency=lambda t1=3.4e6, t2=2.2e6, p1=1.9e5, p2=2.3e5: 1 - (t2 - p1) / (t1 - p2),
    rankine_pump_work=lambda v=1e-3, hi=8e6, lo=1e4: area(lambda _: v, lo, hi),
    rankine_turbine_work=lambda i=3.4e6, o=2.2e6: i - o,
    rankine_heat_added=lambda o=3.4e6, i=2e5: o - i,
    rankine_back_work_ratio=lambda p=8e3, t=1.2e6: p / t,
    rankine_thermal_efficiency=lambda w=1.1e6, q=3.2e6: w / q,
    rankine_reheat_efficiency=lambda a=6e5, b=9e5, p=1e4, q=3e6, re=5e5: (a + b - p) / (q + re),
    rankine_isentropic_turbine_efficiency=lambda i=3.4e6, a=2.5e6, s=2.1e6: linear(lambda n: i - n * (i - s) - a),
    brayton_efficiency=lambda r=12, g=1.4: 1 - 1 / (r / r ** (1 / g)),
    brayton_temperature_after_compression=lambda T=290, r=12, g=1.4: T * r / r ** (1 / g),
    brayton_temperature_after_expansion=lambda T=1400, r=12, g=1.33: T / r * r ** (1 / g),
    brayton_compressor_work=lambda c=1005, a=290, b=600: area(lambda _: c, a, b),
    brayton_turbine_work=lambda c=1150, a=1400, b=800: -area(lambda _: c, a, b),
    brayton_net_specific_work=lambda t=7e5, c=3e5: t - c,
    brayton_optimal_pressure_ratio=lambda h=1400, c=290, g=1.4: best_brayton(h, c, g),
    brayton_isentropic_compressor_efficiency=lambda i=290, s=560, a=650: linear(lambda n: n * (a - i) - (s - i)),
    otto_efficiency=lambda r=9.5, g=1.4: 1 - r / r**g,
    otto_diesel_efficiency=lambda r=17, c=2.2, g=1.4: diesel(r, c, g),
    otto_mean_effective_pressure=lambda W=500, V=5e-4: W / V,
    otto_compression_ratio_from_volumes=lambda a=5.5e-4, b=5e-5: a / b,
    otto_volumetric_efficiency=lambda a=5e-4, i=6e-4: a / i,
    otto_engine_power=lambda P=1e6, V=2e-3, rpm=3000, s=4: P * V * rpm / (30 * s),
    otto_peak_temperature=lambda T=300, r=9, g=1.4, q=1.5e6, c=718: T * r**g / r + q / c,
    refrigeration_effect=lambda o=3.9e5, i=2.5e5: o - i,
    refrigeration_compressor_work_vc=lambda o=4.6e5, i=3.9e5: o - i,
    refrigeration_cop_refrigerator=lambda q=140, w=40: q / w,
    refrigeration_cop_heat_pump=lambda q=180, w=40: q / w,
    refrigeration_mass_flow_rate_refrigerant=lambda q=5e3, h=1.4e5: q / h,
    refrigeration_carnot_cop_refrigerator=lambda c=250, h=310: 1 / (h / c - 1),
    refrigeration_carnot_cop_heat_pump=lambda c=250, h=310: 1 / (1 - c / h),
    refrigeration_cop_relation=lambda c=3.5: c + 1,
    hx_lmtd=lambda a=15, b=70: area(lambda x: a * (b / a) ** x, 0, 1),
    hx_heat_transfer_lmtd=lambda U=500, A=4, d=36: U * A * d,
    hx_required_area=lambda q=7e4, U=500, d=36: linear(lambda A: U * A * d - q),
    hx_capacity_rate=lambda m=0.7, c=4186: m * c,
    hx_ntu=lambda ua=2e3, c=900: ua / c,
    hx_effectiveness_parallel_flow=lambda N=1.6, c=0.6:
        root(lambda x: N * log_mean(1, 1 - x - c * x) - x, 1e-3, (1 - mpf(1e-9)) / (1 + c)),
    hx_effectiveness_counter_flow=lambda N=1.6, c=0.6: root(lambda x: N * log_mean(1 - x, 1 - c * x) - x, 1e-3, 0.999),
    hx_max_possible_heat=lambda m=900, h=370, c=290: m * h - m * c,
    hx_effectiveness_to_heat=lambda x=0.7, m=900, h=370, c=290: x * (m * h - m * c),
)


def column(E: mpf, y: mpf, s: mpf) -> mpf:
    euler = pi**2 * E / s**2
    return euler if euler < y / 2 else y * (1 - y / (4 * euler))


def disc(inner: mpf, outer: mpf) -> mpf:
    """Half of the polar moment."""
    return area(lambda r: r**2 * 2 * pi * r, inner, outer) / 2


module(
    "structures",
    bending_stress=lambda M=4e3, y=0.1, I=6e-5: M / (I / y),
    shear_stress=lambda V=9e3, q=4e-4, I=6e-5, b=0.08: V * q / I / b,
    section_modulus=lambda I=6e-5, c=0.1: I / c,
    beam_deflection_cantilever_end_load=lambda P=900, L=3, E=2e11, I=6e-6, x=1.7:
        area(lambda s: P * (L - s) * (x - s), 0, x) / (E * I),
    beam_deflection_cantilever_max=lambda P=900, L=3, E=2e11, I=6e-6: area(lambda s: P * s * s, 0, L) / (E * I),
    beam_deflection_simply_supported_center=lambda P=900, L=3, E=2e11, I=6e-6:
        2 * area(lambda s: P * s / 2 * s / 2, 0, L / 2) / (E * I),
    beam_deflection_udl_simply_supported=lambda w=900, L=3, E=2e11, I=6e-6:
        2 * area(lambda s: w * s * (L - s) / 2 * s / 2, 0, L / 2) / (E * I),
    max_moment_cantilever_end=lambda P=900, L=3: P * L,
    max_moment_simply_supported_center=lambda P=900, L=3: P / 2 * L / 2,
    max_moment_udl=lambda w=900, L=3: area(lambda s: w * (L / 2 - s), 0, L / 2),
    moment_of_area_rectangle=lambda b=0.1, h=0.3: area(lambda y: b * y**2, -h / 2, h / 2),
    moment_of_area_circle=lambda r=0.2: disc(0, r),
    moment_of_area_hollow_circle=lambda o=0.2, i=0.15: disc(i, o),
    moment_of_area_i_beam=lambda b=0.15, h=0.3, w=0.008, f=0.012:
        2 * area(lambda y: w * y**2, 0, h / 2 - f) + 2 * area(lambda y: b * y**2, h / 2 - f, h / 2),
    natural_frequency_cantilever=lambda E=2e11, I=6e-6, m=20, L=3:
        (round(findroot(lambda x: cos(x) * cosh(x) + 1, 2), 7) / L) ** 2 * sqrt(E * I / m) / (2 * pi),
    natural_frequency_simply_supported=lambda E=2e11, I=6e-6, m=20, L=3: (pi / L) ** 2 * sqrt(E * I / m) / (2 * pi),
    euler_critical_load=lambda E=2e11, I=6e-6, L=3, K=0.7: E * I * (pi / (K * L)) ** 2,
    euler_critical_stress=lambda E=2e11, s=150: E * (pi / s) ** 2,
    slenderness_ratio=lambda K=0.7, L=3, r=0.02: K * L / r,
    radius_of_gyration=lambda I=6e-6, A=3e-3: root(lambda r: A * r**2 - I, 0, 1),
    critical_slenderness=lambda E=2e11, y=2.5e8: root(lambda s: E * (pi / s) ** 2 - y / 2, 1, 1e3),
    johnson_buckling_stress=lambda y=2.5e8, E=2e11, s=60: column(E, y, s),
    column_strength=lambda E=2e11, y=2.5e8, s=60: column(E, y, s),
    buckling_safety_factor=lambda c=2.5e5, P=9e4: c / P,
    endurance_limit_steel=lambda u=8e8: u / 2,
    basquin_stress_life=lambda a=3e8, f=9e8, b=-0.1: root(lambda n: f * n**b - a, 1, 1e9),
    goodman_factor=lambda a=1e8, m=1.5e8, u=6e8, s=2.8e8: (a * u + m * s) / (s * u),
    soderberg_factor=lambda a=1e8, m=1.5e8, y=4e8, s=2.8e8: (a * y + m * s) / (s * y),
    stress_intensity_factor=lambda s=9e7, a=4e-3, Y=1.12: sqrt(pi * a * (Y * s) ** 2),
    fracture_occurs=lambda K=6e7, c=5e7: not K < c,
    critical_crack_length=lambda K=5e7, s=2e8, Y=1.12: root(lambda a: Y * s * sqrt(pi * a) - K, 0, 1),
    paris_crack_growth_rate=lambda c=1e-29, m=3, K=2e7: exp(log(c) + m * log(K)),
    rule_of_mixtures_modulus=lambda a=2.3e11, m=3.5e9, f=0.6: m + f * (a - m),
    rule_of_mixtures_density=lambda a=1800, m=1200, f=0.6: m + f * (a - m),
    rule_of_mixtures_strength=lambda a=3.5e9, m=8e7, f=0.6: m + f * (a - m),
    composite_poisson_ratio=lambda a=0.2, m=0.35, f=0.6: m + f * (a - m),
    inverse_rule_of_mixtures_transverse=lambda a=7e10, m=3.5e9, f=0.6: a * m / (f * m + (1 - f) * a),
    shear_modulus_composite=lambda a=3e10, m=1.3e9, f=0.6: a * m / (f * m + (1 - f) * a),
    halpin_tsai_modulus=lambda a=7e10, m=3.5e9, f=0.6, x=2:
        m * (a + x * m + x * f * (a - m)) / (a + x * m - f * (a - m)),
    specific_modulus=lambda E=2e11, d=7850: E / d,
    specific_strength=lambda s=4e8, d=7850: s / d,
)

module(
    "mechanics",
    velocity_from_displacement=lambda v=3, a=9.8, s=12: v + a * root(lambda t: v * t + a * t**2 / 2 - s, 0, 99),
    kinetic_energy_scalar=lambda m=7, v=-12: area(lambda u: m * u, 0, v),
    gravitational_potential_energy=lambda m=7, g=9.8, h=12: area(lambda _: m * g, 0, h),
    elastic_potential_energy=lambda k=300, x=0.2: area(lambda s: k * s, 0, x),
    work_at_angle=lambda F=40, s=3, a=2.2: (F * exp(mpc(0, a)) * s).real,
    power_from_work=lambda W=900, t=7: W / t,
    gravitational_force=lambda a=6e24, b=7e22, r=3.8e8: diff(lambda s: -G * a * b / s, r),
    surface_gravity=lambda M=6e24, r=6.4e6: diff(lambda s: -G * M / s, r),
    escape_velocity=lambda M=6e24, r=6.4e6: root(lambda v: v**2 / 2 - G * M / r, 0, 1e6),
    orbital_velocity=lambda M=6e24, r=6.8e6: root(lambda v: v**2 / r - G * M / r**2, 0, 1e6),
    orbital_period=lambda M=6e24, a=4.2e7: root(lambda T: (2 * pi / T) ** 2 * a - G * M / a**2, 1, 1e7),
    static_friction_max=lambda u=0.7, N=90: u * N,
    kinetic_friction=lambda u=0.5, N=90: u * N,
    spring_force=lambda k=300, x=0.2: -diff(lambda s: k * s**2 / 2, x),
    damped_spring_force=lambda k=300, c=7, x=0.2, v=-1.5: -(k * x + c * v),
    moment_of_inertia_solid_sphere=lambda m=7, r=0.3: area(lambda s: 2 * s**2 / 3 * m * 3 * s**2 / r**3, 0, r),
    moment_of_inertia_hollow_sphere=lambda m=7, r=0.3: area(lambda a: (r * sin(a)) ** 2 * m * sin(a) / 2, 0, pi),
    moment_of_inertia_solid_cylinder=lambda m=7, r=0.3: area(lambda s: s**2 * m * 2 * s / r**2, 0, r),
    moment_of_inertia_hollow_cylinder=lambda m=7, r=0.3: m * r * r,
    moment_of_inertia_solid_rod_center=lambda m=7, L=1.3: area(lambda s: s**2 * m / L, -L / 2, L / 2),
    moment_of_inertia_solid_rod_end=lambda m=7, L=1.3: area(lambda s: s**2 * m / L, 0, L),
    moment_of_inertia_rectangular_plate=lambda m=7, w=0.4, h=1.3:
        sum(area(lambda s: s**2 * m / L, -L / 2, L / 2) for L in (w, h)),
)


def series(r: mpf, w: mpf, L: mpf, c: mpf) -> mpc:
    return r + mpc(0, w * L) + 1 / mpc(0, w * c)


def resonance(L: mpf, c: mpf) -> mpf:
    return root(lambda w: series(0, w, L, c).imag, 1, 1e9)


module(
    "electrical",
    ohm_current=lambda V=12, r=470: linear(lambda I: I * r - V),
    ohm_voltage=lambda I=0.03, r=470: I * r,
    ohm_resistance=lambda V=12, I=0.03: linear(lambda r: I * r - V),
    rc_time_constant=lambda r=470, c=2e-6: r * c,
    rl_time_constant=lambda r=470, L=0.03: L / r,
    rlc_natural_frequency=lambda L=0.03, c=2e-6: resonance(L, c),
    resonant_frequency_hz=lambda L=0.03, c=2e-6: resonance(L, c) / (2 * pi),
    rlc_damping_ratio=lambda r=47, L=0.03, c=2e-6: r / (2 * L) / resonance(L, c),
    rlc_quality_factor=lambda r=47, L=0.03, c=2e-6: resonance(L, c) * L / r,
    rc_charge_voltage=lambda V=12, t=0.3, T=0.2: area(lambda s: V / T * exp(-s / T), 0, t),
    rl_current_rise=lambda I=3, t=0.1, T=0.4: area(lambda s: I / T * exp(-s / T), 0, t),
    rc_discharge_voltage=lambda V=12, t=0.3, T=0.2: V / e ** (t / T),
    capacitor_energy=lambda c=2e-3, V=12: area(lambda v: c * v, 0, V),
    inductor_energy=lambda L=0.03, I=3: area(lambda i: L * i, 0, I),
    capacitive_reactance=lambda w=314, c=2e-6: abs(series(0, w, 0, c)),
    inductive_reactance=lambda w=314, L=0.03: w * L,
    rlc_series_impedance=lambda r=47, w=3e3, L=0.03, c=2e-6: abs(series(r, w, L, c)),
    rlc_series_phase=lambda r=47, w=3e3, L=0.03, c=2e-6: log(series(r, w, L, c)).imag,
    power_dc=lambda V=12, I=3: V * I,
    power_resistive=lambda I=3, r=47: I * r * I,
    power_ac_real=lambda V=230, I=3, f=0.8: V * I * f,
    power_factor=lambda P=550, S=690: P / S,
    voltage_divider=lambda V=12, a=470, b=1e3: V - V / (a + b) * a,
    current_divider=lambda I=3, b=470, t=150: linear(lambda i: i * b - I * t),
)


def warmed(x: mpf, E: mpf, a: mpf, b: mpf) -> mpf:
    """The integral of van 't Hoff's d ln x / dT."""
    return x * exp(area(lambda T: E / (RC * T**2), a, b))


def barrier(k1: mpf, a: mpf, k2: mpf, b: mpf) -> mpf:
    return linear(lambda E: log(k1) + E / (RC * a) - log(k2) - E / (RC * b))


def split(K: mpf, c: mpf) -> mpf:
    return root(lambda x: x * x - K * (c - x), 0, c)


def layers(c: mpf, x: mpf) -> mpf:
    """The mean height of stacks, of which those of n layers have the weight c xⁿ."""
    return sum(n * c * x**n for n in range(1, 200)) / (1 + sum(c * x**n for n in range(1, 200)))


module(
    "chemistry",
    arrhenius_rate=lambda A=1e13, E=7.5e4, T=320: A / e ** (E / RC / T),
    activation_energy=lambda k1=0.02, a=290, k2=0.3, b=350: barrier(k1, a, k2, b),
    rate_constant_at_t=lambda k=0.02, E=5e4, a=290, b=350: warmed(k, E, a, b),
    first_order_concentration=lambda c=0.8, k=0.02, t=70: root(lambda x: log(c / x) - k * t, 1e-9, c),
    second_order_concentration=lambda c=0.8, k=0.02, t=70: c / (1 + c * k * t),
    half_life_first_order=lambda k=0.02: area(lambda c: 1 / (k * c), 0.5, 1),
    half_life_second_order=lambda k=0.02, c=0.8: area(lambda x: 1 / (k * x * x), c / 2, c),
    equilibrium_constant=lambda g=-1.2e4, T=298: root(lambda K: g + RC * T * log(K), 1, 1e6),
    standard_gibbs_from_k=lambda K=130, T=298: RC * T * log(1 / K),
    equilibrium_constant_at_t=lambda K=130, h=-9e4, a=298, b=400: warmed(K, h, a, b),
    reaction_direction=lambda g=-1.2e4, K=130, q=4, T=298: -RC * T * log(K) + RC * T * log(q),
    equilibrium_conversion_single=lambda K=3: linear(lambda x: x - K * (1 - x)),
    lechatelier_pressure_shift=lambda K=3, a=1e5, b=4e5, n=-2: linear(lambda x: x * b**n - K * a**n),
    lechatelier_temperature=lambda K=130, a=298, b=400, h=-9e4: warmed(K, h, a, b),
    enthalpy_at_temperature=lambda h=-9e4, c=-45, a=298, b=700: h + area(lambda _: c, a, b),
    ph_from_h_concentration=lambda c=3e-5: lg(1 / c),
    poh_from_oh_concentration=lambda c=2e-3: lg(1 / c),
    pka=lambda K=1.8e-5: lg(1 / K),
    h_concentration_from_ph=lambda p=4.7: 1 / 10**p,
    poh_from_ph=lambda p=4.7: -lg(mpf("1e-14") / 10**-p),
    henderson_hasselbalch=lambda p=4.76, b=0.3, a=0.1: -lg(10**-p * a / b),
    buffer_ph=lambda p=7.2, b=0.05, a=0.2: -lg(10**-p * a / b),
    weak_acid_h_concentration=lambda K=1.8e-3, c=0.1: split(K, c),
    weak_acid_dissociation=lambda K=1.8e-3, c=0.1: root(lambda a: c * a * a - K * (1 - a), 0, 1),
    weak_acid_ph=lambda K=1.8e-3, c=0.1: -lg(split(K, c)),
    weak_base_ph=lambda K=4e-4, c=0.1: -lg(mpf("1e-14") / split(K, c)),
    buffer_capacity=lambda K=1.8e-5, h=3e-5, c=0.1: -2.303 * h * diff(lambda x: c * K / (K + x), h),
    molar_solubility=lambda K=2e-29, a=3, b=2: root(lambda s: (a * s) ** a * (b * s) ** b - K, 0, 1),
    common_ion_solubility=lambda K=1.8e-14, c=0.1: root(lambda s: s * (s + c) - K, 0, 1),
    boiling_point_elevation=lambda K=0.512, m=1.5, i=2: i * K * m,
    freezing_point_depression=lambda K=1.86, m=1.5, i=3: i * K * m,
    henrys_law_concentration=lambda k=3.3e-7, P=2e5: k * P,
    raoult_vapour_pressure=lambda x=0.8, P=3170: x * P,
    clausius_clapeyron=lambda P=101325, a=373, b=300, h=4.07e4: warmed(P, h, a, b),
    osmotic_pressure=lambda i=2, c=0.15, T=310: i * c * mpf("0.08206") * T,
    dew_point_approx=lambda T=25, h=70: T - 20 + h / 5,
    michaelis_menten=lambda V=9, K=2, S=5: 1 / (K / V / S + 1 / V),
    hill_kinetics=lambda V=9, K=2, n=2.8, S=3: V / (1 + (K / S) ** n),
    km_from_lineweaver=lambda x=-0.4: linear(lambda K: K * x + 1),
    vmax_from_lineweaver=lambda y=0.11: 1 / y,
    hill_coefficient=lambda a=1.2, b=7: linear(lambda n: n * log(b / a) - log(mpf(90) / 10) + log(mpf(10) / 90)),
    competitive_inhibition_rate=lambda V=9, K=2, S=5, I=3, Ki=0.7: V * (S / K) / (1 + S / K + I / Ki),
    noncompetitive_inhibition_rate=lambda V=9, K=2, S=5, I=3, Ki=0.7:
        V * (S / K) / (1 + S / K + I / Ki + S * I / (K * Ki)),
    uncompetitive_inhibition_rate=lambda V=9, K=2, S=5, I=3, Ki=0.7: V * (S / K) / (1 + S / K + S * I / (K * Ki)),
    langmuir_coverage=lambda K=2e-5, P=9e4: linear(lambda x: K * P * (1 - x) - x),
    langmuir_competitive=lambda K=2e-5, P=9e4, s=4: K * P / (1 + s),
    bet_coverage=lambda c=80, P=3e4, s=1e5: layers(c, P / s),
    langmuir_hinshelwood=lambda k=40, a=0.3, b=0.5, n=1e19: k * a * b * n,
    eley_rideal=lambda k=0.04, a=0.3, P=2e4: k * a * P,
    turnover_frequency=lambda r=3e21, n=1e19, A=40: r / n / A,
    surface_activation_energy=lambda k1=0.02, a=500, k2=0.9, b=620: barrier(k1, a, k2, b),
    stoich_afr_hydrocarbon=lambda n=8, m=18: (2 * n + m / 2) * 15.999 / 0.232 / (n * 12.011 + m * 1.008),
    equivalence_ratio=lambda a=17, s=14.7: a / s,
    fuel_equivalence_ratio=lambda a=17, s=14.7: (1 / a) / (1 / s),
    dulong_lhv=lambda c=0.78, h=0.05, o=0.08, s=0.02: 33.9 * c + 121.4 * h - 15.175 * o + 10.5 * s,
    lhv_to_hhv=lambda L=44, h=0.15: L + 9 * h * 2.442,
    adiabatic_flame_temp_simple=lambda L=44, a=14.7, c=1.3, T=298:
        linear(lambda x: (1 + a) * c * 1e3 * (x - T) - L * 1e6),
    co2_emission_factor=lambda n=8, M=114: n / M * 44.01,
    h2o_emission_factor=lambda m=18, M=114: m / M * 9.0075,
    wobbe_index=lambda L=36, d=0.6: L * d**-0.5,
    ron_from_mon=lambda m=85: m + 10,
    knock_intensity=lambda r=10, g=1.35: (r**g - r) / r,
)


def choked_flux(T: mpf, g: mpf, r: mpf, mach: mpf) -> mpf:
    """Density times speed at a Mach number, for a chamber at 1 Pa."""
    local = T / (1 + (g - 1) / 2 * mach**2)
    return (local / T) ** (g / (g - 1)) / (r * local) * mach * sqrt(g * r * local)


module(
    "propulsion",
    tsiolkovsky_delta_v=lambda v=3e3, a=5e4, b=9e3: area(lambda m: v / m, b, a),
    delta_v_from_isp=lambda i=310, a=5e4, b=9e3: area(lambda m: G0 * i / m, b, a),
    exhaust_velocity_from_isp=lambda i=310: i * G0,
    rocket_specific_impulse=lambda F=8e5, m=270: F / m / G0,
    thrust_to_weight=lambda F=8e5, m=5e4: F / m / G0,
    mass_ratio=lambda d=7e3, v=3e3: root(lambda r: v * log(r) - d, 1, 99),
    propellant_mass_fraction=lambda d=7e3, v=3e3: root(lambda f: v * log(1 / (1 - f)) - d, 0, 0.999),
    rocket_thrust=lambda m=270, v=2900, p=6e4, a=1e5, A=0.7: m * v + p * A - a * A,
    nozzle_exit_velocity=lambda T=3400, g=1.22, r=360, p=6e4, c=7e6:
        sqrt(2 * area(lambda x: r * T / c * (c * exp(-x)) * exp(x / g), 0, log(c / p))),
    area_ratio=lambda M=3, g=1.22: choked_flux(1, g, 1, 1) / choked_flux(1, g, 1, M),
    characteristic_velocity=lambda T=3400, g=1.22, r=360: 1 / choked_flux(T, g, r, 1),
    turbojet_thrust=lambda m=60, v=700, u=240: m * v - m * u,
    thrust_with_fuel=lambda m=60, f=1.2, v=700, u=240: m * (v - u) + f * v,
    bypass_thrust=lambda c=60, f=400, v=500, w=310, u=240: c * v + f * w - (c + f) * u,
    specific_thrust=lambda F=3e4, m=60: F / m,
    tsfc=lambda f=1.2, F=3e4: f / F,
    bypass_ratio=lambda f=400, c=60: f / c,
    propulsive_efficiency=lambda v=700, u=240: (v - u) * u / (v**2 / 2 - u**2 / 2),
    thermal_efficiency_jet=lambda v=700, u=240, q=4.3e7, f=0.02: (v**2 / 2 - u**2 / 2) / (f * q),
    overall_efficiency=lambda p=0.6, t=0.4: p * t,
    thrust_coefficient=lambda F=2e3, d=1.2, n=40, D=1.8: F / (d * (n * D) ** 2 * D**2),
    thrust_from_coefficient=lambda c=0.1, d=1.2, n=40, D=1.8: c * d * (n * D) ** 2 * D**2,
    power_coefficient=lambda P=1e5, d=1.2, n=40, D=1.8: P / (d * (n * D) ** 3 * D**2),
    power_from_coefficient=lambda c=0.06, d=1.2, n=40, D=1.8: c * d * (n * D) ** 3 * D**2,
    advance_ratio=lambda v=50, n=40, D=1.8: v / n / D,
    propeller_efficiency=lambda t=0.07, p=0.06, J=0.7: t / p * J,
    disk_actuator_induced_velocity=lambda F=2e4, d=1.2, A=90: root(lambda v: d * A * v * 2 * v - F, 0, 99),
    ideal_hover_power=lambda F=2e4, d=1.2, A=90: F**1.5 / sqrt(2 * d * A),
    figure_of_merit=lambda i=1.9e5, a=2.7e5: i / a,
    ion_exhaust_velocity=lambda V=1200, s=7.3e5: root(lambda v: v**2 / 2 - s * V, 0, 1e6),
    ion_thrust=lambda m=3e-6, v=4e4: m * v,
    thrust_from_beam_current=lambda I=1.8, V=1200, m=2.2e-25, q=1.6e-19: I / q * m * sqrt(2 * q * V / m),
    specific_impulse_electric=lambda v=4e4: v / G0,
    thrust_power=lambda F=0.09, v=4e4: F / v * v**2 / 2,
    total_efficiency_electric=lambda F=0.09, v=4e4, P=2500: F / v * v**2 / 2 / P,
    thrust_to_power_ratio=lambda F=0.09, P=2500: F / P,
    propellant_utilization=lambda I=1.8, f=3e-6, q=1.6e-19, m=2.2e-25: (I / q) / (f / m),
)


def angle(path: mpf, across: mpf) -> mpf:
    return root(lambda a: across * sin(a) - path, -pi / 2, pi / 2)


module(
    "optics",
    thin_lens_image_distance=lambda f=0.1, o=0.35: f + f**2 / (o - f),
    mirror_image_distance=lambda f=-0.2, o=0.35: f + f**2 / (o - f),
    thin_lens_focal_length=lambda i=0.14, o=0.35: i * o / (i + o),
    magnification=lambda i=0.14, o=0.35: -(i / o),
    mirror_focal_length=lambda r=0.4: r / 2,
    lensmaker_focal_length=lambda n=1.5, a=0.2, b=-0.3: 1 / ((n - 1) / a + (1 - n) / b),
    fresnel_reflectance_normal=lambda a=1.1, b=1.6: 1 - 4 * a * b / (a + b) ** 2,
    fresnel_transmittance_normal=lambda a=1.1, b=1.6: 4 * a * b / (a + b) ** 2,
    brewster_angle=lambda a=1.1, b=1.6: root(lambda x: a * sin(x) - b * sin(pi / 2 - x), 0, pi / 2),
    snells_window_radius=lambda d=3, n=1.33: d * tan(asin(1 / n)),
    double_slit_fringe_spacing=lambda w=6e-7, L=2, d=2e-4: w / d * L,
    double_slit_angle=lambda order=-2, w=6e-7, d=4e-6: angle(order * w, d),
    single_slit_minima_angle=lambda order=3, w=6e-7, d=5e-6: angle(order * w, d),
    diffraction_grating_angle=lambda order=2, w=6e-7, d=1.7e-6: angle(order * w, d),
    bragg_angle=lambda order=2, w=1.5e-10, d=2.8e-10: angle(order * w / 2, d),
    thin_film_constructive_wavelength=lambda n=1.33, t=3e-7, order=1: 4 * n * t / (2 * order + 1),
    rayleigh_resolution_angle=lambda w=5.5e-7, D=0.2: w / D * 1.22,
    optical_path_difference=lambda n=1.5, L=0.02: n * L,
    michelson_fringe_shift=lambda d=1e-4, w=6.3e-7: d / (w / 2),
    photon_energy=lambda f=5e14: H * f,
    photon_energy_from_wavelength=lambda w=5e-7: H * (C / w),
    photon_momentum=lambda w=5e-7: H * (C / w) / C,
    photoelectric_max_ke=lambda f=1.2e15, W=3.6e-19: H * (f - W / H),
    threshold_frequency=lambda W=3.6e-19: W / H,
    compton_wavelength_shift=lambda a=1.1: H / (ME * C) * (1 - cos(a)),
    wien_peak_wavelength=lambda T=5800: H * C / (KB * T * root(lambda x: (x - 5) * exp(x) + 5, 1, 9)),
    stefan_boltzmann_power=lambda x=0.8, A=3, T=600: x * A * SIGMA * T**4,
    planck_spectral_radiance=lambda w=5e-7, T=5800:
        2 * H * (C / w) ** 3 / C**2 / (exp(H * C / w / (KB * T)) - 1) * C / w**2,
    beer_lambert_transmission=lambda I=900, a=0.4, L=3: I / e ** (a * L),
    ev_to_joules=lambda x=13.6: x * Q,
    joules_to_ev=lambda x=3e-19: x / Q,
)

module(
    "acoustics",
    sound_speed_solid=lambda E=2e11, d=7850: root(lambda c: d * c**2 - E, 0, 1e5),
    sound_speed_fluid=lambda K=2.2e9, d=998: root(lambda c: d * c**2 - K, 0, 1e5),
    sound_speed_ideal_gas=lambda g=1.4, r=287, T=293: sqrt(diff(lambda d: r * T * d**g, 1)),
    sound_speed_air=lambda T=-20: 331.3 * sqrt((T + 273.15) / 273.15),
    acoustic_impedance=lambda d=1.2, c=343: d * c,
    wavelength_acoustic=lambda c=343, f=440: c / f,
    mach_number=lambda v=600, c=343: v / c,
    sound_intensity=lambda p=2, Z=413: area(lambda a: (p * sin(a)) ** 2 / Z, 0, pi) / pi,
    sound_pressure_level=lambda p=2: 10 * lg(p**2 / mpf("4e-10")),
    sound_intensity_level=lambda I=3e-4: 120 + 10 * lg(I),
    doppler_observed_frequency=lambda f=440, c=343, o=12, s=30: (c + o) / (c / f - s / f),
    spherical_spreading_intensity=lambda I=0.3, a=2, b=9: I * (4 * pi * a**2) / (4 * pi * b**2),
    spherical_spreading_db_loss=lambda a=2, b=9: -10 * lg(a**2 / b**2),
    inverse_square_law=lambda P=40, r=9: P / diff(lambda s: 4 * pi * s**3 / 3, r),
    atmospheric_absorption_db=lambda d=300, a=5e-3: d * a,
    sabine_reverberation_time=lambda V=900, A=120: V / A * 0.161,
    eyring_reverberation_time=lambda V=900, S=600, a=0.3: 0.161 * V / (S * log(1 / (1 - a))),
    room_constant=lambda A=120, a=0.2: sum(A * a**n for n in range(60)),
    critical_distance=lambda r=150: sqrt(0.141**2 * r),
    schroeder_frequency=lambda T=1.2, V=900: sqrt(4e6 * T / V),
    axial_mode_frequency=lambda order=3, L=6: 343 / (2 * L / order),
    mode_count_below=lambda f=200, V=90: 4 * pi / 3 * (2 * pi * f / 343) ** 3 / 8 / (pi**3 / V),
)


def reaches(rate: mpf, share: mpf) -> mpf:
    """When an exponential fall leaves a share."""
    return root(lambda x: exp(-x) - share, 0, 99) / rate


module(
    "nuclear",
    decay_constant_from_half_life=lambda t=6.9e5: reaches(t, 0.5),
    half_life_from_decay_constant=lambda k=1e-6: reaches(k, 0.5),
    mean_lifetime=lambda k=0.3: area(lambda t: t * k * exp(-k * t), 0, inf),
    remaining_nuclei=lambda N=1e20, k=1e-6, t=2e6: N / 2 ** (t / reaches(k, 0.5)),
    decayed_fraction=lambda k=1e-6, t=2e6: area(lambda s: k * exp(-k * s), 0, t),
    activity=lambda N=1e20, k=1e-6: -diff(lambda t: N * exp(-k * t), 0),
    activity_from_mass=lambda m=2, M=226, k=1.37e-11: m / M * NA * k,
    specific_activity=lambda k=1.37e-11, M=226: 1 / M * NA * k,
    secular_equilibrium_activity=lambda A=3.7e10: A,
    carbon14_age=lambda f=0.3: root(lambda t: 0.5 ** (t / 5730) - f, 0, 1e5),
    half_value_layer=lambda u=60: reaches(u, 0.5),
    tenth_value_layer=lambda u=60: reaches(u, mpf("0.1")),
    attenuation=lambda I=900, u=60, x=0.04: I / e ** (u * x),
    attenuation_with_buildup=lambda I=900, u=60, x=0.04, B=1.8: B * I / e ** (u * x),
    mass_attenuation_thickness=lambda u=6e-3, d=11340, x=0.04: u * d * x,
    thickness_for_attenuation=lambda u=60, s=0.02: reaches(u, s),
    shielding_layers_needed=lambda a=900, b=7, h=0.012: root(lambda x: a / 2 ** (x / h) - b, 0, 1),
    dose_equivalent=lambda D=0.003, q=20: D * q,
    dose_rate_point_source=lambda A=3.7e10, g=1e-16, r=3: A * g / r / r,
    inverse_square_dose=lambda D=4e-7, a=2, b=7: linear(lambda x: x * b**2 - D * a**2),
    four_factor_k_infinity=lambda a=1.65, b=1.03, p=0.87, f=0.71: a * b * p * f,
    six_factor_k_effective=lambda k=1.1, a=0.93, b=0.9: k * a * b,
    reactivity=lambda k=1.2: 1 - 1 / k,
    reactivity_dollars=lambda r=2e-3, b=6.5e-3: r / b,
    migration_area=lambda a=8e-4, t=2.7e-3: a + t,
    geometric_buckling_sphere=lambda r=1.4: (root(sin, 2, 4) / r) ** 2,
    geometric_buckling_cylinder=lambda r=1.4, h=3.6: 2.405**2 / r**2 + pi**2 / h**2,
    geometric_buckling_cube=lambda a=2.5: 3 * pi**2 / a**2,
    critical_radius_sphere=lambda B=5: root(lambda r: sin(sqrt(B) * r), 1, 2),
    thermal_nonleakage=lambda a=0.03, B=5: 1 - a * B / (1 + a * B),
    fast_nonleakage=lambda t=0.04, B=5: 1 / e ** (t * B),
    reactor_period=lambda r=2e-3, b=6.5e-3, life=1e-4, k=0.08: root(lambda T: b / (1 + k * T) - r, 0, 1e4),
    doubling_time=lambda T=28: root(lambda t: exp(t / T) - 2, 0, 99),
)


def swing(n: mpf) -> mpf:
    return Q * sqrt(n / ME / EPS0)


def debye(n: mpf, T: mpf) -> mpf:
    return sqrt(KB * T / ME) / swing(n)


module(
    "plasma",
    debye_length=lambda n=1e19, T=1e7: debye(n, T),
    plasma_parameter=lambda n=1e19, T=1e7: n * 4 * pi * debye(n, T) ** 3 / 3,
    plasma_frequency=lambda n=1e19: swing(n),
    plasma_frequency_hz=lambda n=1e19: swing(n) / (2 * pi),
    larmor_radius=lambda m=9.1e-31, v=2e7, q=-1.6e-19, B=3: m * v**2 / (abs(q) * v * B),
    cyclotron_frequency=lambda q=-1.6e-19, B=3, m=9.1e-31: -q * B / m,
    thermal_velocity=lambda T=1e7, m=1.7e-27: root(lambda v: m * v**2 / 2 - KB * T, 0, 1e8),
    coulomb_logarithm=lambda n=1e19, T=1e5: 23 - log(n * mpf("0.01") ** 3) / 2 + 1.5 * log(T / 11604.5),
    is_plasma=lambda d=7e-5, L=1, N=1e7: L > d and N > 1,
    alfven_speed=lambda B=3, d=3e-7: sqrt(B**2 / MU0 / d),
    magnetosonic_speed=lambda c=1e6, a=4e6: abs(mpc(c, a)),
    magnetic_pressure=lambda B=3: area(lambda b: b / MU0, 0, B),
    magnetic_energy_density=lambda B=-5: area(lambda b: b / MU0, 0, B),
    plasma_beta=lambda P=2e5, B=3: 2 * MU0 * P / B**2,
    magnetic_tension=lambda B=3, r=6: B / MU0 * B / r,
    magnetic_diffusivity=lambda r=2e-8: r / MU0,
    magnetic_reynolds_number=lambda v=1e4, L=2, d=0.016: (L**2 / d) / (L / v),
    frozen_in_condition=lambda r=40: r > 1,
    lawson_triple_product=lambda n=1e20, T=15, t=3: n * T * t,
    lawson_criterion_met=lambda x=4.5e21: x >= 3e21,
    fusion_power_density=lambda d=5e19, t=4e19, s=2.5e-22, E=2.8e-12: d * t * s * E,
    fusion_gain_q=lambda f=5e8, h=5e7: f / h,
    ignition_condition=lambda q=0.67: q >= 1,
    dt_reactivity=lambda T=15: T * T * 1.1e-24,
    dt_energy_per_reaction=lambda: (mpf("3.5e6") + mpf("14.1e6")) * Q,
    ideal_ignition_temperature_kev=lambda: mpf("4.3"),
    coulomb_barrier_energy=lambda a=2, b=6, r=4e-15: 8.9875e9 * (a * Q) * (b * Q) / r,
)

module(
    "control",
    mag_to_db=lambda x=35: 10 * lg(x**2),
    db_to_mag=lambda x=-14: sqrt(10 ** (x / 10)),
    first_order_step=lambda K=3, T=0.4, t=0.7: area(lambda s: K / T * exp(-s / T), 0, t),
    time_constant_from_63pct=lambda t=0.4: t,
    damping_from_overshoot=lambda p=16: root(lambda z: 100 * exp(-pi * z / sqrt(1 - z * z)) - p, 0, 0.99),
    peak_time=lambda w=5, z=0.4: pi / sqrt(mpc((z * w) ** 2 - w**2)).imag,
    settling_time_2pct=lambda w=5, z=0.4: reaches(z * w, exp(-4)),
    prewarp_frequency=lambda w=900, T=1e-3: root(lambda x: 2 / T * atan(x * T / 2) - w, 0, 1e5),
)


def hermite(p0: mpf, m0: mpf, p1: mpf, m1: mpf, t: mpf) -> mpf:
    """As a Bézier curve."""
    points = [p0, p0 + m0 / 3, p1 - m1 / 3, p1]
    while len(points) > 1:
        points = [a + (b - a) * t for a, b in zip(points, points[1:])]
    return points[0]


def quantile(p: mpf) -> mpf:
    return sqrt(2) * erfinv(2 * p - 1) if p > 1e-20 else root(lambda z: ncdf(z) - p, -40, 0)


def poisson_sum(count: mpf, mean: mpf) -> mpf:
    """Summed outright, from where the terms begin to matter."""
    if count < 1000:
        return gammainc(count + 1, mean, inf, regularized=True)
    first = int(min(count, mean) - 14 * sqrt(mean))
    term = exp(-mean) * mean**first / factorial(first)
    total = term
    for k in range(first + 1, int(count) + 1):
        term *= mean / k
        total += term
    return total


module(
    "numerics",
    lerp=lambda a=-3, b=8, t=0.3: (1 - t) * a + t * b,
    inv_lerp=lambda a=-3, b=8, x=2: linear(lambda t: (1 - t) * a + t * b - x),
    cubic_hermite=lambda p0=1, m0=-2, p1=5, m1=7, t=0.3: hermite(p0, m0, p1, m1, t),
    smoothstep=lambda t=0.3: 6 * area(lambda s: s * (1 - s), 0, t),
    smootherstep=lambda t=0.3: 30 * area(lambda s: (s * (1 - s)) ** 2, 0, t),
    erf=lambda x=-0.8: 2 / sqrt(pi) * area(lambda s: exp(-s * s), 0, x),
    erfc=lambda x=3: 1 - erf(x),
    gaussian_pdf=lambda x=4, m=1, s=2: npdf(x, m, s),
    gaussian_cdf=lambda x=-4, m=1, s=2: ncdf(x, m, s),
    gaussian_quantile=lambda p=0.9, m=1, s=2: m + s * quantile(p),
    uniform_pdf=lambda x=2, a=-3, b=8: diff(lambda s: (s - a) / (b - a), x),
    exponential_pdf=lambda x=2, k=0.7: diff(lambda s: 1 - exp(-k * s), x),
    exponential_cdf=lambda x=2, k=0.7: area(lambda s: k * exp(-k * s), 0, x),
    weibull_pdf=lambda x=2, k=1.7, s=3: diff(lambda y: 1 - exp(-((y / s) ** k)), x),
    weibull_cdf=lambda x=2, k=1.7, s=3: root(lambda p: s * (-log(1 - p)) ** (1 / k) - x, 0, 0.999),
    poisson_pmf=lambda count=4, m=2.5: exp(-m) * m**count / factorial(count),
    poisson_cdf=lambda count=4, m=2.5: poisson_sum(count, m),
)

POISSON = [(0, 3), (3, 9.5), (5, 600), (900, 2), (200, 190), (9999, 9998.5), (9999, 10100), (10000, 10000.5),
           (10000, 9800), (10000, 12000), (1000000, 1001000)]
FURTHER = {
    "structures.column_strength": [(2e11, 2.5e8, 120), (2e11, 2.5e8, 130), (2e11, 2.5e8, 300)],
    "thermocycles.hx_lmtd": [(70, 15), (30.00001, 30)],
    "thermocycles.hx_effectiveness_counter_flow": [(2, 0.99999), (2, 0)],
    "numerics.gaussian_quantile": [(p, 0, 1) for p in (1e-300, 1e-12, 0.01, 0.3, 0.4999, 0.975, 0.999999)],
    "numerics.poisson_pmf": [case for case in POISSON if case != (900, 2)] + [(4000000000, 4000050000)],
    "numerics.poisson_cdf": POISSON,
}


def cases(path: str, formula: Formula) -> list[tuple[float, ...]]:
    draw, parameters = random.Random(path), signature(formula).parameters.values()

    def near(name: str, value: float) -> float:
        return value if name in ("order", "count") else float(f"{value * draw.uniform(0.94, 1.06):.4g}")

    drawn = [tuple(near(each.name, each.default) for each in parameters) for _ in range(2 if parameters else 0)]
    return [tuple(each.default for each in parameters), *drawn, *FURTHER.get(path, [])]


def main() -> None:
    lines = ["# Written by work_out.py."]
    for path, formula in LAWS.items():
        for case in cases(path, formula):
            value = formula(*map(mpf, case))
            text = str(value).lower() if isinstance(value, bool) else nstr(mpf(value), 13)
            lines.append(" ".join([path, *(f"{number:.12g}" for number in case), "=", text]))
    Path(__file__).with_name("worked.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
