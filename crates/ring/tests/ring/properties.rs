//! Laws that hold on every ring, and the odds against a count of all rolls.

use num_traits::{One, Zero};
use oddsmith_ring::{BigRational, Cell, Dice, Direction, Policy, Ring, ratio};
use proptest::prelude::*;

use crate::support::{seeded, walk};

#[test]
fn the_matrix_equals_its_closed_form() {
    for notation in ["d4", "d6", "2d6"] {
        let dice: Dice = notation.parse().unwrap();
        for size in 2..=30 {
            let (ring, target) = (Ring::new(size).unwrap(), size / 3);
            let congruent = |from: usize, to: usize| {
                let steps = (to + size - from) % size;
                dice.rolls()
                    .chance(|roll| roll.steps()[0] as usize % size == steps)
            };
            let distance = |cell| ring.distance(Cell(cell), Cell(target));
            let matrix = walk(size, notation, target)
                .chain()
                .unwrap()
                .to_matrix()
                .unwrap();
            for (from, row) in matrix.iter().enumerate() {
                for (to, entry) in row.iter().enumerate() {
                    let expected = match distance(to).cmp(&distance(2 * from + size - to)) {
                        std::cmp::Ordering::Less => congruent(from, to) + congruent(to, from),
                        std::cmp::Ordering::Equal => congruent(from, to),
                        std::cmp::Ordering::Greater => BigRational::zero(),
                    };
                    assert_eq!(*entry, expected, "{notation} on {size}: {from} to {to}");
                }
            }
        }
    }
}

/// How many of the sequences of `turns` rolls land on the target under `nearest`.
fn count_landings(ring: Ring, sides: i64, cell: Cell, target: Cell, turns: u32) -> i64 {
    if cell == target {
        return sides.pow(turns);
    }
    let Some(left) = turns.checked_sub(1) else {
        return 0;
    };
    let after = |steps| {
        let [on, back] = Direction::ALL.map(|way| ring.advance(cell, way, steps));
        let next = if ring.distance(on, target) <= ring.distance(back, target) {
            on
        } else {
            back
        };
        count_landings(ring, sides, next, target, left)
    };
    (1..=sides).map(after).sum()
}

fn summed_dice() -> impl Strategy<Value = String> {
    (1..3, 1..9, 0..4).prop_map(|(count, sides, bonus)| format!("{count}d{sides}+{bonus}"))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn distance_is_a_metric(size in 1..200usize, cells: [usize; 3]) {
        let ring = Ring::new(size).unwrap();
        let [a, b, c] = cells.map(|cell| Cell(cell % size));
        prop_assert_eq!(ring.distance(a, a), 0);
        prop_assert_eq!(ring.distance(a, b) == 0, a == b);
        prop_assert_eq!(ring.distance(a, b), ring.distance(b, a));
        prop_assert!(ring.distance(a, c) <= ring.distance(a, b) + ring.distance(b, c));
        prop_assert!(ring.distance(a, b) <= size / 2);
    }

    #[test]
    fn rows_sum_to_exactly_one(size in 1..30usize, dice in summed_dice(), forward: bool) {
        let policy = if forward { Policy::Forward } else { Policy::Nearest };
        let chain = walk(size, &dice, 0).with_policy(policy).chain().unwrap();
        for row in chain.to_matrix().unwrap() {
            prop_assert!(row.iter().sum::<BigRational>().is_one());
        }
    }

    #[test]
    fn ties_do_not_matter_with_one_target(size in 1..30usize, dice in summed_dice(), ties: u64) {
        let arbitrary = Policy::custom(move |seen| seen.best_by(|option| {
            let coin = ties >> ((seen.cell().0 + 7 * option.steps as usize) % 64) & 1 == 1;
            let clockwise = option.direction == Direction::Clockwise;
            (seen.distance_to_target(option.landing), clockwise == coin)
        }));
        let usual = walk(size, &dice, size / 2).with_policy(Policy::Nearest);
        let starts: Vec<Cell> = (0..size).map(Cell).collect();
        let expected = usual.table(&starts, 4).unwrap();
        prop_assert_eq!(usual.with_policy(arbitrary).table(&starts, 4).unwrap(), expected);
    }

    #[test]
    fn within_counts_the_sequences_of_rolls(size in 1..30usize, sides in 1..7i64, cells: [usize; 2]) {
        let [from, target] = cells.map(|cell| cell % size);
        let within = walk(size, &format!("d{sides}"), target).with_policy(Policy::Nearest).within(Cell(from), 5).unwrap();
        for (turns, chance) in (0..).zip(within) {
            let count = count_landings(Ring::new(size).unwrap(), sides, Cell(from), Cell(target), turns);
            prop_assert_eq!(chance, ratio(count, sides.pow(turns)));
        }
    }
}
