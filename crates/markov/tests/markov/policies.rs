//! Policy iteration against trying every policy.

use oddsmith_markov::strategies::decision_process;
use oddsmith_markov::{BigRational, Chain, DecisionProcess, Goal, ratio};
use proptest::prelude::*;

use crate::support::seeded;

type Process = DecisionProcess<usize, usize>;

fn every_policy(process: &Process) -> Vec<Vec<usize>> {
    process.states().fold(vec![vec![]], |policies, state| {
        let longer = |(&action, _)| {
            policies
                .iter()
                .map(move |policy| [policy.clone(), vec![action]].concat())
        };
        process.actions(state).flat_map(longer).collect()
    })
}

fn follow(process: &Process, policy: &[usize]) -> Chain {
    let step = |state: &usize| process.actions(state).nth(policy[*state]).unwrap().1;
    Chain::explore(0..policy.len(), policy.len(), step).unwrap()
}

fn best<V: Ord>(goal: Goal, values: impl Iterator<Item = V>) -> V {
    if goal == Goal::Max {
        values.max()
    } else {
        values.min()
    }
    .unwrap()
}

fn best_of_each<V: Ord + Clone>(goal: Goal, lists: Vec<Vec<V>>) -> Vec<V> {
    (0..lists[0].len())
        .map(|state| best(goal, lists.iter().map(|list| list[state].clone())))
        .collect()
}

fn goals() -> impl Strategy<Value = Goal> {
    prop_oneof![Just(Goal::Min), Just(Goal::Max)]
}

fn target(state: &usize) -> bool {
    *state == 0
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_chance_is_the_best_and_is_achieved(process in decision_process(6), goal in goals()) {
        let optimum = process.reach(goal, target).unwrap();
        let chances = |chain: Chain| chain.reach(target).unwrap().to_vec();
        let all = every_policy(&process).iter().map(|policy| chances(follow(&process, policy))).collect();
        prop_assert_eq!(optimum.values().to_vec(), best_of_each(goal, all));
        prop_assert_eq!(optimum.values().to_vec(), chances(optimum.chain()));
    }

    #[test]
    fn the_cost_is_the_best_and_is_achieved(process in decision_process(6), goal in goals(), costs: [[u8; 3]; 6]) {
        // Half the actions are free, which makes end components without cost.
        let cost = |state: usize, action: usize| ratio((costs[state][action] % 6).saturating_sub(2).into(), 2);
        let totals = |policy: &Vec<usize>| {
            follow(&process, policy).reward(target, |&s| cost(s, policy[s])).unwrap().to_vec()
        };
        let optimum = process.reward(goal, target, |&state, &action| cost(state, action)).unwrap();
        let all = every_policy(&process).iter().map(totals).collect();
        prop_assert_eq!(optimum.values().to_vec(), best_of_each(goal, all));
        let policy = process.states().map(|state| *optimum.action(state).unwrap()).collect();
        prop_assert_eq!(optimum.values().to_vec(), totals(&policy));
    }

    #[test]
    fn a_plan_is_backward_induction(process in decision_process(8), goal in goals(), turns in 0..6usize) {
        let plan = process.reach_within(goal, target, turns).unwrap();
        let mut values: Vec<_> = process.states().map(|state| ratio(target(state).into(), 1)).collect();
        for left in 1..=turns {
            let later = values.clone();
            for state in 1..values.len() {
                let actions = process.actions(&state);
                let worth: Vec<BigRational> = actions.map(|(_, to)| to.iter().map(|(&j, p)| p * &later[j]).sum()).collect();
                values[state] = best(goal, worth.iter()).clone();
                prop_assert_eq!(&worth[*plan.action(&state, left).unwrap()], &values[state]);
            }
        }
        prop_assert_eq!(plan.values().to_vec(), values);
    }

    #[test]
    fn instant_actions_need_no_turns(process in decision_process(8), goal in goals()) {
        let ever = process.reach(goal, target).unwrap().values().to_vec();
        let process = process.with_instant_actions(|_, _| true);
        prop_assert_eq!(process.reach_within(goal, target, 1).unwrap().values().to_vec(), ever);
    }
}
