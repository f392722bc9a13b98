use corbel_laws::material::{CustomMaterial, Material};
use corbel_laws::presets::{self, *};

use crate::assert_near;

#[test]
fn derived_quantities_match_the_worked_values() {
    for (material, expected, is_brittle) in [
        (STEEL, [76.923, 166.67, 115.38, 1.2739e-5, 5047.5, 12_500.0], false),
        (ALUMINUM, [26.316, 68.627, 51.084, 9.7531e-5, 5091.8, 12_857.0], false),
        (CONCRETE, [12.5, 16.667, 8.3333, 8.0492e-7, 3535.5, 33.333], true),
        (GLASS, [28.689, 41.667, 22.541, 4.7619e-7, 5291.5, 7.0], true),
        (ICE, [3.3835, 8.8235, 6.5679, 1.1479e-6, 3132.8, 1.1111], true),
        (WOOD, [4.4444, 13.333, 10.370, 1.0119e-7, 4140.4, 8333.3], false),
        (RUBBER, [0.0033557, 0.16667, 0.16443, 7.2727e-8, 95.346, 2.5e6], true),
        (PLASTIC, [0.85185, 2.5556, 1.9877, 1.1565e-7, 1480.0, 3913.0], true),
    ] {
        let [shear, bulk, lame] = [material.shear_modulus(), material.bulk_modulus(), material.lame_lambda()];
        let [diffusivity, sound] = [material.thermal_diffusivity(), material.sound_speed()];
        assert_near([shear / 1e9, bulk / 1e9, lame / 1e9, diffusivity, sound, material.fracture_energy()], expected);
        assert_eq!(material.is_brittle(), is_brittle);
    }
    let incompressible = Material { poisson_ratio: 0.5, ..RUBBER };
    assert_eq!([incompressible.bulk_modulus(), incompressible.lame_lambda()], [f64::INFINITY; 2]);
}

#[test]
fn names_match_however_they_are_written() {
    for (name, material) in
        [("Diamond Plate", STEEL), ("WOOD_planks", WOOD), ("smooth-plastic", PLASTIC), ("Sand", SAND)]
    {
        assert_eq!(presets::named(name), Some(material));
    }
    assert_eq!(presets::named("gold"), None);
}

#[test]
fn custom_keys_stand_beside_the_constants() {
    let mut material = CustomMaterial { constants: STEEL, ..Default::default() };
    material.set("density", 8000.0);
    material.set("porosity", 0.1);
    assert_eq!(material.constants, Material { density: 8000.0, ..STEEL });
    assert_eq!(["hardness", "porosity", "colour"].map(|key| material.get(key)), [Some(200.0), Some(0.1), None]);
}
