//! The dice of a board game, whose rolls may leave the player a choice.

mod cups;
mod roll;
mod rolls;
mod throws;

use std::fmt;
use std::str::FromStr;

use cups::{Cup, Cups};
pub use roll::Roll;
pub use throws::is_double;

use crate::budget::Budget;
use crate::check::Term;
use crate::error::At;
use crate::{DiceError, Distribution, Expression, ExpressionError};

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
    /// The dice that are thrown, by kind.
    cups: Vec<Cup>,
    /// The expression, with a name in place of each cup.
    reading: Term,
    /// A place for each name, with the values of the parameters in theirs.
    values: Vec<i64>,
    rolls: Distribution<Roll>,
}

impl Dice {
    pub(crate) fn new(expression: &Expression, values: Vec<i64>) -> Result<Self, ExpressionError> {
        let (term, budget) = (&expression.checked.term, &mut Budget::default());
        let parameters = expression
            .checked
            .parameters
            .iter()
            .map(|parameter| parameter.slot);
        let mut cups = Cups {
            parameters: parameters.collect(),
            values,
            cups: Vec::new(),
            budget,
        };
        let reading = cups.take_from(term)?;
        let Cups { values, cups, .. } = cups;
        let mut dice = Self {
            notation: notation(expression, &values),
            cups,
            reading,
            values,
            rolls: Distribution::certain(Roll::new([0])),
        };
        dice.rolls = match rolls::by_parts(term, &dice.values, budget)? {
            Some(rolls) => rolls,
            None => {
                let throws = dice.list_throws().at(&term.place)?;
                throws.try_and_then(|faces| dice.try_evaluate(faces).map(Distribution::certain))?
            }
        }
        .sorted();
        Ok(dice)
    }

    /// How many dice are thrown.
    ///
    /// A die counts once, with its own re-rolls and explosions. So does the total of any part whose
    /// dice are not all thrown at the start, such as `(d4)d6`, `4d6k3r1` or a draw of cards.
    pub fn count(&self) -> usize {
        self.dice().count()
    }

    /// The exact distribution of one roll, in ascending order.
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
        Ok(text.parse::<Expression>()?.dice_with(|_| None)?)
    }
}

/// The text with the value of each parameter, and without spaces if none of them matters.
fn notation(expression: &Expression, values: &[i64]) -> String {
    let mut text = expression.to_string();
    // A bare number could turn a group into a list of faces, or make a comparison ambiguous.
    let is_delicate = text.contains(['{', '<', '=', '>', '≤', '≥', '≠']);
    for parameter in expression.checked.parameters.iter().rev() {
        let number = match values[parameter.slot] {
            value if value < 0 || is_delicate || text[parameter.place.clone()].starts_with('(') => {
                format!("({value})")
            }
            value => value.to_string(),
        };
        text.replace_range(parameter.place.clone(), &number);
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let meaning = |text: &str| {
        text.parse()
            .map(|expression: Expression| expression.in_words())
            .ok()
    };
    let is_plain = words.len() == 1 || meaning(&words.concat()) == meaning(&text);
    words.join(if is_plain { "" } else { " " })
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
