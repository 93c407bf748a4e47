//! The sum of the highest k of n dice, in about k² steps a face where the faces are equally likely.
//!
//! Split the rolls by the lowest kept face t, and by the number j < k of dice above it. The other
//! k - j kept dice show t, and the j dice are free to show anything above t:
//!
//! ```text
//! F = Σ Σ ways(t, j) · x^((k - j)·t) · Aₜ^j        Aₜ: the polynomial of the faces above t
//!     j t
//! ```
//!
//! For 3d6kh2 with t = 4, either no die is above and the total is 8, or one is: x⁴·(x⁵ + x⁶).
//!
//! Powers of Aₜ are long, but those of Qₜ = (1 - x)·Aₜ are short, since Qₜ has two terms for a plain
//! die. So this sums F·(1 - x)^(k - 1) by Horner's rule, and then divides by 1 - x, which is taking
//! running sums, k - 1 times.

use super::polynomial::Counts;
use super::size::Size;
use crate::budget::{multisets, product_work, words};
use crate::exact::integer::{BitTest, IBig};

/// With more changes of weight from face to face than this, the powers of Qₜ are not short.
const MOST_DIFFERENCES: usize = 64;

/// A face as the lowest kept one.
struct Threshold {
    face: i64,
    /// Qₜ.
    above: Counts,
    /// Qₜ to the power of j.
    power: Counts,
    /// For each j, the ways of the other n - j dice.
    others: Vec<IBig>,
}

pub(crate) fn sum(die: &Counts, rolled: usize, kept: usize) -> Counts {
    let size = Size::of(die);
    let sum = size.pool(rolled, kept);
    let mut thresholds = thresholds(&die.map(|face| size.index(face)), rolled, kept);
    let mut ways = vec![IBig::ZERO; sum.grid() as usize];
    let mut choices = IBig::ONE;
    for j in 0..kept {
        for index in (1..ways.len()).rev() {
            let (lower, own) = ways.split_at_mut(index);
            own[0] -= &lower[index - 1];
        }
        for threshold in &mut thresholds {
            if j > 0 {
                threshold.power = threshold.power.pair_with(&threshold.above, |a, b| a + b);
            }
            let factor = &choices * &threshold.others[j];
            let shift = (kept - j) as i64 * threshold.face;
            for (index, coefficient) in threshold.power.iter() {
                // Terms past the highest total cancel in the end, and affect none below them.
                if let Some(ways) = ways.get_mut((index + shift) as usize) {
                    *ways += coefficient * &factor;
                }
            }
        }
        choices = choices * (rolled - j) / (j + 1);
    }
    for _ in 1..kept {
        for index in 1..ways.len() {
            let (lower, own) = ways.split_at_mut(index);
            own[0] += &lower[index - 1];
        }
    }
    Counts::from_grid(sum.low, sum.step, ways)
}

fn thresholds(die: &Counts, rolled: usize, kept: usize) -> Vec<Threshold> {
    let mut above = die.differences();
    let mut lower = IBig::ZERO;
    let threshold = |(face, ways): (i64, &IBig)| {
        above.extend([(face, -ways), (face + 1, ways.clone())]);
        let others = ways_of_others(ways, &lower, rolled, kept);
        lower += ways;
        Threshold {
            face,
            above: above.clone(),
            power: Counts::certain(0),
            others,
        }
    };
    die.iter().map(threshold).collect()
}

/// For each j, the ways for n - j dice to show a face or a lower one, with at most n - k lower.
fn ways_of_others(face: &IBig, lower: &IBig, rolled: usize, kept: usize) -> Vec<IBig> {
    let (either, dropped) = (face + lower, rolled - kept);
    let mut allowed = either.pow(dropped);
    // The ways in which one more die is the first too many below the face.
    let mut spoilt = lower.pow(dropped + 1);
    let one_more = |extra: usize| {
        allowed = &allowed * &either - &spoilt;
        spoilt = &spoilt * face * (dropped + extra) / extra;
        allowed.clone()
    };
    let mut ways: Vec<_> = (1..=kept).map(one_more).collect();
    ways.reverse();
    ways
}

pub(crate) fn work(die: &Counts, rolled: usize, kept: usize) -> f64 {
    let size = Size::of(die);
    let sum = size.pool(rolled, kept);
    let differences = die.map(|face| size.index(face)).differences().len();
    if differences > MOST_DIFFERENCES || !sum.fits_in_a_list() {
        return f64::INFINITY;
    }
    let differences = differences as f64;
    // A coefficient of Qₜ^j grows by the weight of a face and by the number of terms with each power.
    let heaviest = die
        .iter()
        .map(|(_, ways)| ways.bit_len())
        .max()
        .unwrap_or(0) as f64;
    let growth = heaviest - 1.0 + differences.log2();
    let power = |j: usize| {
        let terms = multisets(differences, j).min((j as u64 * size.grid() + 1) as f64);
        let bits = j as f64 * growth;
        terms * (differences * product_work(bits, heaviest) + product_work(bits, sum.bits))
            + 5.0 * product_work(sum.bits, size.bits)
    };
    let face = product_work(sum.bits, sum.bits) + (0..kept).map(power).sum::<f64>();
    let passes = 2.0 * kept as f64 * sum.grid() as f64 * (15.0 + words(sum.bits));
    size.totals * face + passes
}
