//! Joins two independent rolls: their sum, product, maximum, minimum or comparison.

use std::cmp::Ordering;

use super::polynomial::Counts;
use super::size::Size;
use crate::budget::{OVERHEAD, product_work, words};
use crate::exact::integer::{BitTest, IBig, UBig, Word};
use crate::operator::Operator;

pub(crate) fn join(operator: Operator, a: &Counts, b: &Counts) -> Counts {
    let sizes = (Size::of(a), Size::of(b));
    match operator {
        Operator::Add if packed_work(sizes.0, sizes.1) < every_pair_work(sizes.0, sizes.1) => {
            packed_sum(a, b)
        }
        Operator::Add | Operator::Multiply | Operator::DivideDown | Operator::DivideUp => {
            a.pair_with(b, |a, b| operator.apply(a, b))
        }
        Operator::Max | Operator::Or => maximum(a, b),
        Operator::Min | Operator::And => {
            maximum(&a.map(|a| -a), &b.map(|b| -b)).map(|total| -total)
        }
        Operator::Compare(relation) => {
            let cases = against(a, b)
                .flat_map(|(_, ways, others)| others.map(|(order, count)| (order, ways * count)));
            cases
                .map(|(order, ways)| (relation.allows(order).into(), ways))
                .collect()
        }
    }
}

pub(crate) fn work(operator: Operator, a: Size, b: Size) -> f64 {
    let each_total = (a.totals + b.totals) * (OVERHEAD + words(a.bits + b.bits));
    each_total
        + match operator {
            Operator::Add => packed_work(a, b).min(every_pair_work(a, b)),
            Operator::Multiply | Operator::DivideDown | Operator::DivideUp => every_pair_work(a, b),
            _ => 3.0 * (a.totals + b.totals) * product_work(a.bits, b.bits),
        }
}

fn every_pair_work(a: Size, b: Size) -> f64 {
    a.totals * b.totals * product_work(a.bits, b.bits)
}

/// Each total of `a` with its ways, and the ways of `b` for it to be greater, equal and less.
fn against<'a>(
    a: &'a Counts,
    b: &'a Counts,
) -> impl Iterator<Item = (i64, &'a IBig, [(Ordering, IBig); 3])> {
    let (all, mut lower, mut rest) = (b.all_ways(), IBig::ZERO, b.iter().peekable());
    a.iter().map(move |(total, ways)| {
        while let Some((_, passed)) = rest.next_if(|&(other, _)| other < total) {
            lower += passed;
        }
        let equal = b.ways(total);
        let others = [
            (Ordering::Greater, lower.clone()),
            (Ordering::Equal, equal.clone()),
            (Ordering::Less, &all - &lower - equal),
        ];
        (total, ways, others)
    })
}

/// A tie counts for `a` alone.
fn maximum(a: &Counts, b: &Counts) -> Counts {
    let a_leads = against(a, b)
        .map(|(total, ways, [(_, lower), (_, equal), _])| (total, ways * (lower + equal)));
    let b_leads = against(b, a).map(|(total, ways, [(_, lower), ..])| (total, ways * lower));
    a_leads.chain(b_leads).collect()
}

/// Kronecker substitution: write each list of ways as one long integer, with slots so wide that no
/// sum carries over, and multiply those. With slots of two digits, 2d3 is 10101² = 1 02 03 02 01.
pub(super) fn packed_sum(a: &Counts, b: &Counts) -> Counts {
    let sum = Size::of(a).join(Operator::Add, Size::of(b));
    let slot = (a.all_ways().bit_len() + b.all_ways().bit_len()).div_ceil(Word::BITS as usize);
    let pack = |counts: &Counts| {
        let grid = Size {
            step: sum.step,
            ..Size::of(counts)
        };
        let mut digits = Vec::with_capacity(grid.grid() as usize * slot);
        for (total, ways) in counts.iter() {
            digits.resize(grid.index(total) as usize * slot, 0);
            digits.extend(ways.as_sign_words().1);
        }
        UBig::from_words(&digits)
    };
    let product = pack(a) * pack(b);
    let ways = product
        .as_words()
        .chunks(slot)
        .map(|slot| UBig::from_words(slot).into());
    Counts::from_grid(sum.low, sum.step, ways)
}

fn packed_work(a: Size, b: Size) -> f64 {
    /// Toom-Cook multiplies two numbers of n words in n to the power of one more than this.
    const TOOM_3: f64 = 0.465;
    let sum = a.join(Operator::Add, b);
    if !sum.fits_in_a_list() {
        return f64::INFINITY;
    }
    let [a, b] = [a, b].map(|part| {
        Size {
            step: sum.step,
            ..part
        }
        .grid() as f64
            * words(sum.bits)
    });
    15.0 * a.max(b) * a.min(b).powf(TOOM_3) + sum.grid() as f64 * OVERHEAD
}
