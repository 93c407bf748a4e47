//! The dice of a board game, whose rolls may leave the player a choice.

use std::fmt;
use std::str::FromStr;

use crate::budget::{Budget, check_listed_bits};
use crate::counts::{Counts, Size};
use crate::notation::{Rules, parse};
use crate::plan::Planner;
use crate::rolls::rolls;
use crate::term::{Pool, Term};
use crate::{DiceError, Distribution, ExpressionError, Note, Roll};

/// The dice that are rolled each turn, parsed from text.
///
/// They take the notation of an [`Expression`](crate::Expression) without its parameters, and also
/// `pick`, which leaves the player a choice.
///
/// | Text | Meaning |
/// |---|---|
/// | `d6`, `2d6`, `d4+d6-1`, `d%` | Sums and differences |
/// | `2d6kh1`, `3d6kl2` | The sum of the highest or lowest dice |
/// | `pick(2d6)`, `pick(d4,2d6)` | The player uses one of the dice, or one of the listed results |
/// | `{1,1,2}`, `2{-1:1/3,1:2/3}` | Listed faces, with optional weights |
///
/// ```
/// use oddsmith_dice::{Dice, ratio};
///
/// let dice: Dice = "2d6".parse()?;
/// assert_eq!(dice.rolls().chance(|roll| roll.steps() == [7]), ratio(1, 6));
/// # Ok::<(), oddsmith_dice::DiceError>(())
/// ```
#[derive(Clone)]
pub struct Dice {
    notation: String,
    pub(crate) term: Term,
    rolls: Distribution<Roll>,
    notes: Vec<Note>,
}

impl Dice {
    pub(crate) fn new(
        text: &str,
        rules: Rules,
        parameter: &dyn Fn(&str) -> Option<i64>,
    ) -> Result<Self, ExpressionError> {
        let parsed = parse(text, rules)?;
        let budget = &mut Budget::default();
        let term = Planner { parameter, budget }.term(&parsed.root)?;
        let bits = |pool: &Pool| pool.count as f64 * Size::of(&Counts::from(&pool.die)).bits;
        check_listed_bits(term.pools().into_iter().map(bits).sum())
            .map_err(|error| error.at(&term.place))?;
        let rolls = rolls(&term, budget)?;

        let mut notation = text.to_owned();
        for (name, place) in parsed.names.into_iter().rev() {
            let value = parameter(&name).unwrap_or_default();
            let number = if value < 0 {
                format!("({value})")
            } else {
                value.to_string()
            };
            notation.replace_range(place, &number);
        }
        notation.retain(|c| !c.is_whitespace());
        Ok(Self {
            notation,
            term,
            rolls,
            notes: parsed.notes,
        })
    }

    /// How any notation with two common meanings was read. Show these to whoever typed it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// How many dice are thrown.
    ///
    /// A die counts once, with its own re-rolls and explosions. So does a total that explodes, and a
    /// pool whose kept dice are rolled again.
    pub fn count(&self) -> usize {
        self.dice().count()
    }

    /// The exact distribution of one roll.
    pub fn rolls(&self) -> &Distribution<Roll> {
        &self.rolls
    }

    /// The distribution of the total, for a game of your own; `None` if a roll can leave a choice.
    ///
    /// ```
    /// use oddsmith_dice::{Dice, ratio};
    ///
    /// let best_three = "4d6kh3".parse::<Dice>()?.totals().expect("there is no `pick`");
    /// assert_eq!(best_three.chance_of(&18), ratio(21, 1296));
    /// assert_eq!("pick(2d6)".parse::<Dice>()?.totals(), None);
    /// # Ok::<(), oddsmith_dice::DiceError>(())
    /// ```
    pub fn totals(&self) -> Option<Distribution<i64>> {
        let is_settled = self.rolls.outcomes().all(|roll| roll.steps().len() == 1);
        is_settled.then(|| self.rolls.map(|roll| roll.steps()[0]))
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Ok(Self::new(text, Rules::DICE, &|_| None)?)
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.notation == other.notation
    }
}

impl Eq for Dice {}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation)
    }
}

/// The notation alone, so that a failing property test prints `2d4`.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation)
    }
}
