//! faer's sparse Cholesky solve, with its own ordering, on as many threads as rayon has.

use faer::linalg::solvers::Solve;
use faer::sparse::{SparseColMat, Triplet};
use faer::{Col, Par, Side};

/// A symmetric positive definite matrix.
pub struct Matrix(SparseColMat<usize, f64>);

impl Matrix {
    /// From the rows, columns and values of its lower triangle. Repeated places are summed.
    pub fn new(size: usize, lower: &[(usize, usize, f64)]) -> Option<Self> {
        let triplets: Vec<_> = lower.iter().map(|&(row, column, value)| Triplet::new(row, column, value)).collect();
        SparseColMat::try_new_from_triplets(size, size, &triplets).ok().map(Self)
    }

    /// Orders, factors and substitutes.
    pub fn solve(&self, loads: &[f64]) -> Option<Vec<f64>> {
        faer::set_global_parallelism(Par::rayon(0));
        let factor = self.0.sp_cholesky(Side::Lower).ok()?;
        Some(factor.solve(Col::from_fn(loads.len(), |i| loads[i])).iter().copied().collect())
    }
}
