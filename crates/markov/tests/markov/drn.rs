//! Reading and writing Storm's DRN format.

use oddsmith_markov::format::{Dynamics, FormatError, Model};
use oddsmith_markov::{Error, Goal, ratio};

const ERRAND: &str = include_str!("errand.drn");

#[test]
fn labels_actions_and_rewards_are_read() {
    let model = Model::parse(ERRAND).unwrap();
    let Dynamics::Process(process) = model.dynamics() else {
        panic!("not a process")
    };
    let shop = model.select("the shop").unwrap();
    for (reward, mean, action) in [
        ("minutes", ratio(21, 2), "bus"),
        ("fare", ratio(0, 1), "walk"),
    ] {
        let reward = model.reward(reward).unwrap();
        let best = process
            .reward(Goal::Min, |s| shop.contains(s), |_, a| reward.of_action(a))
            .unwrap();
        assert_eq!(best.values().start(), mean);
        assert_eq!(best.action(&0).unwrap().to_string(), action);
    }
    assert_eq!(model.to_csv(), Err(FormatError::NotAChain));
}

#[test]
fn what_is_written_reads_back_the_same() {
    assert_eq!(Model::parse(ERRAND).unwrap().to_drn(), ERRAND);
}

#[test]
fn layout_does_not_matter() {
    let loose = ERRAND
        .replace("\n\n", "\n")
        .replace('\t', "")
        .replace(" : ", ":")
        .replace("1/2", "5e-1");
    for text in [
        loose.replace('\n', "\r\n\r\n// note\r\n"),
        loose.replace("[1, 0] init", "init [1,0]"),
    ] {
        assert_eq!(Model::parse(&text).unwrap().to_drn(), ERRAND);
    }
}

#[test]
fn every_truncation_is_refused() {
    for end in 0..ERRAND.trim_end().len() {
        assert!(Model::parse(&ERRAND[..end]).is_err(), "{}", &ERRAND[..end]);
    }
}

#[test]
fn faults_are_named() {
    for (old, new, cause) in [
        ("@parameters\n", "@parameters\np q", "parametric"),
        ("rational", "double-interval", "interval"),
        ("0 : 1/2", "0 : [0.4, 0.6]", "interval"),
        ("MDP", "CTMC", "continuous-time"),
        ("MDP", "POMDP", "POMDP"),
        ("MDP", "DTMC", "only one action"),
        ("state 1", "state 2", "expected state 1"),
        ("0 : 1/2", "7 : 1/2", "no state 7"),
        ("0 : 1/2", "0 : 1/3", "state 0 (line 15) sums to 5/6"),
        (
            "[1, 0] init",
            "[1] init",
            "1 rewards, but the header names 2",
        ),
        (
            "@nr_states\n3",
            "@nr_states\n2000000",
            "declares 2000000 states",
        ),
    ] {
        let message = Model::parse(&ERRAND.replacen(old, new, 1))
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{new}: {message}");
    }
    let huge = Model::parse(&ERRAND.replace("@nr_states\n3", "@nr_states\n99999999999"));
    assert!(matches!(
        huge,
        Err(FormatError::Model(Error::TooLarge { .. }))
    ));
}
