//! The heuristic of large boards against its terms one by one, and against that of small boards.

use oddsmith_engine::{Board, LargeBoard, LargeSize, Size, Tile};
use oddsmith_eval::{
    Evaluator, LargeEvaluator, LargeHeuristic, Phase, ScoreHeuristic, ScoreWeights, Term, TunedFor,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{boards, seeded};

/// Two phases, in which every term has a weight.
fn weights() -> ScoreWeights {
    let mut weights = ScoreWeights::tuned(TunedFor::AlphaBeta);
    weights.phases[0].terms[Term::MaxTile] = 0.3;
    let later = weights.phases[0].terms.with(Term::Edges, -2.0);
    weights.phases.push(Phase::new(500, later));
    weights.loss = -1e7;
    weights
}

#[test]
fn the_terms_add_up_to_a_value_above_the_loss() {
    let mut weights = weights();
    weights.loss = 0.0;
    let score = LargeHeuristic::new(&weights).unwrap();
    let exponents = (1..=17u8).prop_flat_map(|top| prop::collection::vec(0..=top, 64));
    let adds_up = |(rows, columns, exponents): (usize, usize, Vec<u8>)| {
        let board = LargeBoard::from_fn(LargeSize::new(rows, columns).unwrap(), |row, column| {
            Tile::from_exponent(exponents[8 * row + column]).unwrap()
        });
        let why = score.explain(&board);
        let sum: f32 = why.terms().map(|term| term.1).sum();
        let size: f32 = why.terms().map(|term| term.1.abs()).sum();
        prop_assert!((score.evaluate(&board) - sum).abs() <= 1e-5 * size, "{why}");
        prop_assert!(why.value() > score.contract().loss());
        Ok(())
    };
    let boards = (2..=8usize, 2..=8usize, exponents);
    TestRunner::new(seeded(300)).run(&boards, adds_up).unwrap();
}

#[test]
fn on_a_small_board_it_is_the_score_heuristic() {
    let size = Size::new(3, 2).unwrap();
    let small = ScoreHeuristic::new(&weights(), size).unwrap();
    let large = LargeHeuristic::new(&weights()).unwrap();
    let agrees = |after| {
        let found = large.evaluate(&Board::from_bitboard(after, size).into());
        prop_assert!((found - small.evaluate(after)).abs() < 0.1);
        Ok(())
    };
    TestRunner::new(seeded(300))
        .run(&boards(size), agrees)
        .unwrap();
}
