//! The product of a layer's weights and its inputs.
//!
//! It works in integers that wrap around, so every instruction set gives the same results.

use std::hint::black_box;

use bytemuck::cast;
use oddsmith_base::Instructions;
use oddsmith_base::fearless_simd::{i16x32, i32x16, prelude::*};

/// The outputs of a layer.
pub(super) const UNITS: usize = 32;
/// The boards that share each load of a layer's weights.
pub(super) const GROUP: usize = 4;

/// The weights of two neighbouring inputs for each unit, as the multiply-add instructions take them.
pub(super) type Pairs = [[i16; 2]; UNITS];
pub(super) type Sums = [i32; UNITS];

/// For each board, `biases` plus the product of its `N` pairs of inputs and `weights`.
#[inline(always)]
pub(super) fn multiply<I: Instructions, const N: usize>(
    cpu: I,
    inputs: &[[[i16; 2]; N]; GROUP],
    weights: &[Pairs; N],
    biases: &Sums,
) -> [Sums; GROUP] {
    // Take as many boards at a time as keep their sums in eight registers.
    match I::i32s::LEN {
        16.. => in_parts::<I, N, 4>(cpu, inputs, weights, biases),
        8.. => in_parts::<I, N, 2>(cpu, inputs, weights, biases),
        _ => in_parts::<I, N, 1>(cpu, inputs, weights, biases),
    }
}

#[inline(always)]
fn in_parts<I: Instructions, const N: usize, const BOARDS: usize>(
    cpu: I,
    inputs: &[[[i16; 2]; N]; GROUP],
    weights: &[Pairs; N],
    biases: &Sums,
) -> [Sums; GROUP] {
    let [low, high]: [[i32; 16]; 2] = cast(*biases);
    let mut sums = [[i32x16::simd_from(cpu, low), i32x16::simd_from(cpu, high)]; GROUP];
    // Were this loop unrolled, the sums of two parts would compete for the registers.
    let parts = black_box(sums.as_chunks_mut::<BOARDS>().0);
    for (part, inputs) in parts.iter_mut().zip(inputs.as_chunks::<BOARDS>().0) {
        let mut sums = *part;
        for pair in 0..N {
            let halves: [[i16; 32]; 2] = cast(weights[pair]);
            for (sums, inputs) in sums.iter_mut().zip(inputs) {
                let input: i16x32<I> = i32x16::splat(cpu, cast(inputs[pair])).bitcast();
                for (sum, half) in sums.iter_mut().zip(halves) {
                    *sum += input.pairwise_dot_product(i16x32::simd_from(cpu, half));
                }
            }
        }
        *part = sums;
    }
    let mut numbers = [[0; 16]; 2 * GROUP];
    for (numbers, sum) in numbers.iter_mut().zip(sums.as_flattened()) {
        sum.store_slice(numbers);
    }
    cast(numbers)
}
