//! Holds each method against the obvious one, whichever the estimates would choose.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Counts, Size, keep_highest, largest_set, pairs, repeat};
use crate::operator::{Operator, Relation};
use crate::pool::{Kept, Matches, Sum};
use crate::{Distribution, Pool};

/// Faces with gaps and uneven weights, on a grid of any step.
fn die() -> impl Strategy<Value = Counts> {
    let weight = prop_oneof![4 => Just(1u64), 2 => 1..4u64, 1 => 1..u64::MAX];
    (vec((-4..5i64, weight), 1..6), 1..4i64).prop_map(|(faces, step)| {
        faces
            .into_iter()
            .map(|(face, ways)| (face * step + 1, ways.into()))
            .collect()
    })
}

fn sorted_rolls(die: &Counts, count: usize) -> Distribution<Vec<i64>> {
    let die = die.clone().into_distribution();
    (0..count).fold(Distribution::certain(vec![]), |rolls, _| {
        rolls.pair_with(&die, |roll, &face| {
            let mut roll = [&roll[..], &[face]].concat();
            roll.sort_unstable();
            roll
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_recurrence_adds_die_by_die(die in die(), count in 1..8usize) {
        prop_assert_eq!(repeat::by_recurrence(&die, count), repeat::die_by_die(&die, count));
    }

    #[test]
    fn joining_goes_through_every_pair_and_stays_in_its_size(a in die(), b in die()) {
        prop_assert_eq!(pairs::packed_sum(&a, &b), a.pair_with(&b, |a, b| a + b));
        let compared = [Relation::Less, Relation::Equal, Relation::AtLeast].map(Operator::Compare);
        for operator in [Operator::Add, Operator::Multiply, Operator::Max, Operator::Min].into_iter().chain(compared) {
            let joined = pairs::join(operator, &a, &b);
            prop_assert_eq!(&joined, &a.pair_with(&b, |a, b| operator.apply(a, b)));
            let size = Size::of(&a).join(operator, Size::of(&b));
            prop_assert!(joined.len() as f64 <= size.totals);
            for (total, _) in joined.iter() {
                prop_assert!((size.low..=size.high).contains(&total));
                prop_assert_eq!(size.low + size.index(total) * size.step, total);
            }
        }
    }

    #[test]
    fn keeping_sorts_the_dice(die in die(), low in 0..3usize, kept in 1..4usize, high in 0..3usize) {
        let (count, ranks) = (low + kept + high, low..low + kept);
        let rolls = sorted_rolls(&die, count);
        let pool = Pool::new(count, &die.clone().into_distribution());
        prop_assert_eq!(
            pool.evaluate(&Kept::new(high..high + kept, Sum)).unwrap(),
            rolls.map(|roll| roll[ranks.clone()].iter().sum())
        );
        prop_assert_eq!(
            keep_highest::sum(&die, count, kept).into_distribution(),
            rolls.map(|roll| roll[count - kept..].iter().sum())
        );
    }

    #[test]
    fn the_recurrence_for_the_largest_set_agrees_with_the_pool_function(sides in 1..9usize, count in 1..14usize) {
        let pool = Pool::new(count, &Distribution::uniform(0..sides as i64).unwrap());
        prop_assert_eq!(largest_set::of(count, sides).into_distribution(), pool.evaluate(&Matches).unwrap());
    }
}
