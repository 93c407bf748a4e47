//! The size of the largest set of equal dice among n fair ones, in about n² log n steps.
//!
//! Let A(s, n) be the number of rolls of n dice with s faces in which no face shows more than m
//! times. One more die spoils such a roll only if it shows a face that already has m dice:
//!
//! ```text
//! A(s, n + 1) = s · (A(s, n) - C(n, m) · A(s - 1, n - m))
//! ```
//!
//! Each step down in s also takes m + 1 dice, so only about n / m values of s are needed.

use super::Counts;
use crate::budget::product_work;
use crate::exact::integer::IBig;

/// There is at least one die.
pub(crate) fn of(dice: usize, sides: usize) -> Counts {
    let mut below = IBig::ZERO;
    let exactly = (dice.div_ceil(sides)..=dice).map(|most| {
        let within = rolls_within(dice, sides, most);
        let ways = &within - &below;
        below = within;
        (most as i64, ways)
    });
    exactly.collect()
}

/// A(`sides`, `dice`) for m = `most`.
fn rolls_within(dice: usize, sides: usize, most: usize) -> IBig {
    // C(n, m) for each n from m on.
    let mut choices = vec![IBig::ONE];
    for n in most + 1..dice {
        choices.push(&choices[n - most - 1] * n / (n - most));
    }
    let mut fewer_sides: Vec<IBig> = Vec::new();
    for spent in (0..=(dice / (most + 1)).min(sides)).rev() {
        let mut row = vec![IBig::ONE];
        for n in 0..dice - spent * (most + 1) {
            let spoilt = n
                .checked_sub(most)
                .and_then(|rest| Some(&choices[rest] * fewer_sides.get(rest)?));
            row.push((&row[n] - spoilt.unwrap_or_default()) * (sides - spent));
        }
        fewer_sides = row;
    }
    fewer_sides.swap_remove(dice)
}

pub(crate) fn work(dice: usize, sides: usize) -> f64 {
    let (n, bits) = (dice as f64, dice as f64 * (sides as f64).log2());
    let steps = |most: usize| n * ((dice / (most + 1)).min(sides) as f64 / 2.0 + 1.5);
    (dice.div_ceil(sides)..=dice).map(steps).sum::<f64>() * product_work(bits / 2.0, n / 8.0)
}
