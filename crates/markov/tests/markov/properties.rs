//! Each answer is put back into the equations that define it, in plain `BigRational` arithmetic.

use num_traits::{One, Zero};
use oddsmith_markov::{BigRational, Chain, Distribution, Expectation, ratio};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::seeded;

fn chains(states: usize) -> impl Strategy<Value = Chain> {
    (1..=states)
        .prop_flat_map(|size| vec(vec((0..size, 1..7u8), 1..4), size))
        .prop_map(|rows| {
            let step = |&state: &usize| Distribution::weighted(rows[state].clone()).unwrap();
            Chain::explore(0..rows.len(), usize::MAX, step).unwrap()
        })
}

fn dot(row: &[BigRational], values: &[BigRational]) -> BigRational {
    row.iter().zip(values).map(|(a, b)| a * b).sum()
}

fn is_reduced(value: &BigRational) -> bool {
    value.reduced().denom() == value.denom()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn powers_equal_repeated_products(chain in chains(6), exponent in 0..7usize) {
        let matrix = chain.to_matrix().unwrap();
        let power = chain.power(exponent).unwrap();
        for (start, row) in power.to_matrix().unwrap().into_iter().enumerate() {
            let mut expected: Vec<_> = chain.states().map(|&j| ratio((j == start).into(), 1)).collect();
            for _ in 0..exponent {
                let entry = |j: &usize| matrix.iter().zip(&expected).map(|(row, p)| &row[*j] * p).sum();
                expected = chain.states().map(entry).collect();
            }
            prop_assert_eq!(row, expected);
            let after = chain.distribution_after(&Distribution::certain(start), exponent);
            prop_assert_eq!(after.ok(), power.next(&start));
        }
    }

    #[test]
    fn reach_within_adds_one_step_at_a_time(chain in chains(8), turns in 0..6usize) {
        let before = chain.reach_within(|&s| s == 0, turns).unwrap().to_vec();
        let after = chain.reach_within(|&s| s == 0, turns + 1).unwrap().to_vec();
        prop_assert!(after[0].is_one() && after.iter().all(is_reduced));
        for (row, chance) in chain.to_matrix().unwrap().iter().zip(&after).skip(1) {
            prop_assert_eq!(&dot(row, &before), chance);
        }
    }

    #[test]
    fn reach_and_moments_satisfy_their_equations(chain in chains(30)) {
        let reach = chain.reach(|&s| s == 0).unwrap().to_vec();
        let soon = chain.reach_within(|&s| s == 0, 30).unwrap().to_vec();
        let moments = chain.step_moments(|&s| s == 0).unwrap();
        let or_zero = |value: &Expectation| value.finite().cloned().unwrap_or_default();
        let means: Vec<_> = moments.mean.to_vec().iter().map(or_zero).collect();
        let variances: Vec<_> = moments.variance.to_vec().iter().map(or_zero).collect();
        let squares: Vec<_> = means.iter().zip(&variances).map(|(m, v)| v + m * m).collect();
        prop_assert!(reach.iter().chain(&means).chain(&variances).all(is_reduced));
        for (state, row) in chain.to_matrix().unwrap().iter().enumerate().skip(1) {
            prop_assert_eq!(&dot(row, &reach), &reach[state]);
            prop_assert_eq!(reach[state].is_zero(), soon[state].is_zero());
            let finite = moments.mean.get(&state).unwrap() != Expectation::Infinite;
            prop_assert_eq!(finite, reach[state].is_one());
            if finite {
                let rest = dot(row, &means);
                prop_assert_eq!(&rest + ratio(1, 1), means[state].clone());
                let square = dot(row, &squares) + rest * ratio(2, 1) + ratio(1, 1);
                prop_assert_eq!(&square, &squares[state]);
            }
        }
    }
}
