//! The sum of many dice that are alike, which is a power of the die's polynomial.

use std::collections::BTreeSet;

use super::polynomial::Counts;
use super::size::Size;
use crate::budget::product_work;
use crate::exact::integer::IBig;

pub(crate) fn sum(die: &Counts, count: usize) -> Counts {
    if recurrence_work(die, count) < die_by_die_work(die, count) {
        return by_recurrence(die, count);
    }
    die_by_die(die, count)
}

pub(crate) fn work(die: &Counts, count: usize) -> f64 {
    recurrence_work(die, count).min(die_by_die_work(die, count))
}

pub(super) fn die_by_die(die: &Counts, count: usize) -> Counts {
    (1..count).fold(die.clone(), |sum, _| sum.pair_with(die, |a, b| a + b))
}

fn die_by_die_work(die: &Counts, count: usize) -> f64 {
    let die = Size::of(die);
    let sums = (1..count).map(|dice| die.pool(dice, dice));
    sums.map(|sum| sum.totals * die.totals * product_work(sum.bits, die.bits))
        .sum()
}

/// J. C. P. Miller's recurrence, which gives each coefficient from a few earlier ones.
///
/// If F = Pⁿ, then P·xF′ = n·xP′·F. With A = P and B = xP′, the coefficients of xˢ on both sides give
///
/// ```text
/// s·A₀·Fₛ = Σ (n·Bᵢ - (s - i)·Aᵢ)·Fₛ₋ᵢ      over i ≥ 1
/// ```
pub(super) fn by_recurrence(die: &Counts, count: usize) -> Counts {
    let size = Size::of(die);
    let sum = size.pool(count, count);
    let (first, terms) = (die.ways(size.low), recurrence_terms(die));
    let terms: Vec<_> = terms
        .into_iter()
        .map(|(i, a, b)| (i, b * count + &a * i, a))
        .collect();
    let mut ways = vec![first.pow(count)];
    for s in 1..sum.grid() as usize {
        let mut scaled = IBig::ZERO;
        for (i, constant, a) in terms.iter().take_while(|term| term.0 <= s) {
            if !ways[s - i].is_zero() {
                scaled += &ways[s - i] * (constant - a * s);
            }
        }
        ways.push(scaled / (first * s));
    }
    Counts::from_grid(sum.low, sum.step, ways)
}

/// Each `(i, Aᵢ, Bᵢ)` from 1 on. The identity still holds if both A and B are multiplied by (1 - x)²,
/// which leaves three terms for a plain die, however many faces it has.
fn recurrence_terms(die: &Counts) -> Vec<(usize, IBig, IBig)> {
    let size = Size::of(die);
    let a = die.map(|face| size.index(face));
    let b: Counts = a.iter().map(|(i, ways)| (i, ways * i)).collect();
    let terms = |a: &Counts, b: &Counts| -> Vec<_> {
        let indices: BTreeSet<i64> = a.iter().chain(b.iter()).map(|(i, _)| i).collect();
        let term = |&i: &i64| (i as usize, a.ways(i).clone(), b.ways(i).clone());
        indices.range(1..).map(term).collect()
    };
    let shortened = terms(
        &a.differences().differences(),
        &b.differences().differences(),
    );
    std::cmp::min_by_key(terms(&a, &b), shortened, Vec::len)
}

fn recurrence_work(die: &Counts, count: usize) -> f64 {
    let size = Size::of(die);
    let sum = size.pool(count, count);
    // For a few small dice, even finding the terms takes longer than adding them one by one.
    if count == 1 || count as f64 * sum.totals * size.totals < 400.0 || !sum.fits_in_a_list() {
        return f64::INFINITY;
    }
    // The division counts as three more terms.
    let terms = recurrence_terms(die).len() + 3;
    sum.grid() as f64 * terms as f64 * product_work(sum.bits, size.bits)
}
