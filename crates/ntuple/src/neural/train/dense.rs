//! A fully connected layer in floats, which learns by Adam.
//!
//! No sum is reordered and no product fused, so every instruction set gives the same weights.

use crate::neural::weights::LEAK_BITS;

/// The samples behind one step.
pub(super) const BATCH: usize = 128;

/// `N` numbers for each sample.
pub(super) type Batch<const N: usize> = [[f32; N]; BATCH];

/// The running means of some weights' gradients, and of their squares.
#[derive(Clone, Debug)]
pub(super) struct Adam {
    pub(super) means: Vec<f32>,
    pub(super) squares: Vec<f32>,
}

impl Adam {
    pub(super) fn new(count: usize) -> Self {
        Self {
            means: vec![0.0; count],
            squares: vec![0.0; count],
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, weights: &mut [f32], gradients: &[f32], rate: f32) {
        const DECAY: f32 = 0.01;
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(moments) {
            // The tiny term keeps the means of an idle unit from the slow subnormal numbers.
            let gradient = gradient + 1e-15;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.001 * (gradient * gradient - *square);
            *weight -= rate * (DECAY * *weight + *mean / (square.sqrt() + 1e-8));
        }
    }
}

/// A layer of `I` inputs and `O` outputs, whose negative outputs are damped.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Dense<const I: usize, const O: usize> {
    pub(super) weights: [[f32; O]; I],
    pub(super) biases: [f32; O],
    pub(super) outputs: Batch<O>,
    /// Of the loss, by each input.
    pub(super) slopes: Batch<I>,
    pub(super) adams: [Adam; 2],
}

impl<const I: usize, const O: usize> Dense<I, O> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            weights: [[0.0; O]; I],
            biases: [0.0; O],
            outputs: [[0.0; O]; BATCH],
            slopes: [[0.0; I]; BATCH],
            adams: [Adam::new(I * O), Adam::new(O)],
        })
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, inputs: &Batch<I>) {
        multiply(|s, i| inputs[s][i], &self.weights, &mut self.outputs);
        for outputs in &mut self.outputs {
            for (output, bias) in outputs.iter_mut().zip(&self.biases) {
                *output = leaky(*output + bias, *output + bias);
            }
        }
    }

    /// Learns from the `slopes` of the loss by each output before its damping, and finds those by each
    /// input before that one's.
    #[inline(always)]
    pub(super) fn backward(&mut self, inputs: &Batch<I>, slopes: &Batch<O>, rate: f32) {
        let mut transposed = [[0.0; I]; O];
        for (output, column) in transposed.iter_mut().enumerate() {
            for (weight, row) in column.iter_mut().zip(&self.weights) {
                *weight = row[output];
            }
        }
        multiply(|s, o| slopes[s][o], &transposed, &mut self.slopes);
        for (slope, &input) in
            (self.slopes.as_flattened_mut().iter_mut()).zip(inputs.as_flattened())
        {
            *slope = leaky(input, *slope);
        }

        let (mut of_weights, mut of_biases) = ([[0.0; O]; I], [0.0; O]);
        multiply(|i, s| inputs[s][i], slopes, &mut of_weights);
        for slopes in slopes {
            for (sum, slope) in of_biases.iter_mut().zip(slopes) {
                *sum += slope;
            }
        }
        let weights = self.weights.as_flattened_mut();
        self.adams[0].step(weights, of_weights.as_flattened(), rate);
        self.adams[1].step(&mut self.biases, &of_biases, rate);
    }
}

/// `value` if `gate` is above 0, and else a small share of it.
#[inline(always)]
pub(super) fn leaky(gate: f32, value: f32) -> f32 {
    const LEAK: f32 = 1.0 / (1 << LEAK_BITS) as f32;
    value * if gate > 0.0 { 1.0 } else { LEAK }
}

/// The matrix product, in tiles of 4 by 32 that stay in the registers. `M` and `N` are multiples of those.
#[inline(always)]
fn multiply<const M: usize, const K: usize, const N: usize>(
    left: impl Fn(usize, usize) -> f32,
    right: &[[f32; N]; K],
    product: &mut [[f32; N]; M],
) {
    for top in 0..M / 4 {
        for part in 0..N / 32 {
            let [mut a, mut b, mut c, mut d] = [[0.0f32; 32]; 4];
            for (inner, right) in right.iter().enumerate() {
                let right = right.as_chunks::<32>().0[part];
                add_scaled(&mut a, left(4 * top, inner), &right);
                add_scaled(&mut b, left(4 * top + 1, inner), &right);
                add_scaled(&mut c, left(4 * top + 2, inner), &right);
                add_scaled(&mut d, left(4 * top + 3, inner), &right);
            }
            for (row, sums) in [a, b, c, d].into_iter().enumerate() {
                product[4 * top + row].as_chunks_mut().0[part] = sums;
            }
        }
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The sum of products, in 16 lanes that are added up at the end.
#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left
        .as_chunks::<16>()
        .0
        .iter()
        .zip(right.as_chunks::<16>().0)
    {
        for ((lane, left), right) in lanes.iter_mut().zip(left).zip(right) {
            *lane += left * right;
        }
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            cases: 16,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_product_in_tiles_agrees_with_the_definition(
            left: [[i8; 5]; 8],
            right in prop::array::uniform5(prop::array::uniform::<_, 64>(-1.0f32..1.0)),
        ) {
            let mut product = [[0.0; 64]; 8];
            multiply(|row, inner| left[row][inner].into(), &right, &mut product);
            for (left, product) in left.iter().zip(product) {
                let term = |inner: usize, column: usize| f32::from(left[inner]) * right[inner][column];
                let entry = |column| (0..5).map(|inner| term(inner, column)).sum::<f32>();
                prop_assert_eq!(product, std::array::from_fn(entry));
            }
        }
    }
}
