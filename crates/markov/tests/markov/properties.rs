//! Each answer is put back into the equations that define it, in plain `BigRational` arithmetic.

use num_traits::{One, Zero};
use oddsmith_markov::format::{Dynamics, Model};
use oddsmith_markov::strategies::chain;
use oddsmith_markov::{BigRational, Distribution, Expectation, ratio};
use proptest::prelude::*;

use crate::support::seeded;

fn dot(row: &[BigRational], values: &[BigRational]) -> BigRational {
    row.iter().zip(values).map(|(a, b)| a * b).sum()
}

fn is_reduced(value: &BigRational) -> bool {
    value.reduced().denom() == value.denom()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn powers_equal_repeated_products(chain in chain(6), exponent in 0..7usize) {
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
    fn reach_within_adds_one_step_at_a_time(chain in chain(8), turns in 0..6usize) {
        let before = chain.reach_within(|&s| s == 0, turns).unwrap().to_vec();
        let after = chain.reach_within(|&s| s == 0, turns + 1).unwrap().to_vec();
        prop_assert!(after[0].is_one() && after.iter().all(is_reduced));
        for (row, chance) in chain.to_matrix().unwrap().iter().zip(&after).skip(1) {
            prop_assert_eq!(&dot(row, &before), chance);
        }
    }

    #[test]
    fn reach_and_moments_satisfy_their_equations(chain in chain(30)) {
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

    #[test]
    fn one_step_leaves_a_stationary_distribution_alone(chain in chain(30)) {
        let distributions = chain.stationary().unwrap();
        let closed = chain.classes().into_iter().filter(|class| class.closed);
        prop_assert!(closed.map(|class| class.states).eq(distributions.iter().map(|d| d.outcomes().collect::<Vec<_>>())));
        for distribution in distributions {
            prop_assert_eq!(&distribution.and_then(|state| chain.next(state).unwrap()), &distribution);
        }
    }

    #[test]
    fn the_first_hit_agrees_with_reach(chain in chain(30)) {
        let start = chain.states().len() - 1;
        let hits = chain.first_hit(&start, |&s| s < 3).unwrap();
        let total: BigRational = hits.iter().map(|(_, chance)| chance).sum();
        prop_assert_eq!(Some(total), chain.reach(|&s| s < 3).unwrap().get(&start));
        let ends = chain.absorption().unwrap();
        prop_assert!(ends.iter().map(|chances| chances.start()).sum::<BigRational>().is_one());
    }

    #[test]
    fn files_read_back_however_sparse(chain in chain(5), blank: bool, naming in 0..3usize, numbers: [bool; 5]) {
        let name = |state: &usize| if naming == 1 || numbers[*state] { state.to_string() } else { format!("s{state}") };
        let csv = Model::from_chain(&chain, name).to_csv().unwrap();
        let line = |line: &str| {
            let cells = line.split(',').enumerate().skip(usize::from(naming == 0));
            cells.map(|(i, cell)| if blank && i > 0 && cell == "0" { "" } else { cell }).collect::<Vec<_>>().join(",")
        };
        let header = csv.lines().take(usize::from(naming > 0)).map(str::to_owned);
        let csv = header.chain(csv.lines().skip(1).map(line)).collect::<Vec<_>>().join("\n");
        for text in [csv, Model::from_chain(&chain, name).to_drn()] {
            let model = Model::parse(&text).map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
            prop_assert!(matches!(model.dynamics(), Dynamics::Chain(read) if *read == chain), "{}", text);
        }
    }
}
