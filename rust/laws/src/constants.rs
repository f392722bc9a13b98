//! Constants of nature.

pub const AVOGADRO_PER_MOL: f64 = 6.022_140_76e23;
pub const BOLTZMANN_EV_K: f64 = 8.617_333e-5;
pub const BOLTZMANN_J_K: f64 = 1.380_649e-23;
pub const ELECTRON_MASS_KG: f64 = 9.109_383_7e-31;
pub const ELEMENTARY_CHARGE_C: f64 = 1.602_176_634e-19;
pub const FARADAY_C_MOL: f64 = 96_485.332_12;
pub const GAS_J_MOL_K: f64 = 8.314_462_618;
/// As chemistry's tables have it.
pub const GAS_ROUNDED_J_MOL_K: f64 = 8.314;
pub const GRAVITATION_N_M2_KG2: f64 = 6.674_30e-11;
pub const LIGHT_SPEED_M_S: f64 = 299_792_458.0;
pub const PLANCK_J_S: f64 = 6.626_070_15e-34;
pub const STANDARD_GRAVITY_M_S2: f64 = 9.806_65;
