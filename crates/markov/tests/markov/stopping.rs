//! Every long question reports its progress, and can be stopped.

use std::ops::ControlFlow;

use oddsmith_markov::{Chain, Control, DecisionProcess, Distribution, Error, Goal, ratio};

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
        .with_control(Control::new().cancel_when(|| true));
    for answer in [
        chain.steps(home).map(drop),
        chain.reach_within(home, 3).map(drop),
        chain.quantile(&0, home, &ratio(1, 2)).map(drop),
        chain.first_hit(&0, home).map(drop),
        chain.stationary().map(drop),
        chain.steps_bounds(home, 6).map(drop),
        chain.power(2).map(drop),
        chain.distribution_after(&step(&0), 2).map(drop),
    ] {
        assert_eq!(answer, Err(Error::Cancelled));
    }
}

#[test]
fn a_stop_ends_each_kind_of_question_to_a_process() {
    let process = DecisionProcess::explore([0], 5, |state| [((), step(state))]).unwrap();
    let process = process.with_control(Control::new().cancel_when(|| true));
    for answer in [
        process.reach(Goal::Max, home).map(drop),
        process.steps(Goal::Min, home).map(drop),
        process.reach_within(Goal::Max, home, 3).map(drop),
    ] {
        assert_eq!(answer, Err(Error::Cancelled));
    }
}

#[test]
fn an_observer_hears_of_progress_and_can_end_the_question() {
    let (sender, reports) = std::sync::mpsc::channel();
    let line = Chain::explore([5000u32], 5001, |n| {
        Distribution::uniform([*n, n.saturating_sub(1)]).unwrap()
    });
    let control = Control::new().on_progress(move |progress| {
        sender.send((progress.done, progress.total)).unwrap();
        match progress.done {
            ..2500 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    });
    let line = line.unwrap().with_control(control);
    assert_eq!(line.steps(|&n| n == 0).map(drop), Err(Error::Cancelled));
    let reports: Vec<_> = reports.try_iter().collect();
    assert!(reports.len() > 2 && reports.iter().all(|report| report.1 == Some(5000)));
    assert!(reports.is_sorted_by(|a, b| a.0 < b.0));
}
