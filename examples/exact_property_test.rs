//! Exact answers can be compared with `==`, so a claim about odds becomes a property test.
//!
//! In your own crate, turn on the feature `proptest` and put such claims in a `proptest!` block.

use oddsmith::markov::{Chain, Distribution, ratio, strategies};
use oddsmith::ring::{Cell, Policy, Ring, Walk, strategies::dice};
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};

fn check<S: Strategy>(strategy: S, claim: impl Fn(S::Value) -> TestCaseResult) -> Option<String> {
    let mut runner = TestRunner::new_with_rng(
        ProptestConfig {
            failure_persistence: None,
            ..ProptestConfig::with_cases(64)
        },
        TestRunner::deterministic().new_rng(),
    );
    runner
        .run(&strategy, claim)
        .err()
        .map(|failure| failure.to_string())
}

fn main() {
    // A fair gambler with k of n coins wins them all with chance k/n.
    let purses = (2..30i64).prop_flat_map(|all| (0..=all, Just(all)));
    let failure = check(purses, |(coins, all)| {
        let flip = Distribution::uniform([-1, 1])?;
        let bet = |&coins: &i64| {
            flip.map(|change| {
                if coins % all == 0 {
                    coins
                } else {
                    coins + change
                }
            })
        };
        let game = Chain::explore([coins], 100, bet)?;
        prop_assert_eq!(
            game.reach(|&coins| coins == all)?.start(),
            ratio(coins, all)
        );
        Ok(())
    });
    assert_eq!(failure, None);
    println!("holds: the gambler's ruin");

    // Kac: the mean time to return to a state is one over its stationary share.
    let failure = check(strategies::chain(8), |chain| {
        for (state, share) in chain.stationary()?[0].iter() {
            let back = chain.steps(|other| other == state)?;
            let next = chain.next(state).expect("it is a state of the chain");
            let rest = next
                .iter()
                .filter_map(|(next, chance)| Some(chance * back.get(next)?.finite()?));
            prop_assert_eq!(
                rest.fold(ratio(1, 1), |sum, term| sum + term),
                share.recip()
            );
        }
        Ok(())
    });
    assert_eq!(failure, None);
    println!("holds: Kac's lemma");

    // A false claim, which the test shrinks to a small counterexample.
    let failure = check(
        (2..12usize, dice().prop_map(|dice| dice.to_string())),
        |(size, dice)| {
            let optimal = Walk::new(Ring::new(size)?, dice.parse()?, [Cell(0)])?;
            let nearest = optimal.clone().with_policy(Policy::Nearest);
            let (nearest, optimal) = (
                nearest.duration(Cell(1))?.mean,
                optimal.duration(Cell(1))?.mean,
            );
            prop_assert!(nearest == optimal, "{nearest} turns against {optimal}");
            Ok(())
        },
    );
    println!(
        "fails: the nearer landing is always best\n{}",
        failure.expect("the claim is false")
    );
}
