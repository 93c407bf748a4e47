//! The batched last move against one evaluation at a time.

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Direction, Size, Tile};
use oddsmith_eval::{
    Contract, Evaluator, Matrices, Phase, Replies, ScoreHeuristic, ScoreWeights, Spawned, Spawning,
    Term, TileWeights, TunedFor,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{boards, seeded};

/// The sum of the best replies to `tile`, with each evaluation added to `count`.
fn one_at_a_time(
    evaluator: &impl Evaluator,
    after: Bitboard,
    size: Size,
    tile: Tile,
    count: &mut u64,
) -> f32 {
    let (contract, mut sum) = (evaluator.contract(), 0.0);
    for cell in after.empty_cells(size) {
        let (board, mut best) = (after.with_tile(cell, tile), contract.loss());
        for direction in Direction::ALL
            .into_iter()
            .filter(|&way| board.slide(way, size) != board)
        {
            let gain = if contract.adds_gains() {
                board.gain(direction)
            } else {
                0
            };
            best = best.max(evaluator.evaluate(board.slide(direction, size)) + gain as f32);
            *count += 1;
        }
        sum += best;
    }
    sum
}

fn check(evaluator: impl Evaluator, size: Size) {
    let agrees = |afterstates: Vec<Bitboard>| {
        for spawned in [Spawned::Twos, Spawned::Fours, Spawned::Both] {
            let mut found = vec![
                Replies {
                    twos: 1.0,
                    fours: 1.0
                };
                afterstates.len()
            ];
            let (evaluations, mut count) = (
                evaluator.replies(&afterstates, Spawning::new(size, spawned), &mut found),
                0,
            );
            for (&after, found) in afterstates.iter().zip(found) {
                let [twos, fours] =
                    [Tile::TWO, Tile::FOUR].map(|tile| match spawned.tiles().contains(&tile) {
                        true => one_at_a_time(&evaluator, after, size, tile, &mut count),
                        false => 0.0,
                    });
                prop_assert_eq!(found, Replies { twos, fours });
            }
            prop_assert_eq!(evaluations, count);
        }
        Ok(())
    };
    TestRunner::new(seeded(60))
        .run(&prop::collection::vec(boards(size), 0..60), agrees)
        .unwrap();
}

#[test]
fn the_built_in_evaluators_agree_on_every_path() {
    let mut phased = ScoreWeights::default();
    let terms = phased.phases[0].terms;
    phased
        .phases
        .push(Phase::new(30, terms.with(Term::MaxTile, 0.0)));
    phased
        .phases
        .push(Phase::new(60, terms.with(Term::Edges, 3.0)));
    phased.loss = -5000.0;
    let mut plain = ScoreWeights::default();
    plain.phases[0].terms[Term::MaxTile] = 0.0;
    let small = Size::new(3, 2).unwrap();
    for simd in Simd::available() {
        check(Matrices::untuned().with_simd(simd), Size::STANDARD);
        check(
            ScoreHeuristic::untuned(Size::STANDARD).with_simd(simd),
            Size::STANDARD,
        );
        check(
            ScoreHeuristic::new(&phased, Size::STANDARD)
                .unwrap()
                .with_simd(simd),
            Size::STANDARD,
        );
        check(
            ScoreHeuristic::new(&plain, Size::STANDARD)
                .unwrap()
                .with_simd(simd),
            Size::STANDARD,
        );
        for rounded in [
            ScoreWeights::tuned(TunedFor::AlphaBeta).rounded(),
            phased.rounded(),
        ] {
            let score = ScoreHeuristic::new(&rounded, Size::STANDARD).unwrap();
            check(score.with_simd(simd), Size::STANDARD);
        }
        check(ScoreHeuristic::untuned(small).with_simd(simd), small);
    }
}

#[test]
fn whole_weights_agree_up_to_their_limits() {
    // The first have the steepest lines, and the last are too large for exact tables.
    for (step, weight) in [(1.0, -7.0), (8.0, 1.0), (8.0, 3001.0), (8.0, 32767.0)] {
        let mut weights = ScoreWeights::default().rounded();
        weights.tiles = TileWeights::from_fn(|tile| match tile.exponent() {
            1 => 1.0,
            exponent => 127.0 - step * f64::from(15 - exponent),
        });
        for term in [
            Term::Empty,
            Term::Monotonicity,
            Term::Merges,
            Term::Clutter,
            Term::Gains,
        ] {
            weights.phases[0].terms[term] = weight;
        }
        weights.loss = -1e9;
        assert_eq!(weights.rounded(), weights);
        check(
            ScoreHeuristic::new(&weights, Size::STANDARD).unwrap(),
            Size::STANDARD,
        );
    }
}

#[test]
fn gains_are_added_where_the_contract_asks() {
    struct Learned;

    impl Evaluator for Learned {
        fn evaluate(&self, after: Bitboard) -> f32 {
            (after.bits() % 101) as f32
        }

        fn contract(&self) -> Contract {
            Contract::POINTS_TO_COME
        }
    }

    check(Learned, Size::STANDARD);
}
