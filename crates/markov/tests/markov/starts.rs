//! Random starts, visits, lengths, and turns that hold several transitions.

use oddsmith_markov::strategies::{chain, decision_process, distribution};
use oddsmith_markov::{
    BigRational, DecisionProcess, Distribution, Error, Expectation, Goal, ratio,
};
use proptest::prelude::*;

use crate::support::{self, seeded, strings};

fn target(state: &usize) -> bool {
    *state == 0
}

#[test]
fn visits_are_a_row_of_the_fundamental_matrix() {
    let chain = support::chain("1/2 1/4 1/4 0; 1/4 1/4 1/2 0; 0 0 1 0; 0 0 0 1");
    let visits = |start| {
        chain
            .visits(&Distribution::certain(start))
            .map(|v| strings(v.to_vec()))
    };
    assert_eq!(visits(0).unwrap(), ["12/5", "4/5", "inf", "0"]);
    assert_eq!(visits(4), Err(Error::UnknownState));
}

#[test]
fn an_optimal_policy_in_pig_counts_turns() {
    // A state is the score and the turn's sum, which is `None` between turns.
    let die = Distribution::uniform(1..=6).unwrap();
    let won = |&(score, sum): &(u8, Option<u8>)| score + sum.unwrap_or(0) >= 20;
    let pig = DecisionProcess::explore([(0, None)], 1000, |state| match *state {
        _ if won(state) => vec![],
        (score, None) => vec![("begin", Distribution::certain((score, Some(0))))],
        (score, Some(sum)) => vec![
            (
                "roll",
                die.map(|&face| (score, (face > 1).then_some(sum + face))),
            ),
            ("hold", Distribution::certain((score + sum, None))),
        ],
    });
    let pig = pig
        .unwrap()
        .with_instant_actions(|_, &action| action != "begin");
    let best = pig.steps(Goal::Min, won).unwrap();
    let chain = best.chain();
    let moments = chain.step_moments(won).unwrap();
    assert_eq!(moments.mean.to_vec(), best.values().to_vec());

    // It is best to go for 20 in one turn, so the number of turns is geometric.
    let success = chain.reach_within(won, 1).unwrap().start();
    let failure = ratio(1, 1) - &success;
    assert_eq!(moments.mean.start(), success.recip());
    assert_eq!(moments.variance.start(), failure / (&success * &success));
    assert_eq!(chain.quantile(&(0, None), won, &success), Ok(Some(1)));
    assert_eq!(chain.quantile(&(0, None), won, &ratio(1, 2)), Ok(Some(2)));
}

#[test]
fn a_cycle_that_takes_no_time_does_not_delay_certainty() {
    let chain = support::chain("1 0 0; 1/2 1/2 0; 0 1 0");
    assert_eq!(chain.quantile(&2, target, &ratio(1, 1)), Ok(None));
    let chain = chain.with_instant_states(|&state| state == 1);
    assert_eq!(chain.quantile(&2, target, &ratio(1, 1)), Ok(Some(1)));
}

#[test]
fn the_classes_of_a_process_count_every_action() {
    let steps = [vec![1], vec![0, 2], vec![2]];
    let actions = |&state: &usize| {
        steps[state]
            .iter()
            .map(|&to| (to, Distribution::certain(to)))
    };
    let process = DecisionProcess::explore([0], 3, actions).unwrap();
    let classes = process.classes().into_iter();
    let classes: Vec<_> = classes.map(|c| (c.states, c.closed, c.period)).collect();
    assert_eq!(
        classes,
        [(vec![&0, &1], false, Some(2)), (vec![&2], true, Some(1))]
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_random_start_is_an_instant_first_step(chain in chain(7), start in distribution(0..7usize, 3)) {
        let size = chain.states().len();
        let start = start.map(|state| state % size);
        let step = |state: &usize| chain.next(state).unwrap_or_else(|| start.clone());
        let longer = oddsmith_markov::Chain::explore([size], 8, step).unwrap().with_instant_states(|&s| s == size);

        prop_assert_eq!(chain.reach(target)?.starting_from(&start)?, longer.reach(target)?.start());
        let moments = longer.step_moments(target)?;
        let expected = (moments.mean.start(), moments.variance.start());
        prop_assert_eq!(chain.step_moments(target)?.starting_from(&start)?, expected);
        for chance in [ratio(1, 3), ratio(1, 1)] {
            prop_assert_eq!(chain.quantile(&start, target, &chance), longer.quantile(&size, target, &chance));
        }
        let length = chain.length(&start, target, 4)?;
        for (turn, by_now) in longer.reach_by_turn(&[size], target, 4)?[0].iter().enumerate() {
            prop_assert_eq!(&length.chance(|end| end.is_some_and(|end| end <= turn)), by_now);
        }
    }

    #[test]
    fn the_visits_to_transient_states_add_up_to_the_steps(chain in chain(8), start in distribution(0..8usize, 3)) {
        let start = start.map(|state| state % chain.states().len());
        let closed: Vec<_> = chain.classes().into_iter().filter(|c| c.closed).flat_map(|c| c.states).collect();
        let visits = chain.visits(&start)?.to_vec();
        let sum: BigRational = visits.iter().filter_map(Expectation::finite).sum();
        prop_assert_eq!(chain.steps(|state| closed.contains(&state))?.starting_from(&start)?, sum);
    }

    #[test]
    fn the_chain_of_a_policy_counts_turns_as_its_process_does(process in decision_process(7), instant: [[bool; 3]; 7]) {
        let process = process.with_instant_actions(|&state, &action| instant[state][action]);
        let best = process.steps(Goal::Min, target)?;
        let chain = best.chain();
        prop_assert_eq!(chain.steps(target)?.to_vec(), best.values().to_vec());

        let only = |state: &usize| [(*best.action(state).unwrap(), chain.next(state).unwrap())];
        let fixed = DecisionProcess::explore(process.states().copied(), 7, only)?;
        let fixed = fixed.with_instant_actions(|&state, &action| instant[state][action]);
        let plan = fixed.reach_within(Goal::Max, target, 3)?;
        prop_assert_eq!(chain.reach_within(target, 3)?.to_vec(), plan.values().to_vec());
    }
}
