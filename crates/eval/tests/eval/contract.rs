//! The check of a contract passes the built-in evaluators, and catches each kind of breach.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use oddsmith_engine::{Bitboard, Size};
use oddsmith_eval::{
    Breach, Contract, Evaluator, Explanation, Matrices, Replies, ScoreHeuristic, Spawning,
    TunedFor, check_contract,
};

struct Plain<F>(Contract, F);

impl<F: Fn(Bitboard) -> f32 + Send + Sync> Evaluator for Plain<F> {
    fn evaluate(&self, after: Bitboard) -> f32 {
        self.1(after)
    }

    fn contract(&self) -> Contract {
        self.0
    }
}

fn breach(evaluator: impl Evaluator) -> Breach {
    check_contract(&evaluator).unwrap_err().breach()
}

#[test]
fn the_built_in_evaluators_keep_their_contracts() {
    for search in [TunedFor::AlphaBeta, TunedFor::Expectimax] {
        check_contract(&Matrices::tuned(search)).unwrap();
        for size in [Size::STANDARD, Size::new(2, 3).unwrap()] {
            check_contract(&ScoreHeuristic::tuned(search, size)).unwrap();
        }
    }
    check_contract(&ScoreHeuristic::untuned(Size::STANDARD)).unwrap();
}

#[test]
fn a_value_below_the_loss_is_found_even_if_only_late_boards_have_it() {
    let late = |after: Bitboard| 30_000.0 - after.max_tile().value() as f32;
    let error = check_contract(&Plain(Contract::POINTS_TO_COME, late)).unwrap_err();
    assert!(matches!(error.breach(), Breach::NotAboveLoss { .. }));
    assert_eq!(error.board().max_tile().value(), 32768);

    check_contract(&Plain(
        Contract::POINTS_TO_COME.with_dips_below_loss(),
        late,
    ))
    .unwrap();
    let lowered = Contract::POINTS_TO_COME.with_ceiling("8192".parse().unwrap());
    check_contract(&Plain(lowered, late)).unwrap();
}

#[test]
fn values_must_be_finite_and_stable() {
    let per_pair = |after: Bitboard| 1.0 / (after.distinct_tiles() - 1) as f32;
    let found = breach(Plain(Contract::HEURISTIC, per_pair));
    assert!(matches!(found, Breach::NotFinite(_)));

    let calls = AtomicU32::new(0);
    let counting = |_| calls.fetch_add(1, Relaxed) as f32;
    let found = breach(Plain(Contract::HEURISTIC, counting));
    assert!(matches!(found, Breach::Unstable(..)));
}

#[test]
fn symmetry_is_checked_only_where_it_is_promised() {
    let corner = |after: Bitboard| after.tiles()[0].value() as f32;
    check_contract(&Plain(Contract::HEURISTIC, corner)).unwrap();
    let found = breach(Plain(Contract::HEURISTIC.with_symmetry(), corner));
    assert!(matches!(found, Breach::Asymmetric { .. }));
}

#[test]
fn overrides_must_agree_with_evaluate() {
    struct Overrides {
        batch: f32,
        term: f32,
    }

    impl Evaluator for Overrides {
        fn evaluate(&self, _: Bitboard) -> f32 {
            1.0
        }

        fn evaluate_batch(&self, _: &[Bitboard], values: &mut [f32]) {
            values.fill(self.batch);
        }

        fn explain(&self, _: Bitboard) -> Explanation {
            Explanation::new(1.0).with_term("all", self.term)
        }
    }

    let with = |batch, term| Overrides { batch, term };
    check_contract(&with(1.0, 1.0)).unwrap();
    assert_eq!(breach(with(2.0, 1.0)), Breach::Batch(1.0, 2.0));
    assert_eq!(breach(with(1.0, 3.0)), Breach::Explanation(1.0, 3.0));
}

/// Values every board at 1, and may promise more than that.
struct Flat {
    contract: Contract,
    writes_replies: bool,
}

impl Evaluator for Flat {
    fn evaluate(&self, _: Bitboard) -> f32 {
        1.0
    }

    fn contract(&self) -> Contract {
        self.contract
    }

    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        struct Plain;

        impl Evaluator for Plain {
            fn evaluate(&self, _: Bitboard) -> f32 {
                1.0
            }
        }

        match self.writes_replies {
            true => Plain.replies(afterstates, spawning, replies),
            false => 0,
        }
    }
}

#[test]
fn wrong_replies_and_unevaluated_large_boards_are_found() {
    let breach = |contract, writes_replies| {
        let error = check_contract(&Flat {
            contract,
            writes_replies,
        })
        .err();
        error.map(|error| error.breach())
    };
    let (small, large) = (Contract::HEURISTIC, Contract::HEURISTIC.with_large_boards());
    assert_eq!(breach(small, true), None);
    assert!(matches!(breach(small, false), Some(Breach::Replies(..))));
    assert!(matches!(breach(large, true), Some(Breach::NotFinite(_))));
}
