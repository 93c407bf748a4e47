//! Weights as vectors for tuning.

use oddsmith_engine::Size;
use oddsmith_eval::{
    Formation, Matrices, MatrixWeights, Phase, ScoreHeuristic, ScoreWeights, Term, Tunable,
    TunedFor,
};

fn assert_each_offset_counts<W: Tunable + PartialEq + std::fmt::Debug>(weights: W) {
    let count = weights.parameter_count();
    assert_eq!(weights.adjusted(&vec![0.0; count]), weights);
    assert_eq!(weights.adjusted(&[f64::NAN]), weights);
    for index in 0..=count {
        let mut offsets = vec![0.0; count + 1];
        offsets[index] = 0.5;
        assert_eq!(
            weights.adjusted(&offsets) != weights,
            index < count,
            "offset {index}"
        );
    }
}

#[test]
fn zero_changes_nothing_and_every_offset_something() {
    let mut phased = ScoreWeights::default();
    phased.phases.push(Phase::new(
        2048,
        phased.phases[0].terms.with(Term::Edges, 0.0),
    ));
    assert_each_offset_counts(phased);
    assert_each_offset_counts(MatrixWeights::default());
    assert_each_offset_counts(MatrixWeights::new([Formation::new(
        "own",
        [[3, 2, 1, 0]; 4],
    )]));
    for search in [TunedFor::AlphaBeta, TunedFor::Expectimax] {
        assert_each_offset_counts(ScoreWeights::tuned(search));
        assert_each_offset_counts(MatrixWeights::tuned(search));
    }
}

#[test]
fn shipped_weights_are_valid_and_stay_so_under_large_offsets() {
    for search in [TunedFor::AlphaBeta, TunedFor::Expectimax] {
        for offset in [-3.0, 0.0, 3.0] {
            let offsets = [offset; 100];
            ScoreHeuristic::new(
                &ScoreWeights::tuned(search).adjusted(&offsets),
                Size::STANDARD,
            )
            .unwrap();
            Matrices::new(&MatrixWeights::tuned(search).adjusted(&offsets)).unwrap();
        }
    }
}
