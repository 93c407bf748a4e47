//! Bounds against fractions, guessed policies against their own chains, and discounts.

use oddsmith_markov::strategies::{chain, decision_process};
use oddsmith_markov::{BigRational, Bounds, Error, Expectation, Goal, Values, ratio};
use proptest::prelude::*;

use crate::support::{self, assert_encloses, seeded};

fn target(state: &usize) -> bool {
    *state == 0
}

fn goals() -> impl Strategy<Value = Goal> {
    prop_oneof![Just(Goal::Min), Just(Goal::Max)]
}

fn digits() -> impl Strategy<Value = usize> {
    prop_oneof![0..12usize, Just(40), Just(200)]
}

/// Half the actions are free, which makes end components without cost.
fn cost(state: &usize, action: &usize) -> BigRational {
    ratio(((state * 7 + action * 3) % 6).saturating_sub(2) as i64, 3)
}

#[track_caller]
fn assert_all<V>(bounds: &Values<usize, Bounds<V>>, exact: Values<usize, V>, digits: usize)
where
    V: Clone + PartialOrd + std::fmt::Display + Into<Expectation>,
{
    for (bounds, exact) in bounds.to_vec().iter().zip(exact.to_vec()) {
        assert_encloses(bounds, &exact, digits);
    }
}

#[test]
fn requests_out_of_range_are_refused() {
    let chain = support::chain("1");
    let refusal = chain.reach_bounds(target, 1001).unwrap_err();
    assert!(matches!(refusal, Error::TooLarge { limit: 1000, .. }) && !refusal.bounds_may_help());
    for discount in [ratio(-1, 2), ratio(3, 2)] {
        let refusal = chain.discounted_reward(target, |_| ratio(1, 1), &discount);
        assert_eq!(refusal.map(drop), Err(Error::BadDiscount(discount.into())));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn bounds_enclose_the_answers_of_a_chain(chain in chain(30), digits in digits()) {
        let chain = chain.with_instant_states(|state| state % 5 == 4);
        assert_all(&chain.reach_bounds(target, digits)?, chain.reach(target)?, digits);
        assert_all(&chain.steps_bounds(target, digits)?, chain.steps(target)?, digits);
        assert_all(&chain.reach_within_bounds(target, 4, digits)?, chain.reach_within(target, 4)?, digits);
        let reward = |state: &usize| ratio(*state as i64 - 9, 7);
        assert_all(&chain.reward_bounds(target, reward, digits)?, chain.reward(target, reward)?, digits);
    }

    #[test]
    fn bounds_enclose_the_best_chance_and_what_their_policy_achieves(
        process in decision_process(60), goal in goals(), digits in digits(),
    ) {
        let (bounds, exact) = (process.reach_bounds(goal, target, digits)?, process.reach(goal, target)?);
        assert_all(bounds.values(), exact.values().clone(), digits);
        assert_all(bounds.values(), bounds.chain().reach(target)?, digits);
        prop_assert_eq!(exact.chain().reach(target)?.to_vec(), exact.values().to_vec());
        let soon = process.reach_within(goal, target, 3)?.values().clone();
        assert_all(process.reach_within_bounds(goal, target, 3, digits)?.values(), soon, digits);
    }

    #[test]
    fn bounds_enclose_the_best_cost_and_what_their_policy_achieves(
        process in decision_process(60), goal in goals(), digits in digits(),
    ) {
        let bounds = process.reward_bounds(goal, target, cost, digits)?;
        let exact = process.reward(goal, target, cost)?;
        assert_all(bounds.values(), exact.values().clone(), digits);
        let paid = |state: &usize| cost(state, bounds.action(state).unwrap());
        assert_all(bounds.values(), bounds.chain().reward(target, paid)?, digits);
        let paid = |state: &usize| cost(state, exact.action(state).unwrap());
        prop_assert_eq!(exact.chain().reward(target, paid)?.to_vec(), exact.values().to_vec());
    }

    #[test]
    fn a_discounted_total_satisfies_its_equation(process in decision_process(30), goal in goals(), tenths in 0..10i64) {
        let (discount, reward) = (ratio(tenths, 10), |s: &usize, a: &usize| cost(s, a) - ratio(1, 2));
        let best = process.discounted_reward(goal, |_| false, reward, &discount)?;
        let values: Vec<BigRational> = best.values().iter().filter_map(|(_, v)| v.finite().cloned()).collect();
        for state in process.states() {
            let worths = process.actions(state).map(|(action, next)| {
                let later: BigRational = next.iter().map(|(&next, chance)| chance * &values[next]).sum();
                reward(state, action) + &discount * later
            });
            let worth = if goal == Goal::Max { worths.max() } else { worths.min() };
            prop_assert_eq!(worth.as_ref(), Some(&values[*state]));
        }
        let bounds = process.discounted_reward_bounds(goal, |_| false, reward, &discount, 9)?;
        assert_all(bounds.values(), best.values().clone(), 9);
        let (chain, paid) = (best.chain(), |state: &usize| reward(state, best.action(state).unwrap()));
        assert_all(bounds.values(), chain.discounted_reward(|_| false, paid, &discount)?, 9);
    }
}
