//! The probability that a new tile is a 4.

use std::{fmt, str::FromStr};

use crate::Tile;

/// The probability that a new tile is a 4, as an exact fraction in lowest terms.
///
/// ```
/// use oddsmith_engine::FourChance;
///
/// for text in ["0.1", "1/10", "10%"] {
///     assert_eq!(text.parse(), Ok(FourChance::STANDARD));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FourChance {
    numerator: u32,
    denominator: u32,
}

/// The error for a value that is not a probability with a denominator below 2^32.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a valid probability of a 4: write a value from 0 to 1 with at most 9 decimals, such as 0.1, 1/10 or 10%"
)]
pub struct FourChanceError(String);

impl FourChance {
    /// One in ten, as in the original game.
    pub const STANDARD: Self = Self {
        numerator: 1,
        denominator: 10,
    };

    /// The probability `numerator / denominator`.
    ///
    /// # Errors
    ///
    /// If the denominator is 0, or less than the numerator.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self, FourChanceError> {
        Self::reduced(numerator.into(), denominator.into())
            .ok_or_else(|| FourChanceError(format!("{numerator}/{denominator}")))
    }

    fn reduced(numerator: u64, denominator: u64) -> Option<Self> {
        if denominator == 0 || numerator > denominator {
            return None;
        }
        let divisor = num_integer::gcd(numerator, denominator);
        Some(Self {
            numerator: (numerator / divisor).try_into().ok()?,
            denominator: (denominator / divisor).try_into().ok()?,
        })
    }

    /// The numerator in lowest terms.
    #[inline]
    pub const fn numerator(self) -> u32 {
        self.numerator
    }

    /// The denominator in lowest terms.
    #[inline]
    pub const fn denominator(self) -> u32 {
        self.denominator
    }

    /// The probability that a new tile is `tile`, as a share of the [denominator](Self::denominator).
    #[inline]
    pub const fn weight_of(self, tile: Tile) -> u32 {
        match tile {
            Tile::TWO => self.denominator - self.numerator,
            Tile::FOUR => self.numerator,
            _ => 0,
        }
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }
}

impl Default for FourChance {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for FourChance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}

impl FromStr for FourChance {
    type Err = FourChanceError;

    fn from_str(text: &str) -> Result<Self, FourChanceError> {
        fraction(text.trim())
            .and_then(|(numerator, denominator)| Self::reduced(numerator, denominator))
            .ok_or_else(|| FourChanceError(text.into()))
    }
}

fn fraction(text: &str) -> Option<(u64, u64)> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some((
            numerator.trim().parse().ok()?,
            denominator.trim().parse().ok()?,
        ));
    }
    let (number, scale) = text
        .strip_suffix('%')
        .map_or((text, 1), |rest| (rest.trim_end(), 100));
    let (whole, decimals) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let denominator = 10u64
        .checked_pow(decimals.len().try_into().ok()?)?
        .checked_mul(scale)?;
    Some((format!("{whole}{decimals}").parse().ok()?, denominator))
}
