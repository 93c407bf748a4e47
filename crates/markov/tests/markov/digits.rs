//! Significant digits, one start, and bounds on the questions that follow a chain forwards.

use oddsmith_markov::strategies::{chain, decision_process, distribution};
use oddsmith_markov::{BigRational, Bounds, Chain, Distribution, Error, Expectation, Goal, ratio};
use proptest::prelude::*;

use crate::support::{self, assert_encloses, seeded};

fn target(state: &usize) -> bool {
    *state == 0
}

fn digits() -> impl Strategy<Value = usize> {
    prop_oneof![0..12usize, Just(40)]
}

/// Asserts that each exact value is enclosed, to `digits` significant digits.
#[track_caller]
fn assert_significant<V>(bounds: Vec<Bounds<V>>, exact: Vec<V>, digits: usize)
where
    V: Clone + PartialOrd + std::fmt::Display + Into<Expectation>,
{
    assert_eq!(bounds.len(), exact.len());
    for (bounds, exact) in bounds.iter().zip(exact) {
        assert_encloses(bounds, &exact, digits);
        let ends = [bounds.lower(), bounds.upper()].map(|end| end.clone().into());
        if let [Expectation::Finite(lower), Expectation::Finite(upper)] = ends {
            let allowed = &lower * ratio(1, 10).pow(digits as i32);
            assert!(upper - lower <= allowed, "{bounds} has too few digits");
        }
    }
}

/// The same graph with probabilities that differ by up to 24 powers of ten.
fn skewed(chain: &Chain) -> Chain {
    let step = |state: &usize| {
        let next = chain.next(state).unwrap();
        let skew = |next: usize| ratio(1, 1000).pow(((state * 5 + next * 3) % 9) as i32);
        Distribution::proportional(
            next.iter()
                .map(|(&next, chance)| (next, chance * skew(next))),
        )
        .unwrap()
    };
    Chain::explore(chain.states().copied(), usize::MAX, step).unwrap()
}

fn chains() -> impl Strategy<Value = Chain> {
    prop_oneof![chain(20), chain(12).prop_map(|chain| skewed(&chain))]
}

/// A walk on `0..=end` that steps up once in a hundred times, and is reflected at both ends.
fn drifting(end: usize) -> Chain {
    let step = |&at: &usize| {
        Distribution::weighted([(at.saturating_sub(1), 99), (end.min(at + 1), 1)]).unwrap()
    };
    Chain::explore(0..=end, usize::MAX, step).unwrap()
}

#[test]
fn probabilities_below_every_float_keep_their_digits() -> Result<(), Error> {
    let (chain, far) = (drifting(200), |&at: &usize| at == 200);
    let (exact, bounded) = (chain.exact(), chain.bounded(4)?);
    assert_significant(
        bounded.stationary()?[0].to_vec(),
        exact.stationary()?[0].to_vec(),
        4,
    );
    assert_significant(
        bounded.distribution_after(&0, 200)?.to_vec(),
        exact.distribution_after(&0, 200)?.to_vec(),
        4,
    );
    assert_significant(
        bounded.length(&0, far, 202)?,
        exact.length(&0, far, 202)?,
        4,
    );
    assert_significant(
        bounded.reach_within(far, 200)?.to_vec(),
        exact.reach_within(far, 200)?.to_vec(),
        4,
    );
    let stop = |&at: &usize| {
        if at == 0 {
            Distribution::certain(0)
        } else {
            chain.next(&at).unwrap()
        }
    };
    let ruin = Chain::explore([1], 201, stop)?;
    assert_significant(
        ruin.reach_bounds(far, 4)?.to_vec(),
        ruin.reach(far)?.to_vec(),
        4,
    );
    Ok(())
}

#[test]
fn a_probability_past_the_deepest_digit_is_still_enclosed() -> Result<(), Error> {
    let rare = ratio(1, 10).pow(3000);
    let step = |&at: &u8| match at {
        0 | 1 => Distribution::new([(at + 1, rare.clone()), (3, ratio(1, 1) - &rare)]).unwrap(),
        _ => Distribution::certain(at),
    };
    let chain = Chain::explore([0], 4, step)?;
    let (query, end) = (chain.bounded(2)?, |&at: &u8| at == 2);
    for bounds in [
        query.reach(end)?.start(),
        query.reach_within(end, 2)?.start(),
        query.length(&0, end, 2)?.swap_remove(2),
    ] {
        assert!(bounds.contains(&rare.pow(2)) && *bounds.upper() < ratio(1, 10).pow(5000));
    }
    Ok(())
}

#[test]
fn a_late_quantile_needs_no_long_fractions() {
    // The least t with (1 - 1/10007)^t <= 1/100, from logarithms to 50 digits.
    let chain = support::chain("1 0; 1/10007 10006/10007");
    assert_eq!(
        chain.quantile(&1, target, &ratio(99, 100)),
        Ok(Some(46_082))
    );
    let slow = support::chain("1 0; 1/1000000 999999/1000000");
    assert!(matches!(
        slow.quantile(&1, target, &ratio(1, 2)),
        Err(Error::TooLarge { what: "turns", .. })
    ));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_question_to_a_chain_has_significant_digits(
        chain in chains(), start in distribution(0..20usize, 3), digits in digits(), turns in 0..9usize,
    ) {
        let start = start.map(|state| state % chain.states().len());
        let (exact, bounded) = (chain.exact(), chain.bounded(digits)?);
        assert_significant(bounded.reach(target)?.to_vec(), exact.reach(target)?.to_vec(), digits);
        assert_significant(bounded.reach_within(target, turns)?.to_vec(), exact.reach_within(target, turns)?.to_vec(), digits);
        assert_significant(bounded.visits(&start)?.to_vec(), exact.visits(&start)?.to_vec(), digits);
        assert_significant(bounded.length(&start, target, turns)?, exact.length(&start, target, turns)?, digits);
        let after = exact.distribution_after(&start, turns)?.to_vec();
        assert_significant(bounded.distribution_after(&start, turns)?.to_vec(), after, digits);
        for (bounds, exact) in [(bounded.stationary()?, exact.stationary()?), (bounded.absorption()?, exact.absorption()?)] {
            prop_assert_eq!(bounds.len(), exact.len());
            for (bounds, exact) in bounds.iter().zip(exact) {
                assert_significant(bounds.to_vec(), exact.to_vec(), digits);
            }
        }
    }

    #[test]
    fn rare_rewards_have_significant_digits(process in decision_process(25), maximise: bool, digits in digits()) {
        let goal = if maximise { Goal::Max } else { Goal::Min };
        let cost = |state: &usize, action: &usize| ratio(i64::from((state + action) % 7 == 3), 1_000_000_007);
        let (bounded, exact) = (process.reward_bounds(goal, target, cost, digits)?, process.reward(goal, target, cost)?);
        assert_significant(bounded.values().to_vec(), exact.values().to_vec(), digits);
        let paid = |state: &usize| cost(state, bounded.action(state).unwrap());
        assert_significant(bounded.values().to_vec(), bounded.chain().reward(target, paid)?.to_vec(), digits);
    }

    #[test]
    fn one_start_has_the_answer_that_it_has_among_all(
        process in decision_process(25), start in distribution(0..25usize, 2), maximise: bool,
    ) {
        let goal = if maximise { Goal::Max } else { Goal::Min };
        let start = start.map(|state| state % process.states().len());
        let (exact, bounded) = (process.exact().only_from(&start)?, process.bounded(6)?.only_from(&start)?);
        let best = exact.reach(goal, target)?;
        let chance: BigRational = process.reach(goal, target)?.values().starting_from(&start)?;
        prop_assert_eq!(&best.values().start(), &chance);
        prop_assert_eq!(&best.chain().exact().only_from(&start)?.reach(target)?.start(), &chance);
        assert_significant(vec![bounded.reach(goal, target)?.values().start()], vec![chance], 6);
        let steps = process.steps(goal, target)?.values().starting_from(&start)?;
        prop_assert_eq!(&exact.steps(goal, target)?.values().start(), &steps);
        assert_significant(vec![bounded.steps(goal, target)?.values().start()], vec![steps], 6);
        let soon = process.reach_within(goal, target, 3)?.values().starting_from(&start)?;
        prop_assert_eq!(exact.reach_within(goal, target, 3)?.values().start(), soon);
        for state in process.states() {
            prop_assert_eq!(best.values().get(state).is_some(), start.is_possible(state));
        }
    }

    #[test]
    fn a_quantile_is_the_first_turn_with_enough_probability(chain in chains(), turn in 0..6usize, nudge in -1..=1i64) {
        let from = chain.states().len() - 1;
        let by_turn = &chain.reach_by_turn(&[from], target, 12)?[0];
        for wanted in [&by_turn[turn] + ratio(nudge, 1) * ratio(1, 10).pow(30), ratio(1, 3)] {
            if let Some(first) = by_turn.iter().position(|chance| *chance >= wanted) {
                prop_assert_eq!(chain.quantile(&from, target, &wanted)?, Some(first));
            }
        }
    }
}
