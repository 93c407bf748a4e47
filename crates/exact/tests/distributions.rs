//! The questions that a distribution answers, against plain sums of fractions.

use oddsmith_exact::{BigRational, Distribution, Error, ratio};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn distribution() -> impl Strategy<Value = Distribution<i64>> {
    vec((-5..6i64, 1..9), 1..6).prop_map(|weights| Distribution::weighted(weights).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn moments_are_weighted_sums(draw in distribution()) {
        let sum = |f: &dyn Fn(i64) -> BigRational| -> BigRational { draw.iter().map(|(&x, chance)| chance * f(x)).sum() };
        let value = |x: i64| ratio(x, x + 7);
        let mean = sum(&value);
        prop_assert_eq!(&draw.mean_of(|&x| value(x)), &mean);
        prop_assert_eq!(draw.variance_of(|&x| value(x)), sum(&|x| (value(x) - &mean).pow(2)));
        prop_assert_eq!(draw.variance(|&x| x), draw.variance_of(|&x| ratio(x, 1)));
    }

    #[test]
    fn cumulative_chances_are_those_of_events(draw in distribution()) {
        let sorted = draw.clone().sorted();
        prop_assert!(sorted == draw && sorted.outcomes().is_sorted());
        prop_assert!(draw.at_most().eq(sorted.outcomes().map(|x| (x, draw.chance(|y| y <= x)))));
        prop_assert!(draw.at_least().eq(sorted.outcomes().map(|x| (x, draw.chance(|y| y >= x)))));
    }

    #[test]
    fn conditioning_divides_by_the_event(draw in distribution()) {
        let event = draw.chance(|&x| x > 0);
        let scaled = draw.iter().filter(|(x, _)| **x > 0).map(|(&x, chance)| (x, chance / &event));
        prop_assert_eq!(draw.given(|&x| x > 0), Distribution::new(scaled).ok());
    }

    #[test]
    fn pairs_and_sums_are_independent_draws(a in distribution(), b in distribution(), count in 0..5usize) {
        prop_assert_eq!(a.pair(&b), a.and_then(|&x| b.map(|&y| (x, y))));
        let add = |sum: Distribution<i64>, _| sum.and_then(|x| a.map(|y| x + y));
        prop_assert_eq!(a.sum_of(count), Ok((0..count).fold(Distribution::certain(0), add)));
    }
}

#[test]
fn an_endless_sum_is_refused() {
    let coin = Distribution::uniform([0u64, 1]).unwrap();
    assert!(matches!(
        coin.sum_of(usize::MAX),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_bad_distribution_is_refused_with_its_cause() {
    assert_eq!(Distribution::uniform(0..0), Err(Error::NoOutcomes));
    assert_eq!(Distribution::weighted([('a', 0)]), Err(Error::NoOutcomes));
    let negative = Error::NegativeChance(ratio(-1, 1).into());
    assert_eq!(Distribution::weighted([('a', 2), ('b', -1)]), Err(negative));
    let short = Error::BadSum(ratio(1, 2).into());
    assert_eq!(Distribution::new([('a', ratio(1, 2))]), Err(short));
}

#[test]
fn outcomes_are_found_however_many_there_are_and_after_sorting() {
    for size in 1..40i64 {
        let twice = (0..size).rev().chain((0..size).rev());
        let draw = Distribution::weighted(twice.map(|x| (x, x + 1))).unwrap();
        for draw in [draw.clone().sorted(), draw] {
            assert_eq!(draw.outcomes().len() as i64, size);
            for x in 0..size {
                assert_eq!(draw.chance_of(&x), ratio(2 * (x + 1), size * (size + 1)));
            }
            assert!(!draw.is_possible(&size));
        }
    }
}
