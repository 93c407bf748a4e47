//! Chooses how to solve a block: by Gaussian elimination if it is small, else by Dixon's lifting.

use super::block::{Block, Solution};
use super::{dixon, gauss};
use crate::Result;
use crate::budget::Budget;
use crate::integer::IBig;

/// Up to this many unknowns, plain elimination is the faster method.
const SMALL: usize = 10;

pub(super) fn solve(block: &Block, constants: &[IBig], budget: &mut Budget) -> Result<Solution> {
    if block.len() <= SMALL {
        gauss::solve(block, constants, budget)
    } else {
        dixon::solve(block, constants, budget)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use crate::integer::UBig;
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::prime::Prime;
    use super::*;

    type Line = (BTreeMap<usize, u8>, u8, i16);

    /// Weights and constants are raised to a power, which takes them past a word.
    fn assert_methods_agree(lines: &[Line], powers: [usize; 2]) {
        let (mut block, mut constants) = (Block::default(), Vec::new());
        for (index, (weights, leak, constant)) in lines.iter().enumerate() {
            let others = weights.iter().filter(|(column, _)| **column != index);
            let entries: Vec<_> = others
                .map(|(&j, &w)| (j, UBig::from(w).pow(powers[0])))
                .collect();
            let total = entries.iter().map(|(_, weight)| weight).sum::<UBig>() + leak;
            block.rows.push_over(entries, total).unwrap();
            constants.push(IBig::from(*constant).pow(powers[1]));
        }
        assert_same_solution(&block, &constants);
    }

    fn assert_same_solution(block: &Block, constants: &[IBig]) {
        let slow = gauss::solve(block, constants, &mut Budget::default()).unwrap();
        let fast = dixon::solve(block, constants, &mut Budget::default()).unwrap();
        for (a, b) in slow.numerators.iter().zip(&fast.numerators) {
            assert_eq!(a * &fast.denominator, b * &slow.denominator);
        }
    }

    fn lines() -> impl Strategy<Value = Vec<Line>> {
        (1..45usize).prop_flat_map(|size| {
            vec(
                (
                    btree_map(0..size, 1..=255u8, 0..=size.min(4)),
                    1..4u8,
                    any::<i16>(),
                ),
                size,
            )
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(28),
            failure_persistence: None,
            ..ProptestConfig::with_cases(150)
        })]

        #[test]
        fn lifting_equals_plain_elimination(
            lines in lines(),
            weights in prop_oneof![Just(0), Just(1), Just(4), Just(9)],
            constants in 0..40usize,
        ) {
            assert_methods_agree(&lines, [weights, constants]);
        }
    }

    #[test]
    fn a_prime_that_divides_a_pivot_is_passed_over() {
        let unlucky = UBig::from(Prime::LARGEST.get()) * Prime::LARGEST.previous().get();
        for size in [3, 30] {
            let mut block = Block::default();
            for row in 0..size {
                let next = vec![((row + 1) % size, UBig::ONE)];
                block.rows.push_over(next, unlucky.clone()).unwrap();
            }
            assert_same_solution(&block, &(0..size).map(IBig::from).collect::<Vec<_>>());
        }
    }
}
