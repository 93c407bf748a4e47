//! A sparse transition matrix in compressed rows. A row holds whole weights over one total, so the
//! chances 1/2, 1/3 and 1/6 are the weights 3, 2 and 1 over 6.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::budget::check_total;
use crate::fraction::Fraction;
use crate::integer::content;
use crate::limits::MAX_TRANSITIONS;
use crate::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Rows {
    ends: Vec<u32>,
    columns: Vec<u32>,
    weights: Vec<UBig>,
    totals: Vec<UBig>,
    bits: u64,
}

/// One row: column `j` has the chance `weight / total`. Columns ascend and weights are above zero.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row<'a> {
    columns: &'a [u32],
    weights: &'a [UBig],
    pub(crate) total: &'a UBig,
}

impl Rows {
    /// Adds the distribution in proportion to `entries`, which name each column at most once.
    pub(crate) fn push(&mut self, mut entries: Vec<(usize, UBig)>) -> Result<()> {
        let mut total: UBig = entries.iter().map(|(_, weight)| weight).sum();
        let common = content(&total, entries.iter().map(|(_, weight)| weight));
        if common > UBig::ONE {
            entries.iter_mut().for_each(|(_, w)| *w /= &common);
            total /= common;
        }
        self.push_over(entries, total)
    }

    /// Adds a row whose weights need not sum to `total`.
    pub(crate) fn push_over(&mut self, mut entries: Vec<(usize, UBig)>, total: UBig) -> Result<()> {
        let count = self.columns.len() + entries.len();
        Error::check("transitions", count as u64, MAX_TRANSITIONS as u64)?;
        self.bits += entries.len() as u64 * total.bit_len() as u64;
        check_total(self.bits)?;
        entries.sort_unstable_by_key(|&(column, _)| column);
        for (column, weight) in entries {
            self.columns.push(column as u32);
            self.weights.push(weight);
        }
        self.ends.push(count as u32);
        self.totals.push(total);
        Ok(())
    }

    /// Some of the rows, each at most once.
    pub(crate) fn select(&self, indices: impl Iterator<Item = usize>) -> Self {
        let mut chosen = Self::default();
        for row in indices.map(|index| self.row(index)) {
            chosen.columns.extend(row.columns);
            chosen.weights.extend_from_slice(row.weights);
            chosen.ends.push(chosen.columns.len() as u32);
            chosen.totals.push(row.total.clone());
            chosen.bits += row.len() as u64 * row.total.bit_len() as u64;
        }
        chosen
    }

    /// The weights into each state of a square matrix, over that state's own total.
    pub(crate) fn transposed(&self) -> Result<Self> {
        let mut inflows = vec![Vec::new(); self.len()];
        for (index, row) in self.iter().enumerate() {
            row.entries()
                .for_each(|(column, weight)| inflows[column].push((index, weight.clone())));
        }
        let mut transposed = Self::default();
        for (entries, total) in inflows.into_iter().zip(&self.totals) {
            transposed.push_over(entries, total.clone())?;
        }
        Ok(transposed)
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn transitions(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let range = start as usize..self.ends[index] as usize;
        Row {
            columns: &self.columns[range.clone()],
            weights: &self.weights[range],
            total: &self.totals[index],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub(crate) fn empty() -> Self {
        static ONE: UBig = UBig::ONE;
        Self {
            columns: &[],
            weights: &[],
            total: &ONE,
        }
    }

    pub(crate) fn len(self) -> usize {
        self.columns.len()
    }

    pub(crate) fn columns(self) -> impl Iterator<Item = usize> + Clone + 'a {
        self.columns.iter().map(|&column| column as usize)
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = (usize, &'a UBig)> + Clone {
        self.columns().zip(self.weights)
    }

    pub(crate) fn weight(self, column: usize) -> Option<&'a UBig> {
        let position = self.columns.binary_search(&(column as u32)).ok()?;
        Some(&self.weights[position])
    }

    pub(crate) fn weighted_sum(self, values: &[Fraction]) -> Fraction {
        Fraction::sum(
            self.entries()
                .map(|(column, weight)| (weight, &values[column])),
        )
    }

    /// The mean of `values` after one step.
    pub(crate) fn mean(self, values: &[Fraction]) -> Fraction {
        match self.columns {
            &[only] if self.weights[0] == *self.total => values[only as usize].clone(),
            _ => self.weighted_sum(values).over(self.total),
        }
    }
}
