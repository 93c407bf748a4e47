//! The heuristic of large boards against its terms one by one, and against that of small boards.

use oddsmith_engine::{Board, Size, Tile};
use oddsmith_eval::{Evaluator, Phase, ScoreHeuristic, ScoreWeights, Term, TunedFor};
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
    let score = ScoreHeuristic::new(&weights, Size::new(8, 8).unwrap()).unwrap();
    let exponents = (1..=17u8).prop_flat_map(|top| prop::collection::vec(0..=top, 64));
    let adds_up = |(rows, columns, exponents): (usize, usize, Vec<u8>)| {
        let board = Board::from_fn(Size::new(rows, columns).unwrap(), |cell| {
            Tile::from_exponent(exponents[cell.index()]).unwrap()
        });
        let why = score.explain_board(&board);
        let sum: f32 = why.terms().map(|term| term.1).sum();
        let size: f32 = why.terms().map(|term| term.1.abs()).sum();
        prop_assert!(
            (score.evaluate_board(&board) - sum).abs() <= 1e-5 * size,
            "{why}"
        );
        prop_assert!(why.value() > score.contract().loss());
        Ok(())
    };
    let boards = (2..=8usize, 2..=8usize, exponents);
    TestRunner::new(seeded(300)).run(&boards, adds_up).unwrap();
}

#[test]
fn a_whole_board_has_the_value_of_its_bitboard() {
    let size = Size::new(3, 2).unwrap();
    let small = ScoreHeuristic::new(&weights(), size).unwrap();
    let agrees = |after| {
        let found = small.evaluate_board(&Board::from_bitboard(after, size));
        prop_assert!((found - small.evaluate(after)).abs() < 0.1);
        Ok(())
    };
    TestRunner::new(seeded(300))
        .run(&boards(size), agrees)
        .unwrap();
}
