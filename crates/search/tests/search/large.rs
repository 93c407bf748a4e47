//! The searches of large boards against those of small ones, and the opponent.

use oddsmith_engine::{
    Board, FourChance, Game, GameId, LargeBoard, LargeGame, LargePlayer, LargeSize, Opponent,
    Player, Rules, Tile,
};
use oddsmith_eval::{
    Contract, Evaluator, LargeEvaluator, LargeHeuristic, ScoreHeuristic, TunedFor,
};
use oddsmith_search::{
    AlphaBeta, Control, Depth, Expectimax, LargeSearch, Limits, Random, Search, WorstSpawns,
};
use proptest::prelude::*;

use crate::{Noise, depth, forecasts::check, noise, seeded, situations, spawn_chances, under};

#[derive(Clone, Copy)]
struct Widened(Noise);

impl LargeEvaluator for Widened {
    fn evaluate(&self, after: &LargeBoard) -> f32 {
        self.0
            .evaluate(after.to_board().unwrap().to_bitboard().unwrap())
    }

    fn contract(&self) -> Contract {
        self.0.contract()
    }
}

fn heuristic(noise: Noise) -> Noise {
    Noise {
        learned: false,
        ..noise
    }
}

fn score() -> LargeHeuristic {
    LargeHeuristic::tuned()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn on_a_small_board_the_values_are_those_of_its_own_searches((board, rules) in situations(), evaluator in noise(), moves in 1..=3u32) {
        let (plain, large) = (heuristic(evaluator), LargeBoard::from(board));
        let worst = || Box::new(AlphaBeta::new(plain, depth(moves)));
        let pairs: [(_, Box<dyn Search>); 3] = [
            (LargeSearch::expectimax(Widened(evaluator)), Box::new(Expectimax::new(evaluator, depth(moves)))),
            (LargeSearch::alpha_beta(Widened(plain)), worst()),
            (LargeSearch::minimax(Widened(plain)), worst()),
        ];
        for (search, twin) in pairs {
            let mut search = search.with_limits(depth(moves));
            search.start(rules.into(), GameId::default());
            let (advice, expected) = (search.advise(&large), under(rules, twin).advise(&board).unwrap());
            prop_assert_eq!(search.choose(&large), advice.best());
            prop_assert_eq!(advice.ranked().len(), expected.ranked().len());
            for rated in advice.ranked() {
                // Only the search of small boards makes a sooner loss worth less.
                let value = expected.get(rated.direction).unwrap().value.max(plain.contract().loss());
                prop_assert!((rated.value - value).abs() < 0.01, "{} against {value}", rated.value);
                let forecast = search.forecast(rated, advice.depth());
                check(large, rated.value, &forecast);
                prop_assert!(forecast.explanation().terms().all(|term| term.0 != "raised to the loss"));
            }
        }
    }

    #[test]
    fn the_opponent_places_the_worst_tile((board, rules) in situations(), evaluator in noise(), moves in 1..=3u32) {
        let evaluator = heuristic(evaluator);
        let mut player = under(rules, AlphaBeta::new(evaluator, depth(moves)));
        let mut worth = |board: Board| {
            let best = player.advise(&board).unwrap().ranked().first().map(|best| best.value);
            best.unwrap_or(f32::MIN).max(evaluator.contract().loss())
        };
        for direction in board.legal_moves() {
            let after = board.slide(direction).unwrap().unwrap().after;
            let spawn = WorstSpawns::new(Widened(evaluator), depth(moves)).spawn(&after, rules.four()).unwrap();
            let chosen = worth(after.with_tile(spawn.cell, spawn.tile).unwrap());
            for (tile, _) in spawn_chances(rules) {
                prop_assert!(after.empty_cells().all(|cell| worth(after.with_tile(cell, tile).unwrap()) >= chosen));
            }
            prop_assert!(spawn_chances(rules).any(|(tile, _)| tile == spawn.tile));
        }
    }
}

#[test]
fn every_search_makes_131072_as_soon_as_it_can() {
    let board = LargeBoard::from_rows(&[[65536, 65536, 2, 0, 0], [4, 0, 0, 0, 0], [0; 5]]).unwrap();
    for search in [
        LargeSearch::greedy,
        LargeSearch::alpha_beta,
        LargeSearch::expectimax,
    ] {
        let mut search = search(score()).with_limits(depth(3));
        let advice = search.advise(&board);
        check(
            board,
            advice.ranked()[0].value,
            &search.forecast(&advice.ranked()[0], advice.depth()),
        );

        let mut game = LargeGame::from_board(board, FourChance::STANDARD, GameId::default());
        let mut opponent = WorstSpawns::new(score(), depth(2));
        game.play_against(search.choose(&board).unwrap(), &mut opponent)
            .unwrap();
        assert_eq!(game.board().max_tile(), Tile::MAX);
        assert_eq!(
            (
                search.choose(game.board()),
                search.advise(game.board()).best()
            ),
            (None, None)
        );
    }
}

#[test]
fn the_limits_hold_on_the_largest_board() {
    let game = LargeGame::new(LargeSize::new(8, 8).unwrap(), GameId::new(3, 0));
    let advise = |limits: Limits| {
        LargeSearch::expectimax(score())
            .with_limits(limits)
            .advise(game.board())
    };
    let counted = advise(Limits::nodes(5000));
    assert!(
        counted.depth() == depth(2) && counted.nodes() < 6000,
        "{counted:?}"
    );

    let cancel = Control::new();
    cancel.cancel();
    let cancelled = advise(Limits::depth(Depth::MAX).with_control(cancel));
    assert!(cancelled.depth() == Depth::MIN && cancelled.best().is_some());
}

#[test]
fn the_random_player_makes_the_moves_of_the_small_one() {
    let (rules, id) = (Rules::STANDARD, GameId::new(4, 2));
    let (mut small, mut large) = (Game::new(rules, id), LargeGame::new(rules, id));
    small.play_out(&mut Random::new()).unwrap();
    large.play_out(&mut LargeSearch::random(score())).unwrap();
    assert_eq!(large.board().to_board(), Some(*small.board()));
}

#[test]
fn against_the_worst_spawns_minimax_outlasts_expectimax() {
    let points = |player: &mut dyn Player| -> u64 {
        let mut opponent = WorstSpawns::new(LargeHeuristic::tuned(), depth(2));
        let mut play = |index| {
            let mut game = Game::new(Rules::STANDARD, GameId::new(1, index));
            while let Some(direction) = player.choose(game.board()) {
                game.play_against(direction, &mut opponent).unwrap();
            }
            game.score()
        };
        (0..8).map(&mut play).sum()
    };
    let score = ScoreHeuristic::tuned(TunedFor::AlphaBeta, Rules::STANDARD.size());
    let wary = points(&mut AlphaBeta::new(&score, depth(3)));
    let hopeful = points(&mut Expectimax::new(&score, depth(3)));
    assert!(wary > hopeful, "{wary} against {hopeful}");
}
