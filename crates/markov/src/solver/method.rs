//! Chooses how to solve a block: by Gaussian elimination if it is small, else by Dixon's lifting.

use super::block::{Block, Solution};
use super::dixon::Factored;
use super::gauss;
use crate::Result;
use crate::budget::Budget;
use crate::integer::IBig;

/// Up to this many unknowns, plain elimination is the faster method.
const SMALL: usize = 10;

#[derive(Debug, Default)]
pub(super) struct BlockSolver {
    /// The largest block so far. It often comes again, as it does for each class that absorbs a chain.
    largest: Option<Factored>,
}

impl BlockSolver {
    pub(super) fn solve(
        &mut self,
        block: Block,
        constants: &[IBig],
        budget: &mut Budget,
    ) -> Result<Solution> {
        if block.len() <= SMALL {
            return gauss::solve(&block, constants, budget);
        }
        match &mut self.largest {
            Some(kept) if kept.block == block => kept.solve(constants, budget),
            Some(kept) if kept.block.len() > block.len() => {
                Factored::new(block, budget)?.solve(constants, budget)
            }
            largest => {
                // The old factors are freed before the new ones take as much room.
                *largest = None;
                (largest.insert(Factored::new(block, budget)?)).solve(constants, budget)
            }
        }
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

    /// Weights and constants are raised to a power, which takes them past a word. Each power of the
    /// constants is a right-hand side.
    fn assert_methods_agree(lines: &[Line], power: usize, powers: &[usize]) {
        let mut block = Block::default();
        for (index, (weights, leak, _)) in lines.iter().enumerate() {
            let others = weights.iter().filter(|(column, _)| **column != index);
            let entries: Vec<_> = others
                .map(|(&j, &w)| (j, UBig::from(w).pow(power)))
                .collect();
            let total = entries.iter().map(|(_, weight)| weight).sum::<UBig>() + leak;
            block.rows.push_over(entries, total).unwrap();
        }
        let constants = |&power| {
            lines
                .iter()
                .map(|line| IBig::from(line.2).pow(power))
                .collect()
        };
        assert_same_solutions(block, powers.iter().map(constants));
    }

    fn assert_same_solutions(block: Block, sides: impl IntoIterator<Item = Vec<IBig>>) {
        let budget = &mut Budget::default();
        let mut factored = Factored::new(block, budget).unwrap();
        for constants in sides {
            let slow = gauss::solve(&factored.block, &constants, budget).unwrap();
            let fast = factored.solve(&constants, budget).unwrap();
            for (a, b) in slow.numerators.iter().zip(&fast.numerators) {
                assert_eq!(a * &fast.denominator, b * &slow.denominator);
            }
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
            weights in prop_oneof![Just(0), Just(1), Just(4), Just(9), Just(12), Just(13)],
            constants in vec(0..40usize, 1..4),
        ) {
            assert_methods_agree(&lines, weights, &constants);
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
            assert_same_solutions(block, [(0..size).map(IBig::from).collect()]);
        }
    }

    #[test]
    fn a_later_solution_keeps_no_needless_denominator() {
        let (mut block, budget) = (Block::default(), &mut Budget::default());
        for row in 0..20 {
            let next = vec![((row + 1) % 20, UBig::ONE)];
            block.rows.push_over(next, (row + 2).into()).unwrap();
        }
        let mut factored = Factored::new(block, budget).unwrap();
        let first = factored.solve(&vec![IBig::ONE; 20], budget).unwrap();
        assert!(first.denominator > UBig::ONE);
        let leaks = Vec::from_iter((1..=20).map(IBig::from));
        let ones = factored.solve(&leaks, budget).unwrap();
        assert_eq!(ones.numerators, vec![IBig::ONE; 20]);
        assert_eq!(ones.denominator, UBig::ONE);
    }
}
