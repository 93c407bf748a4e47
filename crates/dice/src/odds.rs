//! The answer for an expression, which may have infinitely many totals.

use crate::evaluate::Law;
use crate::exact::integer::{IBig, UnsignedAbs};
use crate::{BigRational, Distribution};

/// The probability that is left out of an answer is below one part in this number.
pub(crate) const CUT_OFF_PARTS: u64 = 1_000_000_000_000;

/// An outcome of [`Odds`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Total {
    /// The roll has this total.
    Known(i64),
    /// The dice exploded further than was followed. This sorts after every total.
    CutOff,
}

impl Total {
    /// The total, unless it was cut off.
    pub fn known(self) -> Option<i64> {
        match self {
            Self::Known(total) => Some(total),
            Self::CutOff => None,
        }
    }
}

/// The probability of each total of an [`Expression`](crate::Expression).
///
/// Exploding dice can have infinitely many totals. They are then followed until the probability left
/// over is below 10⁻¹², and that remainder is the [`cut_off`](Self::cut_off).
///
/// ```
/// use oddsmith_dice::{Expression, Total, ratio};
///
/// let odds = "d6!".parse::<Expression>()?.odds()?;
/// assert_eq!(odds.outcomes().chance_of(&Total::Known(7)), ratio(1, 36));
/// assert!(odds.cut_off().is_some_and(|left| left < ratio(1, 1_000_000_000_000)));
///
/// let odds = "d6! > 60".parse::<Expression>()?.odds()?;
/// assert_eq!(odds.cut_off(), None);
/// assert_eq!(odds.known().chance_of(&1), ratio(1, 60_466_176));
/// # Ok::<(), oddsmith_dice::ExpressionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Odds(Distribution<Total>);

impl Odds {
    /// Where there is a cut-off anyway, the highest totals join it while it stays small enough.
    pub(crate) fn new(law: Law) -> Self {
        let mut entries: Vec<_> = law
            .known
            .into_iter()
            .map(|(total, ways)| (Total::Known(total), ways))
            .collect();
        if let Some((range, mut left)) = law.rest {
            let is_small = |ways: IBig| ways * (10 * CUT_OFF_PARTS) < law.ways;
            while !range.has_high()
                && entries.len() > 2
                && let Some((_, ways)) = entries.pop_if(|(_, ways)| is_small(&left + &*ways))
            {
                left += ways;
            }
            entries.push((Total::CutOff, left));
        }
        let weights = entries
            .into_iter()
            .map(|(total, ways)| (total, ways.unsigned_abs()));
        Self(Distribution::from_weights(weights).expect("every roll has a total"))
    }

    /// Each total in ascending order, and then any cut-off. The true probability of a total is at
    /// least the one given here, and exceeds it by no more than the cut-off.
    pub fn outcomes(&self) -> &Distribution<Total> {
        &self.0
    }

    /// The probability of the rolls that were not followed to the end; `None` if the odds are exact.
    pub fn cut_off(&self) -> Option<BigRational> {
        self.0
            .is_possible(&Total::CutOff)
            .then(|| self.0.chance_of(&Total::CutOff))
    }

    /// The distribution among the rolls that were followed to the end. It is exact if there is no
    /// [`cut_off`](Self::cut_off).
    pub fn known(&self) -> Distribution<i64> {
        let weights = self
            .0
            .weights()
            .filter_map(|(total, ways)| Some((total.known()?, ways.clone())));
        Distribution::from_weights(weights).expect("the cut-off is small")
    }
}
