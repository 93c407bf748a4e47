//! Making chains and distributions, from good input and bad.

use oddsmith_markov::{Chain, Distribution, Error, ratio};

use crate::support::{chain, matrix, strings};

#[test]
fn a_bad_matrix_is_refused_with_its_cause() {
    let fault = |text| Chain::from_matrix(&matrix(text)).unwrap_err();
    let Error::NotStochastic { rows, more: 0 } = fault("1/3 1/3 0; 0 1 0; 3/2 -1/2 0") else {
        panic!("the wrong refusal");
    };
    assert_eq!(
        strings(rows),
        ["row 0 sums to 2/3", "row 2 has the negative entry -1/2"]
    );
    assert_eq!(
        fault("1 0; 1"),
        Error::NotSquare {
            row: 1,
            found: 1,
            expected: 2
        }
    );
    assert_eq!(Chain::from_matrix(&matrix("1")[..0]), Err(Error::NoStates));
}

#[test]
fn distributions_merge_and_compare_by_chance() {
    let listed = Distribution::uniform([1, 2, 2, 1, 2, 2]).unwrap();
    assert_eq!(
        listed,
        Distribution::weighted([(2, 10), (3, 0), (1, 5)]).unwrap()
    );
    assert_eq!(listed.mean(|&face| face), ratio(5, 3));
}

#[test]
fn an_endless_exploration_stops_at_its_limit() {
    let endless = Chain::explore([0u64], 1000, |n| Distribution::certain(n + 1));
    assert_eq!(
        endless,
        Err(Error::TooLarge {
            what: "states",
            limit: 1000
        })
    );
}

#[test]
fn a_target_that_may_be_missed_takes_for_ever() {
    let chain = chain("1 0 0; 1/2 0 1/2; 0 0 1");
    let moments = chain.step_moments(|&state| state == 0).unwrap();
    assert_eq!(strings(moments.mean.to_vec()), ["0", "inf", "inf"]);
    assert_eq!(strings(moments.variance.to_vec()), ["0", "inf", "inf"]);
}

#[test]
fn a_very_long_path_does_not_overflow_the_stack() {
    let path = Chain::explore([200_000u32], usize::MAX, |n| {
        Distribution::certain(n.saturating_sub(1))
    });
    assert_eq!(
        path.unwrap().steps(|&n| n == 0).unwrap().start(),
        ratio(200_000, 1)
    );
}
