//! Sparse count matrices: PPMI weighting, and reduction by randomised SVD (Halko, Martinsson and Tropp).

use multiversion::multiversion;
use nalgebra::DMatrix;
use rayon::prelude::*;

use super::arithmetic::{add_scaled, normalise};

const POWER_ITERATIONS: usize = 2;
const OVERSAMPLING: usize = 16;

/// A matrix by rows, each a list of columns and values.
#[derive(Clone)]
pub(crate) struct Sparse {
    pub rows: Vec<Vec<(u32, f32)>>,
    pub columns: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Dense {
    values: Vec<f32>,
    pub width: usize,
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_rows(sum: &mut [f32], matrix: &[f32], weights: &[(u32, f32)]) {
    for &(row, weight) in weights {
        add_scaled(sum, weight, &matrix[row as usize * sum.len()..][..sum.len()]);
    }
}

impl Dense {
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { values: vec![0.0; rows * width], width }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    pub fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [f32]> {
        self.values.par_chunks_mut(self.width)
    }

    /// Adds the weighted sum of some of its rows to `sum`.
    pub fn add_rows(&self, sum: &mut [f32], weights: &[(u32, f32)]) {
        add_rows(sum, &self.values, weights);
    }

    /// Moves the mean of the non-zero rows to the origin, and scales them to unit length.
    pub fn standardise(mut self) -> Self {
        let used = |row: &[f32]| row.iter().any(|&value| value != 0.0);
        self.rows_mut().for_each(normalise);
        let mut mean = vec![0.0; self.width];
        let count = self
            .values
            .chunks(self.width)
            .filter(|row| used(row))
            .inspect(|row| add_scaled(&mut mean, 1.0, row))
            .count();
        self.rows_mut().filter(|row| used(row)).for_each(|row| {
            add_scaled(row, -1.0 / (count + 10) as f32, &mean);
            normalise(row);
        });
        self
    }

    /// Its left singular vectors, each times its singular value to the power `exponent`, at most `rank` of them.
    fn orthogonalised(&self, rank: usize, exponent: f64) -> Dense {
        let width = self.width;
        let gram = |block: &[f32]| {
            let block = DMatrix::from_iterator(
                width,
                block.len() / width,
                block.iter().map(|&value| f64::from(value)),
            );
            &block * block.transpose()
        };
        // Blocks of a fixed size, added in order, keep the sum the same for any number of threads.
        let parts: Vec<DMatrix<f64>> = self.values.par_chunks(width * 4096).map(gram).collect();
        let eigen =
            parts.into_iter().fold(DMatrix::zeros(width, width), |sum, part| sum + part).symmetric_eigen();
        let mut order: Vec<usize> = (0..width).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let floor = eigen.eigenvalues[order[0]].max(1e-20) * 1e-9;
        let mut rotation = Dense::zeros(width, rank);
        for (column, &axis) in
            order.iter().take(rank).enumerate().filter(|&(_, &axis)| eigen.eigenvalues[axis] > floor)
        {
            let scale = eigen.eigenvalues[axis].sqrt().powf(exponent - 1.0);
            (0..width).for_each(|row| {
                rotation.values[row * rank + column] = (eigen.eigenvectors[(row, axis)] * scale) as f32
            });
        }
        let mut result = Dense::zeros(self.values.len() / width, rank);
        result.rows_mut().zip(self.values.par_chunks(width)).for_each_init(
            Vec::new,
            |weights, (sum, row)| {
                weights.clear();
                weights.extend((0..).zip(row.iter().copied()));
                rotation.add_rows(sum, weights);
            },
        );
        result
    }
}

impl Sparse {
    /// Positive pointwise mutual information, with context counts raised to 0.75 (Levy, Goldberg and Dagan).
    pub fn ppmi(mut self) -> Self {
        let mut totals = vec![0.0_f64; self.columns];
        self.rows.iter().flatten().for_each(|&(column, count)| totals[column as usize] += f64::from(count));
        let all: f64 = totals.iter().map(|total| total.powf(0.75)).sum();
        let expected: Vec<f32> = totals.iter().map(|total| (total.powf(0.75) / all) as f32).collect();
        self.rows.par_iter_mut().for_each(|row| {
            let total: f32 = row.iter().map(|&(_, count)| count).sum();
            row.iter_mut()
                .for_each(|(column, value)| *value = (*value / total / expected[*column as usize]).ln());
            row.retain(|&(_, value)| value > 0.0);
        });
        self
    }

    pub fn times(&self, dense: &Dense) -> Dense {
        let mut product = Dense::zeros(self.rows.len(), dense.width);
        product.rows_mut().zip(&self.rows).for_each(|(sum, row)| dense.add_rows(sum, row));
        product
    }

    fn transposed(&self) -> Sparse {
        let mut rows = vec![Vec::new(); self.columns];
        for (row, number) in self.rows.iter().zip(0..) {
            row.iter().for_each(|&(column, value)| rows[column as usize].push((number, value)));
        }
        Sparse { rows, columns: self.rows.len() }
    }

    /// For each column, its place on the first `rank` right singular vectors, each divided by the root of
    /// its singular value: a row times this is that row of U√Σ.
    pub fn basis(&self, rank: usize) -> Dense {
        let width = rank + OVERSAMPLING;
        let mut random = fastrand::Rng::with_seed(7);
        let mut range =
            Dense { values: (0..self.rows.len() * width).map(|_| random.f32() - 0.5).collect(), width };
        let transposed = self.transposed();
        for _ in 0..POWER_ITERATIONS {
            range = self.times(&transposed.times(&range)).orthogonalised(width, 0.0);
        }
        transposed.times(&range).orthogonalised(rank, -0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_an_exact_svd_on_a_matrix_of_low_rank() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut factor = |rows, columns| DMatrix::from_fn(rows, columns, |_, _| random.f64() - 0.5);
        let exact = factor(60, 5) * factor(5, 40);
        let rows =
            exact.row_iter().map(|row| (0..).zip(row.iter().map(|&value| value as f32)).collect()).collect();
        let sparse = Sparse { rows, columns: 40 };
        let reduced = sparse.times(&sparse.basis(5));
        for (axis, singular_value) in exact.singular_values().iter().take(5).enumerate() {
            let squared_length: f32 = (0..60).map(|row| reduced.row(row)[axis].powi(2)).sum();
            assert!((f64::from(squared_length) / singular_value - 1.0).abs() < 1e-3);
        }
    }

    #[test]
    fn ppmi_keeps_what_is_commoner_than_chance() {
        let matrix =
            Sparse { rows: vec![vec![(0, 3.0), (1, 1.0)], vec![(0, 1.0), (1, 3.0)]], columns: 2 }.ppmi();
        assert_eq!(matrix.rows, [vec![(0, 1.5_f32.ln())], vec![(1, 1.5_f32.ln())]]);
    }
}
