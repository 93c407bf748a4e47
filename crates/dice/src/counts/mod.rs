//! The arithmetic of distributions, on whole numbers of ways.
//!
//! The ways to roll each total are the coefficients of a polynomial, its generating function: a d3
//! is x + x² + x³. Adding independent rolls multiplies their polynomials, so 2d3 is
//! x² + 2x³ + 3x⁴ + 2x⁵ + x⁶. No fraction is formed until the end.
//!
//! Each method has a function beside it that estimates its work from [`Size`]s alone.

pub(crate) mod keep_highest;
pub(crate) mod largest_set;
pub(crate) mod pairs;
mod polynomial;
pub(crate) mod repeat;
mod size;
#[cfg(test)]
mod tests;

pub(crate) use polynomial::Counts;
pub(crate) use size::{Size, bits};
