//! The sizes past which a calculation is refused with [`Error::TooLarge`].

use crate::{Error, Result};

/// Different sums in [`Distribution::sum_of`](crate::Distribution::sum_of).
pub const MAX_SUMS: usize = 2_000_000;

/// Decimal digits in the numerator or denominator of one answer.
pub const MAX_DIGITS: usize = 1_000_000;

/// Decimal digits in all the numerators that one calculation holds at a time.
pub const MAX_TOTAL_DIGITS: usize = 600_000_000;

/// Decimal digits that proved [`Bounds`](crate::Bounds) can be asked for.
pub const MAX_BOUND_DIGITS: usize = 1_000;

/// Estimated operations on machine words for one calculation: a minute or two on one core.
pub const MAX_WORK: u64 = 100_000_000_000;

/// Characters in a written number.
pub const MAX_NUMBER_LENGTH: usize = 50_000;

/// The size of the exponent in a written number.
pub const MAX_EXPONENT: usize = 10_000;

/// Checks the length of the longest number, and of all numbers together, both in bits.
///
/// # Errors
///
/// If they pass [`MAX_DIGITS`] or [`MAX_TOTAL_DIGITS`].
#[inline]
pub fn check_bits(longest: u64, total: u64) -> Result<()> {
    let digits = |bits: u64| bits.saturating_mul(301) / 1000;
    Error::check("digits in one answer", digits(longest), MAX_DIGITS as u64)?;
    Error::check("digits in all", digits(total), MAX_TOTAL_DIGITS as u64)
}

/// Checks an estimate of the operations on machine words.
///
/// # Errors
///
/// If it passes [`MAX_WORK`].
#[inline]
pub fn check_work(operations: u64) -> Result<()> {
    Error::check("operations on machine words", operations, MAX_WORK)
}

/// [`check_bits`] for `count` numbers of the same length.
pub(crate) fn check_numbers(count: usize, bits: usize) -> Result<()> {
    check_bits(bits as u64, count as u64 * bits as u64)
}
