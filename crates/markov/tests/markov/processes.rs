//! The policies of decision processes, where a careless solver goes wrong.

use oddsmith_markov::{DecisionProcess, Distribution, Error, Goal, ratio};

use crate::support::strings;

/// States 0 and 1 can swap for ever, at no cost. State 2 is the target and 3 a dead end.
fn loiter() -> DecisionProcess<u8, &'static str> {
    let to = |states: &[u8]| Distribution::uniform(states.to_vec()).unwrap();
    let actions = |state: &u8| match state {
        0 => vec![("swap", to(&[1])), ("gamble", to(&[2, 3]))],
        1 => vec![("swap", to(&[0])), ("try", to(&[1, 1, 2]))],
        _ => vec![],
    };
    DecisionProcess::explore(0..4, 4, actions).unwrap()
}

#[test]
fn a_policy_does_not_loiter_where_loitering_ties() {
    let process = loiter();
    let best = process.reach(Goal::Max, |&state| state == 2).unwrap();
    assert_eq!(strings(best.values().to_vec()), ["1", "1", "1", "0"]);
    assert_eq!(
        [0, 1, 2].map(|state| best.action(&state).copied()),
        [Some("swap"), Some("try"), None]
    );

    let cost = |_: &u8, action: &&str| ratio((*action != "swap").into(), 1);
    let cheapest = process
        .reward(Goal::Min, |&state| state == 2, cost)
        .unwrap();
    assert_eq!(strings(cheapest.values().to_vec()), ["3", "3", "0", "inf"]);
    assert_eq!(cheapest.action(&1), Some(&"try"));
}

#[test]
fn a_policy_loiters_where_that_is_the_goal() {
    let process = loiter();
    assert_eq!(
        process
            .reach(Goal::Min, |&state| state >= 2)
            .unwrap()
            .values()
            .start(),
        ratio(0, 1)
    );
    let longest = process.steps(Goal::Max, |&state| state >= 2).unwrap();
    assert_eq!(strings(longest.values().to_vec()), ["inf", "inf", "0", "0"]);
}

#[test]
fn a_plan_gambles_when_time_runs_out() {
    let process = loiter().with_instant_actions(|_, &action| action == "swap");
    let plan = process
        .reach_within(Goal::Max, |&state| state == 2, 2)
        .unwrap();
    assert_eq!(plan.values().start(), ratio(2, 3));
    assert_eq!(
        [1, 2, 3].map(|left| plan.action(&0, left).copied()),
        [Some("gamble"), Some("swap"), None]
    );
    let by_turn = process
        .reach_by_turn(Goal::Max, &[1], |&state| state == 2, 2)
        .unwrap();
    assert_eq!(strings(&by_turn[0]), ["0", "1/2", "2/3"]);
    let never = process
        .reach_within(Goal::Min, |&state| state == 2, 2)
        .unwrap();
    assert_eq!(never.values().start(), ratio(0, 1));
}

#[test]
fn a_negative_reward_is_refused() {
    let refusal = loiter()
        .reward(Goal::Max, |&state| state == 2, |_, _| ratio(-1, 1))
        .map(drop);
    assert_eq!(refusal, Err(Error::NegativeReward(ratio(-1, 1).into())));
}
