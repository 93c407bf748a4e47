//! The optimal policy, on generated dice and boards, against other routes to the same numbers.

use oddsmith_ring::strategies::{board, dice};
use oddsmith_ring::{BigRational, Cell, Policy, Walk};
use proptest::prelude::*;

use crate::simulation::assert_last_count_agrees;
use crate::support::seeded;

fn walks() -> impl Strategy<Value = Walk> {
    (board(7), dice()).prop_map(|(board, dice)| Walk::new(board, dice, [Cell(0)]).unwrap())
}

fn optimal(walk: &Walk, rerolls: u32) -> Walk {
    walk.clone().with_policy(Policy::Optimal { rerolls })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn more_freedom_never_hurts(walk in walks()) {
        let ladder = [walk.clone().with_policy(Policy::Nearest), optimal(&walk, 0), optimal(&walk, 1), optimal(&walk, 2)];
        let chances = ladder.each_ref().map(|walk| walk.within(Cell(1), 3).unwrap().remove(3));
        let means = ladder.each_ref().map(|walk| walk.duration(Cell(1)).unwrap().mean);
        prop_assert!(chances.is_sorted() && means.iter().rev().is_sorted());
    }

    #[test]
    fn the_best_advice_averages_to_the_odds(walk in walks(), rerolls in 0..3u32) {
        let walk = optimal(&walk, rerolls);
        let rolls = walk.advise_all(Cell(1), 3).unwrap();
        let mean: BigRational = rolls.iter().map(|roll| &roll.chance * &roll.advice.choices()[0].1).sum();
        prop_assert_eq!(&mean, &walk.within(Cell(1), 3).unwrap()[3]);
    }

    #[test]
    fn play_agrees_with_the_odds(walk in walks(), rerolls in 0..3u32) {
        assert_last_count_agrees(&walk.clone().with_policy(Policy::Nearest), Cell(1), 2);
        assert_last_count_agrees(&optimal(&walk, rerolls), Cell(1), 2);
    }
}
