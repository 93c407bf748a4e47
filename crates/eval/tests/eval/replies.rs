//! The batched last move against one evaluation at a time.

use oddsmith_engine::{Bitboard, Direction, Simd, Size};
use oddsmith_eval::{
    Contract, Evaluator, Matrices, Phase, Replies, ScoreHeuristic, ScoreWeights, Spawned, Term,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{boards, seeded};

fn one_at_a_time(
    evaluator: &impl Evaluator,
    after: Bitboard,
    size: Size,
    spawned: Spawned,
) -> Replies {
    let (contract, mut replies) = (evaluator.contract(), Replies::default());
    for &tile in spawned.tiles() {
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
                replies.evaluations += 1;
            }
            replies.add(tile, best);
        }
    }
    replies
}

fn check(evaluator: impl Evaluator, size: Size) {
    let agrees = |after| {
        for spawned in [Spawned::Twos, Spawned::Fours, Spawned::Both] {
            let expected = one_at_a_time(&evaluator, after, size, spawned);
            prop_assert_eq!(evaluator.replies(after, size, spawned), expected);
        }
        Ok(())
    };
    TestRunner::new(seeded(1000))
        .run(&boards(size), agrees)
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
        check(ScoreHeuristic::untuned(small).with_simd(simd), small);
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
