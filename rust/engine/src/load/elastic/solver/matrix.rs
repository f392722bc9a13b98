//! 6 × 6 matrices: plain ones for setting up, and packed ones for the kernels.

use std::marker::PhantomData;

use super::lanes::{Lanes, Real, Six};
use crate::load::elastic::joint::{Motion, Vector, add_to, gathered};

/// Unlike `array::from_fn`, this is always unrolled.
#[inline(always)]
pub fn six<I>(f: impl Fn(usize) -> I) -> [I; 6] {
    [f(0), f(1), f(2), f(3), f(4), f(5)]
}

/// By rows.
#[derive(Clone, Copy, Default)]
pub struct Matrix(pub [Motion; 6]);

impl Matrix {
    #[inline]
    pub fn transposed(&self) -> Self {
        Self(six(|row| six(|column| self.0[column][row])))
    }

    #[inline]
    pub fn scaled(&self, by: f64) -> Self {
        Self(six(|row| six(|column| self.0[row][column] * by)))
    }

    #[inline]
    pub fn add(&mut self, other: &Matrix) {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            add_to(row, other);
        }
    }

    /// The same response, to the motion of a point from which the old one lies at that offset.
    #[inline]
    pub fn driven_from(&self, offset: Vector) -> Self {
        Self(six(|row| gathered(&self.0[row], offset)))
    }

    /// The same forces, taken about a point from which the old one lies at that offset.
    #[inline]
    pub fn felt_from(&self, [x, y, z]: Vector) -> Self {
        let [fx, fy, fz, mx, my, mz] = &self.0;
        let moment = |m: &Motion, a: f64, f: &Motion, b: f64, g: &Motion| six(|i| m[i] + (a * f[i] - b * g[i]));
        Self([*fx, *fy, *fz, moment(mx, y, fz, z, fy), moment(my, z, fx, x, fz), moment(mz, x, fy, y, fx)])
    }

    /// The inverse of the Cholesky factor. A pivot that rounding has eaten is held at a small share of `scale`.
    pub fn inverse_root(&self, scale: &Motion) -> Self {
        let (mut root, mut inverse) = (Self::default().0, Self::default().0);
        for j in 0..6 {
            let reduced =
                |root: &[Motion; 6], i: usize| (0..j).fold(self.0[i][j], |sum, k| sum - root[i][k] * root[j][k]);
            let reciprocal = 1.0 / reduced(&root, j).max(scale[j] * 1e-15).sqrt();
            for i in j + 1..6 {
                root[i][j] = reduced(&root, i) * reciprocal;
            }
            let before = |c: usize| -reciprocal * (c..j).fold(0.0, |sum, k| sum + root[j][k] * inverse[k][c]);
            inverse[j] = six(|c| if c < j { before(c) } else { 0.0 });
            inverse[j][j] = reciprocal;
        }
        Self(inverse)
    }

    pub fn diagonal(&self) -> Motion {
        six(|i| self.0[i][i])
    }

    /// Of a symmetric positive definite matrix.
    pub fn inverse(&self) -> Self {
        let root = self.inverse_root(&self.diagonal()).0;
        let mut inverse = Self::default();
        for (k, by) in root.iter().enumerate() {
            for row in 0..=k {
                add_to(&mut inverse.0[row], &six(|column| by[column] * by[row]));
            }
        }
        inverse
    }
}

/// A matrix stored by the wrapped diagonals of its four quarters, so that a product needs two shuffles and no broadcast.
#[derive(Clone, Copy, Default)]
pub struct Packed<T>([Six<T>; 6]);

/// Which diagonal, and which lane of it, holds each element.
const PLACES: [[(usize, usize); 6]; 6] = {
    let mut places = [[(0, 0); 6]; 6];
    let mut i = 0;
    while i < 36 {
        let (row, column) = (i / 6, i % 6);
        places[row][column] = ((column + 6 - row) % 3 + 3 * ((row / 3) ^ (column / 3)), column / 3 * 4 + row % 3);
        i += 1;
    }
    places
};

impl<T: Real> Packed<T> {
    #[inline]
    pub fn of(matrix: &Matrix) -> Self {
        let mut packed = Self::default();
        for (row, places) in matrix.0.iter().zip(&PLACES) {
            for (&value, &(diagonal, lane)) in row.iter().zip(places) {
                packed.0[diagonal].0[lane] = T::of(value);
            }
        }
        packed
    }

    #[inline]
    pub fn matrix(&self) -> Matrix {
        Matrix(six(|row| six(|column| self.0[PLACES[row][column].0].0[PLACES[row][column].1].into())))
    }

    pub fn diagonals(&self) -> &[Six<T>] {
        &self.0
    }

    #[inline(always)]
    pub fn times<V: Lanes<T>>(&self, x: V) -> V {
        let (straight, crossed) = self.halves(x);
        straight + crossed.swap_halves()
    }

    #[inline(always)]
    fn halves<V: Lanes<T>>(&self, x: V) -> (V, V) {
        let ([a, b, c, d, e, f], y, z) = (&self.0, x.yzx(), x.zxy());
        (V::load(a) * x + V::load(b) * y + V::load(c) * z, V::load(d) * x + V::load(e) * y + V::load(f) * z)
    }

    #[inline(always)]
    pub fn transposed_times<V: Lanes<T>>(&self, x: V) -> V {
        let ([a, b, c, d, e, f], y) = (&self.0, x.swap_halves());
        (V::load(a) * x + V::load(d) * y)
            + (V::load(b) * x + V::load(e) * y).zxy()
            + (V::load(c) * x + V::load(f) * y).yzx()
    }
}

/// A sum of products, which swaps halves once at the end instead of once for each.
pub struct Sum<T, V>(V, V, PhantomData<T>);

impl<T: Real, V: Lanes<T>> Sum<T, V> {
    #[inline(always)]
    pub fn from(start: V) -> Self {
        Self(start, V::zero(), PhantomData)
    }

    #[inline(always)]
    pub fn add(&mut self, matrix: &Packed<T>, x: V) {
        let (straight, crossed) = matrix.halves(x);
        (self.0, self.1) = (self.0 + straight, self.1 + crossed);
    }

    #[inline(always)]
    pub fn total(self) -> V {
        self.0 + self.1.swap_halves()
    }
}

/// An offset, ready for cross products.
#[derive(Clone, Copy)]
pub struct Arm<T> {
    yzx: Six<T>,
    zxy: Six<T>,
}

impl<T: Real> Arm<T> {
    pub fn new([x, y, z]: Vector) -> Self {
        Self { yzx: Six::of(&[y, z, x, y, z, x]), zxy: Six::of(&[z, x, y, z, x, y]) }
    }

    /// Each half, crossed with the arm.
    #[inline(always)]
    pub fn cross<V: Lanes<T>>(&self, v: V) -> V {
        v.yzx() * V::load(&self.zxy) - v.zxy() * V::load(&self.yzx)
    }

    /// How far a body's motion, carried to the end of the arm, is from that of the body there. Taking this before any
    /// product with a spring means that a large rigid motion costs no digits.
    #[inline(always)]
    pub fn gap<V: Lanes<T>>(&self, own: V, other: V) -> V {
        own - other + self.cross(own.lowered())
    }
}
