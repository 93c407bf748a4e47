//! Plain Gaussian elimination, kept in integers by Bareiss's exact divisions.

use super::block::{Block, Solution};
use crate::Result;
use crate::budget::{Budget, product_work};
use crate::integer::{BitTest, IBig, UnsignedAbs};

pub(super) fn solve(block: &Block, constants: &[IBig], budget: &mut Budget) -> Result<Solution> {
    let size = block.len();

    let mut matrix = vec![vec![IBig::ZERO; size + 1]; size];
    for (index, (row, constant)) in block.rows.iter().zip(constants).enumerate() {
        for (column, weight) in row.entries() {
            matrix[index][column] = -IBig::from(weight.clone());
        }
        matrix[index][index] = row.total.clone().into();
        matrix[index][size] = constant.clone();
    }

    let mut determinant = IBig::ONE;
    for step in 0..size {
        let (done, rest) = matrix.split_at_mut(step + 1);
        let pivot = &done[step];
        budget.spend(4 * (size - step).pow(2) as u64 * product_work(pivot[step].bit_len()))?;
        for row in rest {
            for column in step + 1..=size {
                let cross = &row[column] * &pivot[step] - &row[step] * &pivot[column];
                row[column] = cross / &determinant;
            }
        }
        determinant = pivot[step].clone();
    }

    let mut numerators = vec![IBig::ZERO; size];
    for (index, row) in matrix.iter().enumerate().rev() {
        let later: IBig = (index + 1..size).map(|j| &row[j] * &numerators[j]).sum();
        numerators[index] = (&row[size] * &determinant - later) / &row[index];
    }
    let mut solution = Solution {
        numerators,
        denominator: determinant.unsigned_abs(),
    };
    solution.reduce();
    Ok(solution)
}
