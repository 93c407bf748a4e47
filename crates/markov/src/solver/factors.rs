//! LU factors modulo a prime: sparse for as long as that pays, and dense for the core that is left.

use super::block::Block;
use super::dense::DenseFactors;
use super::prime::{LAZY_TERMS, Prime};
use crate::budget::Budget;
use crate::elimination::{Elimination, Field, Line};
use crate::error::FILL;
use crate::limits::MAX_FILL;
use crate::{Error, Result};

/// About how many times dearer a sparse update is than a dense one.
const SPARSE_PENALTY: u64 = 40;

type Entry = crate::elimination::Entry<u32>;

impl Field for Prime {
    type Number = u32;

    #[inline]
    fn product(self, a: u32, b: u32) -> u32 {
        self.mul(a, b)
    }

    #[inline]
    fn difference(self, a: u32, b: u32) -> u32 {
        self.sub(a, b)
    }
}

/// Rows and columns are renumbered in the order of elimination.
#[derive(Debug)]
pub(super) struct Factors {
    pub(super) prime: Prime,
    /// The block's row at each position.
    order: Vec<u32>,
    lower: Triangle,
    upper: Triangle,
    inverse_pivots: Vec<u32>,
    core: DenseFactors,
}

impl Factors {
    /// Factors the block modulo the largest prime that divides no pivot.
    pub(super) fn new(block: &Block, budget: &mut Budget) -> Result<Self> {
        let mut prime = Prime::LARGEST;
        loop {
            budget.spend(100_000 + 20 * block.rows.transitions() as u64)?;
            match Self::modulo(block, prime, budget)? {
                Some(factors) => return Ok(factors),
                None => prime = prime.previous(),
            }
        }
    }

    fn modulo(block: &Block, prime: Prime, budget: &mut Budget) -> Result<Option<Self>> {
        let rows = block.rows.iter().map(|row| {
            let others = row
                .entries()
                .map(|(column, weight)| (column as u32, prime.sub(0, weight % prime.get())));
            (row.total % prime.get(), others)
        });
        let mut elimination = Elimination::new(prime, block.len(), rows);
        let (mut order, mut inverse_pivots) = (Vec::new(), Vec::new());
        while let Some(pivot) = elimination.next_pivot(SPARSE_PENALTY) {
            let Some(inverse) = prime.inverse(elimination.lines[pivot].diagonal) else {
                return Ok(None);
            };
            budget.spend(4 * elimination.eliminate(pivot, inverse))?;
            check_fill(2 * elimination.entries as u64)?;
            order.push(pivot as u32);
            inverse_pivots.push(inverse);
        }
        let (lines, sparse) = (elimination.lines, order.len());
        order.extend((0..lines.len() as u32).filter(|&i| !lines[i as usize].eliminated));
        let mut positions = vec![0; lines.len()];
        for (position, &index) in (0..).zip(&order) {
            positions[index as usize] = position;
        }
        let ordered: Vec<&Line<u32>> = order.iter().map(|&index| &lines[index as usize]).collect();

        let size = lines.len() - sparse;
        check_fill((size as u64).pow(2))?;
        budget.spend((size as u64).pow(3) / 12)?;
        let mut entries = vec![0; size * size];
        for (i, line) in ordered[sparse..].iter().enumerate() {
            entries[i * size + i] = line.diagonal;
            for &(column, value) in &line.upper {
                entries[i * size + positions[column as usize] as usize - sparse] = value;
            }
        }
        Ok(
            DenseFactors::new(entries, size, prime, budget.simd()).map(|core| Self {
                prime,
                lower: Triangle::new(ordered.iter().map(|line| &line.lower), &positions),
                upper: Triangle::new(ordered[..sparse].iter().map(|line| &line.upper), &positions),
                order,
                inverse_pivots,
                core,
            }),
        )
    }

    /// The cost of one [`solve`](Self::solve).
    pub(super) fn work(&self) -> u64 {
        let sparse = self.lower.entries.len() + self.upper.entries.len();
        (2 * sparse + 20 * self.order.len() + self.core.len().pow(2) / 3) as u64
    }

    /// The balanced residues of the solution for the right-hand side `residue(row)`.
    pub(super) fn solve(&self, residue: impl Fn(usize) -> u32) -> Vec<i32> {
        let prime = self.prime;
        let mut x: Vec<u32> = self
            .order
            .iter()
            .map(|&row| residue(row as usize))
            .collect();
        for i in 0..x.len() {
            x[i] = prime.sub(x[i], self.lower.dot(i, &x, prime));
        }
        self.core.solve(&mut x[self.inverse_pivots.len()..]);
        for (i, &inverse) in self.inverse_pivots.iter().enumerate().rev() {
            x[i] = prime.mul(prime.sub(x[i], self.upper.dot(i, &x, prime)), inverse);
        }
        let mut digits = vec![0; x.len()];
        for (&row, value) in self.order.iter().zip(x) {
            digits[row as usize] = prime.balanced(value);
        }
        digits
    }
}

fn check_fill(entries: u64) -> Result<()> {
    Error::check(FILL, entries, MAX_FILL as u64)
}

#[derive(Debug)]
struct Triangle {
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Triangle {
    fn new<'a>(rows: impl Iterator<Item = &'a Vec<Entry>>, positions: &[u32]) -> Self {
        let (mut starts, mut entries) = (vec![0], Vec::new());
        for row in rows {
            entries.extend(
                row.iter()
                    .map(|&(column, value)| (positions[column as usize], value)),
            );
            starts.push(entries.len() as u32);
        }
        Self { starts, entries }
    }

    #[inline(always)]
    fn dot(&self, row: usize, x: &[u32], prime: Prime) -> u32 {
        let entries = &self.entries[self.starts[row] as usize..self.starts[row + 1] as usize];
        let product = |&(j, value): &Entry| u64::from(value) * u64::from(x[j as usize]);
        entries.chunks(LAZY_TERMS - 1).fold(0, |sum, chunk| {
            prime.reduce(
                chunk
                    .iter()
                    .map(product)
                    .fold(sum.into(), u64::wrapping_add),
            )
        })
    }
}
