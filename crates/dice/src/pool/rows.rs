//! The arithmetic of a pass: for each state, a row with the ways to have scored each total.
//!
//! A step multiplies whole rows by a factor, shifts them by some points, and adds them up. That is
//! millions of products of short integers, so they are kept as machine words in one allocation.

use std::ops::Range;

use super::digits::{add_product, add_run, number_of};
use crate::DiceError;
use crate::budget::{Budget, check};
use crate::exact::integer::IBig;
use crate::limits::{MAX_DIGITS, MAX_TOTALS};

/// The work of finding a transfer's target and of starting its loop.
pub(super) const TRANSFER_WORK: f64 = 40.0;

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    /// Ascending within each row.
    totals: Vec<i64>,
    digits: Vec<u64>,
}

struct Row {
    entries: Range<usize>,
    first_digit: usize,
    /// The digits of each entry.
    width: usize,
}

impl Rows {
    /// One row, with one way to have no points.
    pub(super) fn start() -> Self {
        let mut rows = Self::default();
        rows.push(&[1], 1, |_| Some(0));
        rows
    }

    pub(super) fn entries(&self, row: usize) -> impl Iterator<Item = (i64, IBig)> {
        let (totals, digits, width) = self.row(row);
        totals
            .iter()
            .copied()
            .zip(digits.chunks(width).map(number_of))
    }

    fn row(&self, row: usize) -> (&[i64], &[u64], usize) {
        let row = &self.rows[row];
        let digits = &self.digits[row.first_digit..][..row.entries.len() * row.width];
        (&self.totals[row.entries.clone()], digits, row.width)
    }

    /// Adds a row with those `sums` that are not zero and have a total. Says whether there were any.
    fn push(&mut self, sums: &[u64], stride: usize, total: impl Fn(usize) -> Option<i64>) -> bool {
        let is_used = |&digit: &usize| sums[digit..].iter().step_by(stride).any(|&word| word != 0);
        let width = (0..stride).rfind(is_used).map_or(1, |digit| digit + 1);
        let (first, first_digit) = (self.totals.len(), self.digits.len());
        for (index, sum) in sums.chunks_exact(stride).enumerate() {
            if sum.iter().any(|&word| word != 0)
                && let Some(total) = total(index)
            {
                self.totals.push(total);
                self.digits.extend_from_slice(&sum[..width]);
            }
        }
        let entries = first..self.totals.len();
        let is_kept = !entries.is_empty();
        self.rows.extend(is_kept.then_some(Row {
            entries,
            first_digit,
            width,
        }));
        is_kept
    }
}

/// A number in the [`Transfers`] of one step.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    start: u32,
    len: u32,
}

/// One row, times a factor and shifted by some points, on its way into a row of the next step.
struct Transfer {
    from: u32,
    factor: Factor,
    points: i64,
    /// The previous transfer with the same target.
    previous: Option<u32>,
}

/// All that happens to the rows in one step.
#[derive(Default)]
pub(super) struct Transfers {
    transfers: Vec<Transfer>,
    /// The last transfer into each target.
    last: Vec<Option<u32>>,
    factors: Vec<u64>,
    sums: Vec<u64>,
}

impl Transfers {
    pub(super) fn clear(&mut self) {
        self.transfers.clear();
        self.last.clear();
        self.factors.clear();
    }

    pub(super) fn factor(&mut self, digits: impl IntoIterator<Item = u64>) -> Factor {
        let start = self.factors.len() as u32;
        self.factors.extend(digits);
        let len = self.factors.len() as u32 - start;
        Factor { start, len }
    }

    /// The sum of the products of some pairs of factors.
    pub(super) fn sum_of_products(
        &mut self,
        pairs: &[(Factor, Factor)],
        budget: &mut Budget,
    ) -> Result<Factor, DiceError> {
        budget.spend(
            pairs
                .iter()
                .map(|(a, b)| f64::from(a.len) * f64::from(b.len))
                .sum(),
        )?;
        let longest = pairs.iter().map(|(a, b)| a.len + b.len).max().unwrap_or(0);
        self.sums.clear();
        self.sums.resize(longest as usize + 1, 0);
        for &(a, b) in pairs {
            let (a, b) = (digits(&self.factors, a), digits(&self.factors, b));
            add_product(&mut self.sums, b, a);
        }
        let len = self
            .sums
            .iter()
            .rposition(|&word| word != 0)
            .map_or(1, |top| top + 1);
        let start = self.factors.len() as u32;
        self.factors.extend_from_slice(&self.sums[..len]);
        Ok(Factor {
            start,
            len: len as u32,
        })
    }

    pub(super) fn add(&mut self, from: usize, target: u32, factor: Factor, points: i64) {
        let target = target as usize;
        if target >= self.last.len() {
            self.last.resize(target + 1, None);
        }
        let previous = self.last[target].replace(self.transfers.len() as u32);
        self.transfers.push(Transfer {
            from: from as u32,
            factor,
            points,
            previous,
        });
    }

    /// The work of gathering every target.
    pub(super) fn work(&self, rows: &Rows) -> f64 {
        let work =
            |transfer: &Transfer| row_work(&rows.rows[transfer.from as usize], transfer.factor);
        self.transfers.iter().map(work).sum()
    }

    /// Adds up all that goes into `target`, and appends the totals that `keeps` accepts to `next`
    /// as a row. Says whether there were any.
    pub(super) fn gather(
        &mut self,
        target: usize,
        (rows, next): (&Rows, &mut Rows),
        keeps: impl Fn(i64) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, DiceError> {
        let transfer = |index: Option<u32>| Some(&self.transfers[index? as usize]);
        let incoming =
            || std::iter::successors(transfer(self.last[target]), |t| transfer(t.previous));
        let (mut low, mut high, mut entries, mut stride, mut work) =
            (i64::MAX, i64::MIN, 0, 0, 0.0);
        for transfer in incoming() {
            let row = &rows.rows[transfer.from as usize];
            low = low.min(rows.totals[row.entries.start] + transfer.points);
            high = high.max(rows.totals[row.entries.end - 1] + transfer.points);
            entries += row.entries.len();
            // The extra digit holds the carries of the additions.
            stride = stride.max(row.width + transfer.factor.len as usize + 1);
            work += row_work(row, transfer.factor);
        }
        // Totals that lie far apart are looked up in a list, and others by their distance from `low`.
        let is_dense = high.abs_diff(low) < 4 * entries as u64;
        let mut listed = Vec::new();
        budget.spend(work + if is_dense { 0.0 } else { 50.0 * entries as f64 })?;
        if !is_dense {
            for transfer in incoming() {
                let totals = rows.row(transfer.from as usize).0;
                listed.extend(totals.iter().map(|total| total + transfer.points));
            }
            listed.sort();
            listed.dedup();
        }
        let len = if is_dense {
            (high - low) as usize + 1
        } else {
            listed.len()
        };
        check("possible totals", len.min(entries) as f64, MAX_TOTALS)?;
        check(
            "digits in all probabilities",
            (next.digits.len() + len * stride) as f64 * 2.0,
            MAX_DIGITS,
        )?;

        self.sums.clear();
        self.sums.resize(len * stride, 0);
        for transfer in incoming() {
            let (row, factor) = (
                rows.row(transfer.from as usize),
                digits(&self.factors, transfer.factor),
            );
            let points = transfer.points;
            let (totals, entries, width) = row;
            let place = |total: i64| match is_dense {
                true => (total + points - low) as usize,
                false => listed.partition_point(|&other| other < total + points),
            };
            let (first, last) = (place(totals[0]), place(totals[totals.len() - 1]));
            if last - first + 1 == totals.len() {
                add_run(
                    &mut self.sums[first * stride..],
                    stride,
                    (entries, width),
                    factor,
                );
                continue;
            }
            for (&total, entry) in totals.iter().zip(entries.chunks_exact(width)) {
                add_product(&mut self.sums[place(total) * stride..], entry, factor);
            }
        }
        let total = |index: usize| {
            if is_dense {
                low + index as i64
            } else {
                listed[index]
            }
        };
        Ok(next.push(&self.sums, stride, |index| {
            Some(total(index)).filter(|&t| keeps(t))
        }))
    }
}

fn digits(factors: &[u64], factor: Factor) -> &[u64] {
    &factors[factor.start as usize..][..factor.len as usize]
}

fn row_work(row: &Row, factor: Factor) -> f64 {
    TRANSFER_WORK + (row.entries.len() * (row.width + 2) * factor.len as usize) as f64
}
