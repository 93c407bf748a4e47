//! The score heuristic.

use oddsmith_engine::{Bitboard, Size, Symmetry};
use oddsmith_eval::{
    Evaluator, Phase, ScoreHeuristic, ScoreWeights, Term, TermWeights, TileWeights, WeightsError,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{bitboard, boards, seeded};

fn only(term: Term, weight: f64) -> TermWeights {
    TermWeights::default().with(term, weight)
}

fn with_phases(phases: Vec<Phase>) -> ScoreWeights {
    let mut weights = ScoreWeights::default();
    (weights.tiles, weights.phases) = (TileWeights::face_values(), phases);
    weights
}

#[test]
fn each_term_measures_what_it_says() {
    let board = bitboard(&[[16, 2, 8], [0, 2, 4]]);
    for (term, expected) in [
        (Term::Edges, (16 + 8 + 4) + (16 + 2 + 2 + 8 + 4)),
        (Term::Smoothness, -(14 + 6 + 2) - 4),
        (Term::MaxTile, 16),
        (Term::Empty, 1),
        (Term::Monotonicity, -6),
        (Term::Merges, 1),
        (Term::Clutter, -32),
        (Term::Chains, 2),
        (Term::Gains, 2),
    ] {
        let weights = with_phases(vec![Phase::new(0, only(term, 1.0))]);
        let score = ScoreHeuristic::new(&weights, Size::new(2, 3).unwrap()).unwrap();
        assert_eq!(score.evaluate(board), expected as f32, "{term}");
    }
}

#[test]
fn the_tables_equal_the_sum_of_the_terms_and_are_symmetric() {
    for size in Size::all().filter(|size| size.fits_bitboard()) {
        let score = ScoreHeuristic::untuned(size);
        let check = |board: Bitboard| {
            let value = score.evaluate(board);
            let sum: f32 = score.explain(board).terms().map(|(_, value)| value).sum();
            prop_assert!((sum - value).abs() < 0.2, "{sum} against {value}");
            prop_assert!(value > score.contract().loss());
            for &symmetry in Symmetry::of(size) {
                prop_assert_eq!(score.evaluate(board.transformed(symmetry, size)), value);
            }
            Ok(())
        };
        TestRunner::new(seeded(300))
            .run(&boards(size), check)
            .unwrap();
    }
}

#[test]
fn a_phase_starts_at_its_tile_sum() {
    let phases = [(0, 1.0), (8, 10.0), (10, 100.0)]
        .map(|(from, weight)| Phase::new(from, only(Term::Empty, weight)));
    let score =
        ScoreHeuristic::new(&with_phases(phases.to_vec()), Size::new(2, 2).unwrap()).unwrap();
    let values = [[4, 2], [4, 4], [8, 2]].map(|row| score.evaluate(bitboard(&[row, [0, 0]])));
    assert_eq!(values, [2.0, 20.0, 200.0]);
}

#[test]
fn unusable_weights_are_refused() {
    let error = |phases| ScoreHeuristic::new(&with_phases(phases), Size::STANDARD).unwrap_err();
    let from = |tile_sum| Phase::new(tile_sum, TermWeights::default());
    assert!(matches!(
        error(vec![]),
        WeightsError::Count { found: 0, .. }
    ));
    assert_eq!(error(vec![from(8)]), WeightsError::PhaseOrder(1));
    assert_eq!(
        error(vec![from(0), from(8), from(8)]),
        WeightsError::PhaseOrder(3)
    );
    assert!(
        error(vec![Phase::new(0, only(Term::Merges, f64::NAN))])
            .to_string()
            .contains("merges")
    );
}
