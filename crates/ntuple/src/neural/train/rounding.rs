//! Between the floats that learn and the integers that play.

use super::dense::Dense;
use super::learner::Learner;
use crate::neural::file;
use crate::neural::kernel::UNITS;
use crate::neural::rows::WIDTH;
use crate::neural::weights::{Layer, Row, VALUE_BITS, WEIGHT_BITS, Weights};

const VALUE: f32 = (1 << VALUE_BITS) as f32;
const WEIGHT: f32 = (1 << WEIGHT_BITS) as f32;
const BIAS: f32 = VALUE * WEIGHT;
/// A row is rounded to at most this many bits fewer, which leaves nothing of it.
const MOST_SHIFT: u32 = 14;

/// The nearest whole number, as far as 16 bits go.
#[inline(always)]
fn nearest(number: f32) -> i16 {
    // Adding this rounds, and leaves the result in the low bits. It is far faster than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    (number.clamp(-32767.0, 32767.0) + ROUNDER).to_bits() as i16
}

/// Rounds `floats` to multiples of 2^`shift`.
#[inline(always)]
pub(super) fn round_row(floats: &[f32; WIDTH], shift: u32, row: &mut Row) {
    let scale = VALUE / (1 << shift) as f32;
    for (weight, float) in row.iter_mut().zip(floats) {
        *weight = nearest(float * scale) << shift;
    }
}

impl Learner {
    pub(super) fn round_layers(&self, weights: &mut Weights) {
        round_layer(&self.first, &mut weights.first);
        round_layer(&self.second, &mut weights.second);
        weights.output = self.output.map(|weight| nearest(weight * WEIGHT));
        weights.output_bias = round_bias(self.output_bias[0]);
    }

    pub(super) fn round_rows(&self, weights: &mut Weights) {
        for (floats, row) in self.rows.iter().zip(&mut *weights.rows) {
            round_row(floats, 0, row);
        }
    }

    /// Rounds the rows as finely as a file of `max_bytes` allows. False if none is that small.
    pub(super) fn round_rows_within(&self, max_bytes: u64, weights: &mut Weights) -> bool {
        // The bits of positive floats are in the order of their values, and spaced like logarithms.
        let (mut too_fine, mut fitting) = (0, f32::MAX.to_bits());
        while fitting - too_fine > 1 << 18 {
            let middle = too_fine.midpoint(fitting);
            self.round_rows_to(f32::from_bits(middle), weights);
            match file::length(weights) <= max_bytes {
                true => fitting = middle,
                false => too_fine = middle,
            }
        }
        self.round_rows_to(f32::from_bits(fitting), weights);
        file::length(weights) <= max_bytes
    }

    /// Rounds each row so coarsely that the harm, its usage times its step squared, is near `harm`.
    fn round_rows_to(&self, harm: f32, weights: &mut Weights) {
        for ((floats, usage), row) in self.rows.iter().zip(&self.usage).zip(&mut *weights.rows) {
            let is_harmless = |shift: &u32| usage.total * ((1 << (2 * shift)) as f32) < harm;
            let shift = (0..MOST_SHIFT).take_while(is_harmless).count();
            round_row(floats, shift as u32, row);
        }
    }

    pub(super) fn take_up(&mut self, weights: &Weights) {
        for (floats, row) in self.rows.iter_mut().zip(&*weights.rows) {
            *floats = row.map(|weight| f32::from(weight) / VALUE);
        }
        take_up_layer(&weights.first, &mut self.first);
        take_up_layer(&weights.second, &mut self.second);
        self.output = weights.output.map(|weight| f32::from(weight) / WEIGHT);
        self.output_bias = [take_up_bias(weights.output_bias)];
    }
}

/// The half step makes the shift after a layer round to the nearest.
fn round_bias(bias: f32) -> i32 {
    (bias * BIAS + WEIGHT / 2.0) as i32
}

fn take_up_bias(bias: i32) -> f32 {
    (bias as f32 - WEIGHT / 2.0) / BIAS
}

fn round_layer<const I: usize, const N: usize>(dense: &Dense<I, UNITS>, layer: &mut Layer<N>) {
    for (input, floats) in dense.weights.iter().enumerate() {
        for (pair, float) in layer.weights[input / 2].iter_mut().zip(floats) {
            pair[input % 2] = nearest(float * WEIGHT);
        }
    }
    layer.biases = dense.biases.map(round_bias);
}

fn take_up_layer<const I: usize, const N: usize>(layer: &Layer<N>, dense: &mut Dense<I, UNITS>) {
    for (input, floats) in dense.weights.iter_mut().enumerate() {
        *floats = layer.weights[input / 2].map(|pair| f32::from(pair[input % 2]) / WEIGHT);
    }
    dense.biases = layer.biases.map(take_up_bias);
}
