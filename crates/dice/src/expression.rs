//! A question about dice alone, or a test with named parameters.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::budget::Budget;
use crate::notation::tree::Syntax;
use crate::notation::{Parsed, Rules, parse};
use crate::operator::Operator;
use crate::plan::Planner;
use crate::{Dice, Distribution, ExpressionError, Note};

/// Dice notation with one total for each roll, such as `4d6dl1` or `d6+strength > d6+9`.
///
/// Parsing only reads the text; [`totals`](Self::totals) does the work. [The crate's page](crate)
/// lists the notation. Two expressions are equal if their texts are.
///
/// ```
/// use oddsmith_dice::{Expression, ratio};
///
/// let totals = "4d6dl1".parse::<Expression>()?.totals()?;
/// assert_eq!(totals.chance_of(&18), ratio(7, 432));
/// assert_eq!(totals.mean(|&total| total), ratio(15869, 1296));
/// # Ok::<(), oddsmith_dice::ExpressionError>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    text: String,
    /// Boxed, as the rules of a board hold many expressions in small enums.
    parsed: Box<Parsed>,
}

impl Expression {
    /// The exact chance of each total, in ascending order. A comparison has the totals 0 and 1.
    ///
    /// # Errors
    ///
    /// If there is a parameter, a `pick` or a re-roll without end, or the expression is past one of
    /// the [`limits`](crate::limits).
    pub fn totals(&self) -> Result<Distribution<i64>, ExpressionError> {
        self.totals_with(|_| None)
    }

    /// [`totals`](Self::totals), where `parameter` gives the value of each name in lower case.
    ///
    /// ```
    /// use oddsmith_dice::{Expression, ratio};
    ///
    /// let fight: Expression = "d6+Strength > d6+9".parse()?;
    /// let totals = fight.totals_with(|name| (name == "strength").then_some(7))?;
    /// assert_eq!(totals.chance_of(&1), ratio(1, 6));
    /// # Ok::<(), oddsmith_dice::ExpressionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `totals`, but a parameter is at fault only if it has no value.
    pub fn totals_with(
        &self,
        parameter: impl Fn(&str) -> Option<i64>,
    ) -> Result<Distribution<i64>, ExpressionError> {
        let mut planner = Planner {
            parameter: &parameter,
            budget: &mut Budget::default(),
        };
        planner
            .totals(&self.parsed.root)
            .map_err(|error| error.quoting(&self.text))
    }

    /// The expression as dice to move by, with each name replaced by its value.
    ///
    /// # Errors
    ///
    /// If a parameter has no value, a re-roll has no end, or the limits of [`Dice`] are passed.
    pub fn dice_with(
        &self,
        parameter: impl Fn(&str) -> Option<i64>,
    ) -> Result<Dice, ExpressionError> {
        Dice::new(&self.text, Rules::DICE_WITH_NAMES, &parameter)
            .map_err(|error| error.quoting(&self.text))
    }

    /// The names of the parameters in lower case, each once, in the order of the text.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        let mut seen = std::collections::BTreeSet::new();
        let names = self.parsed.names.iter().map(|(name, _)| name.as_str());
        names.filter(move |&name| seen.insert(name))
    }

    /// Whether the whole is a comparison, whose total is 1 if it holds and else 0.
    pub fn is_comparison(&self) -> bool {
        matches!(
            self.parsed.root.syntax,
            Syntax::Folded(Operator::Compare(_), _)
        )
    }

    /// How any notation with two common meanings was read. Show these to whoever typed it.
    pub fn notes(&self) -> &[Note] {
        &self.parsed.notes
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let parsed = parse(text, Rules::EXPRESSION).map_err(|error| error.quoting(text))?;
        Ok(Self {
            text: text.to_owned(),
            parsed: Box::new(parsed),
        })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
