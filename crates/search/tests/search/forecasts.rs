//! A forecast is a line that can be played, and its account comes to the advised value.

use oddsmith_engine::{Bitboard, Board, Direction, Size, Symmetry};
use oddsmith_eval::{Contract, Evaluator, ScoreHeuristic};
use oddsmith_search::{AlphaBeta, Cutoff, Expectimax, Forecast, Greedy, Minimax, Search};
use proptest::prelude::*;

use crate::{depth, noise, positions, seeded, situations, under};

/// Replays the line from `board`, and checks that the terms add up to `value`.
pub(crate) fn check(mut board: Board, value: f32, forecast: &Forecast) {
    for step in forecast.line() {
        let slide = board.slide(step.direction).unwrap().unwrap();
        assert_eq!((slide.after, slide.gain), (step.after, step.gain));
        board = step.spawn.map_or(step.after, |spawn| {
            step.after.with_tile(spawn.cell, spawn.tile).unwrap()
        });
    }
    let last = forecast.line().last().unwrap();
    assert_eq!(forecast.is_lost(), last.spawn.is_some());
    assert!(!forecast.is_lost() || board.is_over());

    let why = forecast.explanation();
    let sum: f32 = why.terms().map(|term| term.1).sum();
    let size: f32 = why.terms().map(|term| term.1.abs()).sum();
    assert_eq!(why.value(), value);
    assert!((sum - value).abs() <= 1e-4 * size, "{why}");
}

fn forecasts(search: &mut impl Search, board: &Board) -> Vec<Forecast> {
    let advice = search.advise(board).unwrap();
    let forecast = |rated: &oddsmith_search::RatedMove| {
        let forecast = search.forecast(board, rated, advice.depth());
        assert_eq!(forecast.line()[0].direction, rated.direction);
        check(*board, rated.value, &forecast.clone());
        forecast
    };
    advice.ranked().iter().map(forecast).collect()
}

fn term(forecast: &Forecast, name: &str) -> f32 {
    let found = forecast.explanation().terms().find(|term| term.0 == name);
    found.map_or(0.0, |term| term.1)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn against_the_worst_spawns_the_last_board_alone_decides((board, rules) in situations(), evaluator in noise(), moves in 1..=4u32) {
        let searches: [Box<dyn Search>; 2] = [
            Box::new(Minimax::new(evaluator, depth(moves))),
            Box::new(AlphaBeta::new(evaluator, depth(moves))),
        ];
        for search in searches {
            for forecast in forecasts(&mut under(rules, search), &board).iter().filter(|forecast| !forecast.is_lost()) {
                let line = forecast.line();
                let leaf = evaluator.evaluate(line[line.len() - 1].after.to_bitboard().unwrap());
                let points: u32 = line.iter().filter(|_| evaluator.learned).map(|step| step.gain).sum();
                prop_assert_eq!(line.len() as u32, moves);
                prop_assert_eq!(forecast.explanation().value(), leaf + points as f32);
            }
        }
        forecasts(&mut Greedy::new(evaluator), &board);
    }

    #[test]
    fn expectimax_expects_its_own_replies((board, rules) in situations(), evaluator in noise(), moves in 1..=4u32, odds in 1..100u32) {
        for forecast in forecasts(&mut under(rules, Expectimax::new(evaluator, depth(moves))), &board) {
            for (pair, moves_left) in forecast.line().windows(2).zip((1..moves).rev()) {
                let spawn = pair[0].spawn.unwrap();
                let seen = pair[0].after.with_tile(spawn.cell, spawn.tile).unwrap();
                let advice = under(rules, Expectimax::new(evaluator, depth(moves_left))).advise(&seen).unwrap();
                prop_assert_eq!(advice.best(), Some(pair[1].direction));
            }
        }
        let cut = Expectimax::new(evaluator, depth(6)).with_cutoff(Cutoff::one_in(odds));
        forecasts(&mut under(rules, cut), &board);
    }
}

#[test]
fn the_spawn_of_expectimax_is_the_two_nearest_the_mean() {
    let score = ScoreHeuristic::untuned(Size::STANDARD);
    for board in positions().step_by(20) {
        for forecast in forecasts(&mut Expectimax::new(score.clone(), depth(2)), &board) {
            let (first, value) = (forecast.line()[0], forecast.explanation().value());
            let distance = |cell| {
                let seen = first.after.with_tile(cell, "2".parse().unwrap()).unwrap();
                let advice = Greedy::new(&score).advise(&seen).unwrap();
                let best = advice.ranked().first().map(|best| best.value);
                (best.unwrap_or(score.contract().loss()) - value).abs()
            };
            let least = first
                .after
                .empty_cells()
                .map(distance)
                .fold(f32::MAX, f32::min);
            assert!((term(&forecast, "other spawns").abs() - least).abs() < 0.1);
        }
    }
}

#[test]
fn a_line_is_shown_with_the_real_tiles_and_can_be_turned() {
    let board = Board::from_rows(&[[65536, 32768, 16, 8], [2, 2, 0, 0], [0; 4], [0; 4]]).unwrap();
    let mut search = Expectimax::new(ScoreHeuristic::untuned(Size::STANDARD), depth(3));
    for forecast in forecasts(&mut search, &board) {
        assert_eq!(forecast.line()[2].after.max_tile().value(), 65536);
        let (value, turn) = (forecast.explanation().value(), Symmetry::TurnClockwise);
        check(board.transformed(turn), value, &forecast.transformed(turn));
    }
}

#[test]
#[cfg(debug_assertions)]
fn every_search_asserts_that_no_value_is_below_the_loss() {
    #[derive(Clone)]
    struct Negative(Contract);

    impl Evaluator for Negative {
        fn evaluate(&self, _: Bitboard) -> f32 {
            -5.0
        }

        fn contract(&self) -> Contract {
            self.0
        }
    }

    let (board, strict) = (positions().next().unwrap(), Contract::POINTS_TO_COME);
    for (contract, moves) in [(strict, 1), (strict, 3), (strict.with_dips_below_loss(), 3)] {
        for mut search in crate::tree_searches(Negative(contract), depth(moves)) {
            let advise = std::panic::AssertUnwindSafe(|| search.advise(&board).unwrap().best());
            let best: Result<Option<Direction>, _> = std::panic::catch_unwind(advise);
            assert_eq!(best.is_err(), contract == strict);
        }
    }
}
