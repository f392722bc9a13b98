//! What blocks are made of.

use crate::blocks::{Block, State};
use crate::config::Config;
use crate::load::Material;

pub(super) fn of(block: &Block, _config: &Config) -> impl Fn(&State) -> Material {
    let (density_t_m3, tension_mpa, compression_mpa, modulus_gpa, mass, max_load) = match block.sound.as_str() {
        _ if block.has_tag("minecraft:leaves") => (0.03, 0.08, 0.1, 0.2, 0.1, 1.0),
        sound if sound.contains("wood") => (0.6, 1.6, 3.0, 4.0, 1.0, 40.0),
        "metal" | "iron" | "copper" => (7.8, 50.0, 60.0, 40.0, 5.0, 150.0),
        "gravel" | "grass" | "sand" => (1.6, 0.12, 0.6, 0.5, 2.0, 20.0),
        "glass" => (2.5, 1.0, 3.0, 1.0, 0.5, 5.0),
        "wool" => (0.2, 0.08, 0.15, 0.2, 0.3, 3.0),
        _ => (2.4, 3.0, 8.0, 10.0, 3.0, 100.0),
    };
    move |state| Material {
        mass,
        max_load,
        blast_resistance: 1.0,
        density_t_m3,
        tension_mpa,
        compression_mpa,
        modulus_gpa,
        buckling_modulus_gpa: modulus_gpa,
        volume_m3: f64::from(state.volume),
    }
}
