//! Automatic differentiation: a tape of matrices, and the operations of a plain network.
//!
//! An operation adds to a matrix or changes it in place, and notes how to take a gradient back through that.
//! So a matrix must be complete before anything reads it. [`sparse`](super::sparse) has more operations.

use std::ops::Range;

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};

use super::link::Link;
use crate::platform::simd::Simd;

/// A place on the tape, stored row by row.
#[derive(Clone, Copy)]
pub struct Matrix {
    pub start: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Matrix {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }

    /// The same numbers in rows of another length.
    pub fn with_columns(self, columns: usize) -> Self {
        Self { rows: self.rows * self.columns / columns, columns, ..self }
    }

    pub fn slice(self, rows: Range<usize>) -> Self {
        Self { start: self.start + rows.start * self.columns, rows: rows.len(), ..self }
    }

    fn view(self, numbers: &[f32]) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.rows, self.columns), numbers).expect("the range fits the shape")
    }

    fn view_mut(self, numbers: &mut [f32]) -> ArrayViewMut2<'_, f32> {
        ArrayViewMut2::from_shape((self.rows, self.columns), numbers).expect("the range fits the shape")
    }
}

/// Given the values, moves the gradient of an operation's result to its inputs.
type Back = Box<dyn FnOnce(&[f32], &mut [f32]) + Send>;

/// The weights, and after them all that has been worked out from them.
pub struct Tape<S> {
    pub simd: S,
    pub values: Vec<f32>,
    pub gradients: Vec<f32>,
    weights: usize,
    backs: Vec<Back>,
}

impl<S: Simd> Tape<S> {
    pub fn new(simd: S, weights: usize) -> Self {
        Self { simd, values: vec![0.0; weights], gradients: vec![0.0; weights], weights, backs: Vec::new() }
    }

    /// Forgets all but the weights and their gradient.
    pub fn rewind(&mut self) {
        self.values.truncate(self.weights);
        self.gradients.truncate(self.weights);
        self.backs.clear();
    }

    /// Takes the gradients that have been set back to the weights.
    pub fn backward(&mut self) {
        self.backs.drain(..).rev().for_each(|back| back(&self.values, &mut self.gradients));
    }

    pub fn zeros(&mut self, rows: usize, columns: usize) -> Matrix {
        let matrix = Matrix { start: self.values.len(), rows, columns };
        self.values.resize(matrix.range().end, 0.0);
        self.gradients.resize(matrix.range().end, 0.0);
        matrix
    }

    /// Runs an operation on the values, and notes its way back. Both ways are given its `plan`.
    #[inline(always)]
    pub fn record<P: Send + 'static>(
        &mut self,
        plan: P,
        forth: impl FnOnce(&P, &mut [f32]),
        back: impl FnOnce(&P, &[f32], &mut [f32]) + Send + 'static,
    ) {
        let simd = self.simd;
        simd.enter(
            #[inline(always)]
            || forth(&plan, &mut self.values),
        );
        self.backs.push(Box::new(move |values, gradients| {
            simd.enter(
                #[inline(always)]
                || back(&plan, values, gradients),
            );
        }));
    }

    /// `to += scale * inputs * layer`. A layer with a row more than there are inputs has biases.
    pub fn add_layer(&mut self, to: Matrix, scale: f32, inputs: Matrix, layer: Matrix) {
        let (weights, biases) = (layer.slice(0..inputs.columns), layer.slice(inputs.columns..layer.rows));
        self.record(
            (),
            |(), values| {
                let [sums, x, w] = apart(values, [to, inputs, weights]);
                general_mat_mul(scale, &inputs.view(x), &weights.view(w), 1.0, &mut to.view_mut(sums));
            },
            move |(), values, gradients| {
                let (x, w) = (inputs.view(&values[inputs.range()]), weights.view(&values[weights.range()]));
                let [errors, of_x, of_w] = apart(gradients, [to, inputs, weights]);
                general_mat_mul(scale, &to.view(errors), &w.t(), 1.0, &mut inputs.view_mut(of_x));
                general_mat_mul(scale, &x.t(), &to.view(errors), 1.0, &mut weights.view_mut(of_w));
            },
        );
        if biases.rows > 0 {
            self.add_rows(to, biases, Link::each(to.rows, |_| [0]));
        }
    }

    /// The outputs of a layer.
    pub fn layer(&mut self, inputs: Matrix, layer: Matrix) -> Matrix {
        let outputs = self.zeros(inputs.rows, layer.columns);
        self.add_layer(outputs, 1.0, inputs, layer);
        outputs
    }

    /// Keeps each number between zero and `most`.
    pub fn clip(&mut self, matrix: Matrix, most: f32) {
        self.record(
            (),
            #[inline(always)]
            |(), values| {
                for value in &mut values[matrix.range()] {
                    let above = if *value > 0.0 { *value } else { 0.0 };
                    *value = if above < most { above } else { most };
                }
            },
            #[inline(always)]
            move |(), values, gradients| {
                for (error, &value) in gradients[matrix.range()].iter_mut().zip(&values[matrix.range()]) {
                    // A product, since a choice compiles to a masked store, which is slow on AMD processors.
                    *error *= if (value > 0.0) & (value < most) { 1.0 } else { 0.0 };
                }
            },
        );
    }

    pub fn relu(&mut self, matrix: Matrix) {
        self.clip(matrix, f32::MAX);
    }
}

/// The numbers of each matrix.
#[inline(always)]
pub fn apart<const N: usize>(numbers: &mut [f32], matrices: [Matrix; N]) -> [&mut [f32]; N] {
    numbers.get_disjoint_mut(matrices.map(Matrix::range)).expect("an operation's matrices do not overlap")
}
