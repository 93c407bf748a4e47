//! An evaluator gives the same values however a search holds it.

use std::sync::Arc;

use oddsmith_engine::{Bitboard, Board};
use oddsmith_eval::{Contract, Evaluator, Explanation};
use oddsmith_search::{Advice, AlphaBeta, Expectimax, Forecast, Minimax, Search};

use crate::{depth, positions};

/// Overrides every method whose default would change an answer. A value is the tile sum, less that of
/// the root if `is_relative`.
#[derive(Clone, Copy)]
struct Growth {
    is_relative: bool,
}

impl Evaluator for Growth {
    fn evaluate(&self, after: Bitboard) -> f32 {
        after.tile_sum() as f32
    }

    fn contract(&self) -> Contract {
        Contract::POINTS_TO_COME
    }

    fn adjust_for_root(&self, root: Bitboard, _: &[Bitboard], values: &mut [f32]) {
        for value in values.iter_mut().filter(|_| self.is_relative) {
            *value -= root.tile_sum() as f32;
        }
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        Explanation::new(self.evaluate(after)).with_term("sum", self.evaluate(after))
    }
}

fn board() -> Board {
    positions().nth(3).unwrap()
}

/// The answers of every search at depths 1 to 3, each on its own result of `wrap`.
fn answers<'a, E: Evaluator + 'a>(wrap: impl Fn() -> E) -> Vec<(Advice, Forecast)> {
    // With one type of evaluator, the searches are compiled only once.
    let wrap = || Box::new(wrap()) as Box<dyn Evaluator + 'a>;
    fn answer(mut search: impl Search) -> (Advice, Forecast) {
        let advice = search.advise(&board()).unwrap();
        let forecast = search.forecast(&board(), &advice.ranked()[0], advice.depth());
        (advice, forecast)
    }
    let at_depth = |moves| {
        [
            answer(Minimax::new(wrap(), depth(moves))),
            answer(AlphaBeta::new(wrap(), depth(moves))),
            answer(Expectimax::new(wrap(), depth(moves))),
        ]
    };
    (1..=3).flat_map(at_depth).collect()
}

#[test]
fn every_search_adjusts_its_values_for_the_root() {
    let sum = board().to_bitboard().unwrap().tile_sum() as f32;
    let absolute = answers(|| Growth { is_relative: false });
    let relative = answers(|| Growth { is_relative: true });
    for ((absolute, _), (relative, forecast)) in absolute.iter().zip(&relative) {
        let gap = absolute.ranked()[0].value - relative.ranked()[0].value;
        assert!((gap - sum).abs() < 0.01, "{gap} is not {sum}");
        let mut terms = forecast.explanation().terms();
        assert!(terms.any(|term| term == ("relative to the root", -sum)));
    }
}

#[test]
fn pointers_change_no_answer() {
    let growth = Growth { is_relative: true };
    let expected = answers(|| growth);
    assert_eq!(answers(|| &growth), expected);
    assert_eq!(answers(|| Box::leak(Box::new(growth))), expected);
    assert_eq!(answers(|| Box::new(growth)), expected);
    assert_eq!(answers(|| Arc::new(&growth)), expected);
}
