//! Functions of a pool of dice or a hand of cards, computed without listing the sets of faces.
//!
//! Implement [`PoolFunction`] for a rule of your own, and evaluate it on a [`Pool`]. The functions
//! of the dice language are written on the same trait.

mod digits;
mod function;
mod functions;
mod interner;
mod pass;
mod presence;
mod rows;
mod sources;

use std::str::FromStr;

pub(crate) use function::apply_to_hands;
pub use function::{PoolFunction, Set};
pub use functions::{Beats, Count, Distinct, Kept, Matches, Straight, Sum};
pub(crate) use interner::FastMap;
pub(crate) use pass::tally;
pub(crate) use sources::Source;

use crate::counts::Counts;
use crate::{DiceError, Distribution, Evaluator, Expression, ExpressionError};

/// Dice that are rolled together, or cards that are drawn together. Their order does not matter.
///
/// ```
/// use oddsmith_dice::pool::{Matches, Straight};
/// use oddsmith_dice::{Pool, ratio};
///
/// let poker_dice: Pool = "5d6".parse()?;
/// assert_eq!(poker_dice.evaluate(&Matches)?.chance_of(&5), ratio(1, 1296));
///
/// let hand = Pool::draw(5, (1..=13).map(|rank| (rank, 4)))?;
/// let both = hand.evaluate(&(Matches, Straight))?;
/// assert_eq!(both.chance(|&(matches, _)| matches == 4), ratio(1, 4165));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Pool {
    pub(crate) sources: Vec<Source>,
}

impl Pool {
    /// `count` dice, each of which shows a face drawn from `die`.
    pub fn new(count: usize, die: &Distribution<i64>) -> Self {
        let sources = vec![Source::dice(count, Counts::from(die))];
        Self { sources }
    }

    /// `count` cards drawn without replacement. The deck lists each value with its number of copies.
    ///
    /// # Errors
    ///
    /// If the deck has fewer than `count` cards.
    pub fn draw(
        count: usize,
        deck: impl IntoIterator<Item = (i64, u32)>,
    ) -> Result<Self, DiceError> {
        let deck = deck.into_iter().map(|(face, copies)| (face, copies.into()));
        let sources = vec![Source::cards(count, deck.collect())?];
        Ok(Self { sources })
    }

    /// One pool with the dice of both.
    #[must_use]
    pub fn with(mut self, other: Self) -> Self {
        self.sources.extend(other.sources);
        self
    }

    /// The exact distribution of a function of this pool. [`Evaluator::apply`] takes several pools,
    /// and a [`Control`](crate::Control).
    ///
    /// # Errors
    ///
    /// If the work would pass the [`limits`](crate::limits).
    pub fn evaluate<F: PoolFunction>(
        &self,
        function: &F,
    ) -> Result<Distribution<F::Output>, DiceError> {
        Evaluator::new().apply(function, std::slice::from_ref(self))
    }
}

/// Reads a fixed number of independent dice or cards, such as `6d6`, `4d6ro1`, `pool(3d6,2d8)` or
/// `draw(5,{1..13:4})`. To keep only some dice, wrap the function in [`Kept`].
impl FromStr for Pool {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        text.parse::<Expression>()?.pool()
    }
}
