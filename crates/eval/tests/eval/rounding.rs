//! Weights that are rounded for speed.

use oddsmith_engine::{Size, Tile};
use oddsmith_eval::{ScoreHeuristic, ScoreWeights, Term, TileWeights, Tunable, TunedFor};
use proptest::prelude::*;

use crate::seeded;

#[test]
fn the_weights_for_expectimax_are_rounded() {
    let tuned = ScoreWeights::tuned(TunedFor::Expectimax);
    assert_eq!(tuned.rounded(), tuned);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn rounding_twice_changes_nothing(offsets in prop::collection::vec(-3.0..3.0, 30), is_flat: bool) {
        let mut weights = ScoreWeights::default().adjusted(&offsets);
        if is_flat {
            weights.tiles = TileWeights::from_fn(|_| offsets[0].round());
        }
        let rounded = weights.rounded();
        prop_assert_eq!(&rounded.rounded(), &rounded);
        prop_assert!(rounded.tiles.get(Tile::TWO) >= 1.0);
        prop_assert!(ScoreHeuristic::new(&rounded, Size::new(2, 2).unwrap()).is_ok());
    }
}

#[test]
fn rounding_undoes_a_change_of_units() {
    let tuned = ScoreWeights::tuned(TunedFor::Expectimax);
    let mut scaled = tuned.clone();
    scaled.tiles = TileWeights::from_fn(|tile| 0.3 * tuned.tiles.get(tile));
    for term in [Term::Empty, Term::Merges] {
        scaled.phases[0].terms[term] *= 0.3;
    }
    scaled.loss *= 0.3;
    assert_eq!(scaled.rounded(), tuned);
}
