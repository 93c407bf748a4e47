//! Game review.

use std::num::NonZeroUsize;

use oddsmith_engine::{FourChance, Game, GameId, Player, Replay, Rules};
use oddsmith_eval::ScoreHeuristic;
use oddsmith_players::{Basis, Reviewer};
use oddsmith_search::{Cancel, Depth, Expectimax, Random, Search};
use oddsmith_solve::{Goal, PerfectPlayer, Problem, Solver};

fn rules(size: &str) -> Rules {
    Rules::new(size.parse().unwrap(), FourChance::STANDARD)
}

fn game_of(mut player: impl Player, rules: Rules, index: u64) -> Replay {
    let id = GameId::new(5, index);
    let (mut game, mut moves) = (Game::new(rules, id), Vec::new());
    player.start(rules, id);
    while let Some(direction) = player.choose(game.board()) {
        game.play(direction).unwrap();
        moves.push((direction, None));
    }
    Replay::of_game(rules, id, moves).unwrap()
}

#[test]
fn exact_costs_add_up_to_the_points_that_were_missed() {
    let rules = rules("2x3");
    let table = Solver::new()
        .table(&Problem::game(rules, Goal::Score).unwrap())
        .unwrap();
    let reviewer = Reviewer::new()
        .with_table(&table)
        .with_threads(NonZeroUsize::MIN);
    let with_costs_repaid = |index| {
        let replay = game_of(Random::new(), rules, index);
        let review = reviewer.review(&replay, Random::new).unwrap();
        assert!(
            review
                .verdicts()
                .iter()
                .all(|verdict| verdict.basis == Basis::Exact(Goal::Score))
        );
        replay.score() as f64
            + review
                .verdicts()
                .iter()
                .map(|verdict| verdict.cost())
                .sum::<f64>()
    };
    // Perfect play scores 480.26 on average.
    let mean = (0..2000).map(with_costs_repaid).sum::<f64>() / 2000.0;
    assert!((mean - 480.26).abs() < 10.0, "{mean}");

    let perfect = game_of(
        PerfectPlayer::new(Solver::new().table(table.problem()).unwrap()),
        rules,
        0,
    );
    assert!(
        reviewer
            .review(&perfect, Random::new)
            .unwrap()
            .mistakes()
            .is_empty()
    );

    let other_rules = reviewer
        .with_four("1/2".parse().unwrap())
        .review(&perfect, Random::new)
        .unwrap();
    assert!(
        other_rules
            .verdicts()
            .iter()
            .all(|verdict| !verdict.basis.is_exact())
    );
}

#[test]
fn close_looks_give_the_verdicts_of_a_thorough_review_on_any_threads() {
    let rules = rules("3x4");
    let replay = game_of(Random::new(), rules, 0);
    let heuristic = ScoreHeuristic::untuned(rules.size());
    let search = || Expectimax::new(heuristic.clone(), Depth::clamped(3));
    let reviewer = |threads| Reviewer::new().with_threads(NonZeroUsize::new(threads).unwrap());
    let thorough = reviewer(1).review(&replay, search).unwrap();
    assert_eq!(thorough, reviewer(3).review(&replay, search).unwrap());

    let quick = reviewer(2)
        .with_close_looks(10)
        .review(&replay, search)
        .unwrap();
    let close: Vec<_> = quick
        .verdicts()
        .iter()
        .filter(|verdict| verdict.basis == Basis::Search)
        .collect();
    assert_eq!(close.len(), 10);
    assert!(
        close
            .iter()
            .all(|&verdict| *verdict == thorough.verdicts()[verdict.number - 1])
    );
    assert_eq!(quick.mistakes()[0], thorough.mistakes()[0]);

    let cancel = Cancel::new();
    cancel.cancel();
    let glanced = reviewer(1)
        .with_cancel(cancel)
        .review(&replay, search)
        .unwrap();
    assert!(glanced.verdicts().len() == replay.moves() && glanced.mistakes().is_empty());
}

#[test]
fn a_break_leaves_the_moves_with_a_glance() {
    use std::ops::ControlFlow::{Break, Continue};

    let replay: oddsmith_engine::Replay = "2x2-1_00000g001".parse().unwrap();
    for (answer, basis) in [(Continue(()), Basis::Search), (Break(()), Basis::Glance)] {
        let review =
            Reviewer::new().review_with_progress(&replay, oddsmith_search::Random::new, |_| answer);
        assert_eq!(review.unwrap().verdicts()[0].basis, basis);
    }
}

#[test]
fn an_adviser_never_recommends_what_the_review_calls_a_mistake() {
    let rules = rules("2x3");
    let problem = Problem::game(rules, Goal::Score).unwrap();
    let table = Solver::new().table(&problem).unwrap();
    let reviewer = Reviewer::new().with_table(&table);
    let mut adviser = reviewer.adviser(Random::new());
    let review = reviewer.review(&game_of(Random::new(), rules, 0), Random::new);
    let review = review.unwrap();
    assert!(!review.mistakes().is_empty());
    for verdict in review.verdicts() {
        let advice = adviser.advise(&verdict.board).unwrap();
        assert_eq!(advice.ranked()[0].value, verdict.best_value as f32);
        assert_eq!(adviser.basis(&verdict.board), verdict.basis);
    }
    let uncovered = "2 . . / . . . / . . 2".parse().unwrap();
    assert_eq!(adviser.basis(&uncovered), Basis::Search);
    let review = reviewer.review(&game_of(adviser, rules, 1), Random::new);
    assert!(review.unwrap().mistakes().is_empty());
}
