use oddsmith_markov::{Chain, DecisionProcess, Distribution, Error, Goal, Stop, ratio};

fn step(&state: &i32) -> Distribution<i32> {
    Distribution::uniform([(state + 1) % 5, (state + 3) % 5]).unwrap()
}

fn home(&state: &i32) -> bool {
    state == 4
}

#[test]
fn a_stop_ends_each_kind_of_question_to_a_chain() {
    let chain = Chain::explore([0], 5, step)
        .unwrap()
        .with_stop(Stop::when(|| true));
    for answer in [
        chain.steps(home).map(drop),
        chain.reach_within(home, 3).map(drop),
        chain.quantile(&0, home, &ratio(1, 2)).map(drop),
        chain.first_hit(&0, home).map(drop),
        chain.stationary().map(drop),
        chain.power(2).map(drop),
        chain.distribution_after(&step(&0), 2).map(drop),
    ] {
        assert_eq!(answer, Err(Error::Stopped));
    }
}

#[test]
fn a_stop_ends_each_kind_of_question_to_a_process() {
    let process = DecisionProcess::explore([0], 5, |state| [((), step(state))]).unwrap();
    let process = process.with_stop(Stop::when(|| true));
    for answer in [
        process.reach(Goal::Max, home).map(drop),
        process.steps(Goal::Min, home).map(drop),
        process.reach_within(Goal::Max, home, 3).map(drop),
    ] {
        assert_eq!(answer, Err(Error::Stopped));
    }
}
