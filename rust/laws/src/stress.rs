//! Stress and strain, as symmetric tensors with tension positive. Stresses are in Pa.

use std::array::from_fn;

use crate::material::Material;

/// Jacobi's method doubles its digits with each sweep, so this is ample.
const SWEEP_COUNT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tensor(pub [[f64; 3]; 3]);

impl Tensor {
    pub const fn new([xx, yy, zz]: [f64; 3], [xy, yz, zx]: [f64; 3]) -> Self {
        Self([[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]])
    }

    /// Of a displacement gradient, this is the strain.
    pub fn symmetric_part(matrix: [[f64; 3]; 3]) -> Self {
        Self(from_fn(|i| from_fn(|j| 0.5 * (matrix[i][j] + matrix[j][i]))))
    }

    /// Of a strain, this is the change of volume.
    pub fn trace(&self) -> f64 {
        self.0[0][0] + self.0[1][1] + self.0[2][2]
    }

    pub fn hydrostatic(&self) -> f64 {
        self.trace() / 3.0
    }

    pub fn deviator(&self) -> Self {
        self.scaled_plus(1.0, -self.hydrostatic())
    }

    fn scaled_plus(&self, factor: f64, diagonal: f64) -> Self {
        Self(from_fn(|i| from_fn(|j| factor * self.0[i][j] + if i == j { diagonal } else { 0.0 })))
    }

    pub fn von_mises(&self) -> f64 {
        (1.5 * self.deviator().0.as_flattened().iter().map(|part| part * part).sum::<f64>()).sqrt()
    }

    pub fn equivalent_strain(&self) -> f64 {
        self.von_mises() / 1.5
    }

    /// Of a strain: xy, yz and zx.
    pub fn engineering_shears(&self) -> [f64; 3] {
        from_fn(|i| 2.0 * self.0[i][(i + 1) % 3])
    }

    /// The eigenvalues, greatest first. Rotations keep repeated ones exact, which the cubic's formula does not.
    pub fn principal(&self) -> [f64; 3] {
        let mut a = self.0;
        for (p, q, r) in [(0, 1, 2), (0, 2, 1), (1, 2, 0)].into_iter().cycle().take(3 * SWEEP_COUNT) {
            if a[p][q] == 0.0 {
                continue;
            }
            let cotangent = (a[q][q] - a[p][p]) / (2.0 * a[p][q]);
            let tangent = cotangent.signum() / (cotangent.abs() + libm::hypot(cotangent, 1.0));
            let cosine = 1.0 / libm::hypot(tangent, 1.0);
            let (rp, rq) = (cosine * (a[r][p] - tangent * a[r][q]), cosine * (a[r][q] + tangent * a[r][p]));
            (a[p][p], a[q][q]) = (a[p][p] - tangent * a[p][q], a[q][q] + tangent * a[p][q]);
            (a[p][q], a[q][p], a[r][p], a[p][r], a[r][q], a[q][r]) = (0.0, 0.0, rp, rp, rq, rq);
        }
        let mut values: [f64; 3] = from_fn(|i| a[i][i]);
        values.sort_by(|a, b| b.total_cmp(a));
        values
    }

    pub fn greatest_shear(&self) -> f64 {
        let [greatest, _, least] = self.principal();
        (greatest - least) / 2.0
    }

    pub fn yields_by_von_mises(&self, yield_strength: f64) -> bool {
        self.von_mises() >= yield_strength
    }

    pub fn yields_by_tresca(&self, yield_strength: f64) -> bool {
        self.greatest_shear() >= yield_strength / 2.0
    }

    /// By von Mises. Infinite at no stress.
    pub fn safety_factor(&self, yield_strength: f64) -> f64 {
        let stress = self.von_mises();
        if stress > 0.0 { yield_strength / stress } else { f64::INFINITY }
    }
}

/// Hooke's law.
pub fn stress_of(strain: &Tensor, material: &Material) -> Tensor {
    strain.scaled_plus(2.0 * material.shear_modulus(), material.lame_lambda() * strain.trace())
}

pub fn strain_of(stress: &Tensor, material: &Material) -> Tensor {
    let &Material { young_modulus, poisson_ratio, .. } = material;
    stress.scaled_plus((1.0 + poisson_ratio) / young_modulus, -poisson_ratio * stress.trace() / young_modulus)
}

/// In a thin sheet, from the strains in its plane and the engineering shear.
pub fn plane_stress(xx: f64, yy: f64, shear: f64, material: &Material) -> Tensor {
    let ratio = material.poisson_ratio;
    let modulus = material.young_modulus / (1.0 - ratio * ratio);
    let normal = [modulus * (xx + ratio * yy), modulus * (yy + ratio * xx), 0.0];
    Tensor::new(normal, [material.shear_modulus() * shear, 0.0, 0.0])
}

/// In a long body that cannot stretch along z.
pub fn plane_strain(xx: f64, yy: f64, shear: f64, material: &Material) -> Tensor {
    stress_of(&Tensor::new([xx, yy, 0.0], [shear / 2.0, 0.0, 0.0]), material)
}
