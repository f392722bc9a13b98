use libm::{asin, atan, exp, expm1, sin};

use crate::catalogue::laws;
use crate::constants::{BOLTZMANN_J_K, ELECTRON_MASS_KG, ELEMENTARY_CHARGE_C, LIGHT_SPEED_M_S as C, PLANCK_J_S as H};
use crate::heat;
use crate::math::{fourth, square};

laws! {
    /// Lenses, interference, photons and radiation. h is 6.62607015e-34 J·s, c 299,792,458 m/s and e 1.602176634e-19 C.
    /// An angle that does not exist is not a number.
    mod optics;

    /// Where a lens puts the image: 1 / (1/f − 1/object).
    thin_lens_image_distance(focal_length "m", object_distance "m") -> "m" {
        1.0 / (1.0 / focal_length - 1.0 / object_distance)
    }
    /// Where a mirror puts the image: 1 / (1/f − 1/object).
    mirror_image_distance(focal_length "m", object_distance "m") -> "m" {
        thin_lens_image_distance(focal_length, object_distance)
    }
    /// Focal length: 1 / (1/image + 1/object).
    thin_lens_focal_length(image_distance "m", object_distance "m") -> "m" {
        1.0 / (1.0 / image_distance + 1.0 / object_distance)
    }
    /// Magnification, negative for an inverted image: −image / object.
    magnification(image_distance "m", object_distance "m") -> "1" { -image_distance / object_distance }
    /// Focal length of a spherical mirror: r / 2.
    mirror_focal_length(radius "m") -> "m" { radius / 2.0 }
    /// Focal length of a thin lens in air: 1 / ((n − 1)(1/r₁ − 1/r₂)).
    lensmaker_focal_length(index "1", radius_1 "m", radius_2 "m") -> "m" {
        1.0 / ((index - 1.0) * (1.0 / radius_1 - 1.0 / radius_2))
    }
    /// Share reflected head-on: ((n₁ − n₂) / (n₁ + n₂))².
    fresnel_reflectance_normal(index_1 "1", index_2 "1") -> "1" { square((index_1 - index_2) / (index_1 + index_2)) }
    /// Share passed head-on: 1 − ((n₁ − n₂) / (n₁ + n₂))².
    fresnel_transmittance_normal(index_1 "1", index_2 "1") -> "1" { 1.0 - fresnel_reflectance_normal(index_1, index_2) }
    /// Angle at which a reflection is wholly polarised: atan(n₂ / n₁).
    brewster_angle(index_1 "1", index_2 "1") -> "rad" { atan(index_2 / index_1) }
    /// Radius of the sky as seen from under water: depth × tan(asin(1/n)). 0 if n ≤ 1.
    snells_window_radius(depth "m", index "1") -> "m" {
        if index <= 1.0 { 0.0 } else { depth / (square(index) - 1.0).sqrt() }
    }

    /// Distance between the fringes of two slits: λ L / d.
    double_slit_fringe_spacing(wavelength "m", screen_distance "m", spacing "m") -> "m" {
        wavelength * screen_distance / spacing
    }
    /// Angle of a bright fringe of two slits: asin(mλ / d).
    double_slit_angle(order "1" as i32, wavelength "m", spacing "m") -> "rad" {
        asin(f64::from(order) * wavelength / spacing)
    }
    /// Angle of a dark fringe of one slit: asin(mλ / d).
    single_slit_minima_angle(order "1" as i32, wavelength "m", width "m") -> "rad" {
        double_slit_angle(order, wavelength, width)
    }
    /// Angle of a grating's beam: asin(mλ / d).
    diffraction_grating_angle(order "1" as i32, wavelength "m", spacing "m") -> "rad" {
        double_slit_angle(order, wavelength, spacing)
    }
    /// Glancing angle at which a crystal reflects: asin(mλ / (2d)).
    bragg_angle(order "1" as i32, wavelength "m", spacing "m") -> "rad" {
        double_slit_angle(order, wavelength, 2.0 * spacing)
    }
    /// Wavelength that a film in air reflects best: 2 n t / (m + ½).
    thin_film_constructive_wavelength(index "1", thickness "m", order "1" as i32) -> "m" {
        2.0 * index * thickness / (f64::from(order) + 0.5)
    }
    /// Least angle that an aperture resolves: 1.22 λ / D.
    rayleigh_resolution_angle(wavelength "m", diameter "m") -> "rad" { 1.22 * wavelength / diameter }
    /// Optical length of a path: n L.
    optical_path_difference(index "1", length "m") -> "m" { index * length }
    /// Fringes that pass as a mirror moves: 2d / λ.
    michelson_fringe_shift(distance "m", wavelength "m") -> "1" { 2.0 * distance / wavelength }

    /// Energy of a photon: h f.
    photon_energy(frequency "Hz") -> "J" { H * frequency }
    /// Energy of a photon: h c / λ.
    photon_energy_from_wavelength(wavelength "m") -> "J" { H * C / wavelength }
    /// Momentum of a photon: h / λ.
    photon_momentum(wavelength "m") -> "kg·m/s" { H / wavelength }
    /// Most energy of an electron that light frees: max(0, h f − W).
    photoelectric_max_ke(frequency "Hz", work_function "J") -> "J" {
        (photon_energy(frequency) - work_function).max(0.0)
    }
    /// Least frequency that frees an electron: W / h.
    threshold_frequency(work_function "J") -> "Hz" { work_function / H }
    /// Lengthening of light that an electron scatters: h (1 − cos θ) / (mₑ c).
    compton_wavelength_shift(angle "rad") -> "m" { 2.0 * square(sin(angle / 2.0)) * H / (ELECTRON_MASS_KG * C) }
    /// Wavelength at which a black body is brightest: 2.897771955e-3 / T.
    wien_peak_wavelength(temperature "K") -> "m" { 2.897_771_955e-3 / temperature }
    /// Power that a surface radiates: ε σ A T⁴.
    stefan_boltzmann_power(emissivity "1", area "m²", temperature "K") -> "W" {
        heat::radiation_w(emissivity, area, temperature, 0.0)
    }
    /// Radiance of a black body for each metre of wavelength: 2hc² / (λ⁵ (exp(hc / (λkT)) − 1)).
    planck_spectral_radiance(wavelength "m", temperature "K") -> "W/(sr·m³)" {
        let energy_j = photon_energy_from_wavelength(wavelength);
        2.0 * C * energy_j / (fourth(wavelength) * expm1(energy_j / (BOLTZMANN_J_K * temperature)))
    }
    /// Light that passes an absorber: I exp(−αL).
    beer_lambert_transmission(intensity "W/m²", absorption "1/m", length "m") -> "W/m²" {
        intensity * exp(-absorption * length)
    }
    /// Electronvolts in joules: x e.
    ev_to_joules(energy "eV") -> "J" { energy * ELEMENTARY_CHARGE_C }
    /// Joules in electronvolts: x / e.
    joules_to_ev(energy "J") -> "eV" { energy / ELEMENTARY_CHARGE_C }
}
