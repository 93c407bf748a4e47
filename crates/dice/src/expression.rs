//! A text in the dice language.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use crate::budget::Budget;
use crate::check::{Checked, Form, Term, check};
use crate::error::At;
use crate::evaluate::{Law, Run};
use crate::evaluator::{FIRST_PRECISION, evaluate};
use crate::limits::MAX_FACE;
use crate::notation::tree::Node;
use crate::notation::{Comparisons, in_words, parse, upgraded};
use crate::operator::Function;
use crate::{Control, Dice, DiceError, Distribution, Evaluator, ExpressionError, Odds, Pool};

type Result<T> = std::result::Result<T, ExpressionError>;

/// A roll with one total, such as `4d6dl1`, `d6+strength > d6+9` or `let p = 5d6; matches(p) >= 3`.
///
/// Parsing only reads and checks the text; [`totals`](Self::totals) and [`odds`](Self::odds) do the
/// work. [The crate's page](crate) lists the notation. Two expressions are equal if their texts are.
///
/// ```
/// use oddsmith_dice::{Expression, ratio};
///
/// let roll: Expression = "4d6dl1".parse()?;
/// assert_eq!(roll.in_words(), "the sum of all but the lowest of 4 six-sided dice");
/// assert_eq!(roll.totals()?.chance_of(&18), ratio(7, 432));
/// # Ok::<(), oddsmith_dice::ExpressionError>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    text: String,
    syntax: Arc<Node>,
    pub(crate) checked: Arc<Checked>,
}

impl Expression {
    /// Reads a test or dice from a board file of version 1, which may use either notation.
    ///
    /// Text that was valid in that version keeps its meaning, and is rewritten where it would be read
    /// differently today. Other text is read as by [`parse_test`](Self::parse_test).
    ///
    /// ```
    /// use oddsmith_dice::Expression;
    ///
    /// assert_eq!(Expression::parse_version_1("d10!>=9")?.to_string(), "explode(d10,9) >= 9");
    /// # Ok::<(), oddsmith_dice::ExpressionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is in neither notation.
    pub fn parse_version_1(text: &str) -> Result<Self> {
        Self::parse_test(upgraded(text).as_deref().unwrap_or(text))
    }

    /// Reads a text in which a comparison such as `3d6>=5` is always one of the sum, as it is in the
    /// tests of a board. It prints with the space that makes this plain.
    ///
    /// # Errors
    ///
    /// If the text is not in the dice language.
    pub fn parse_test(text: &str) -> Result<Self> {
        let (_, mut spaces) =
            parse(text, Comparisons::AlwaysSums).map_err(|error| error.quoting(text))?;
        let mut text = text.to_owned();
        spaces.sort_unstable();
        spaces
            .into_iter()
            .rev()
            .for_each(|place| text.insert(place, ' '));
        text.parse()
    }

    /// The exact probability of each total, in ascending order. A condition has the totals 0 and 1.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds), and also if that has a cut-off.
    pub fn totals(&self) -> Result<Distribution<i64>> {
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
    ) -> Result<Distribution<i64>> {
        match self.law(&parameter, &Control::new())? {
            Law {
                known, rest: None, ..
            } => Ok(known.into_distribution()),
            _ => self.quoted(Err(DiceError::Unbounded).at(&self.syntax.place)),
        }
    }

    /// The probability of each total, with a cut-off if dice can explode without end. An
    /// [`Evaluator`] does the same with parameters, and can be cancelled.
    ///
    /// # Errors
    ///
    /// If there is a parameter or a `pick`; if a roll could be impossible, as a division by zero or a
    /// negative number of dice is; or if the expression is past one of the [`limits`](crate::limits).
    pub fn odds(&self) -> Result<Odds> {
        Evaluator::new().odds(self)
    }

    /// The expression as dice to move by, with each parameter replaced by its value.
    ///
    /// # Errors
    ///
    /// If a parameter has no value, dice can explode without end, or the limits of [`Dice`] are passed.
    pub fn dice_with(&self, parameter: impl Fn(&str) -> Option<i64>) -> Result<Dice> {
        self.quoted(
            self.values(&parameter)
                .and_then(|values| Dice::new(self, values)),
        )
    }

    /// The names of the parameters in lower case, each once, in the order of the text.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        let mut seen = std::collections::BTreeSet::new();
        let names = self
            .checked
            .parameters
            .iter()
            .map(|parameter| parameter.name.as_str());
        names.filter(move |&name| seen.insert(name))
    }

    /// Whether the whole is a yes-or-no question, whose total is 1 if it holds and else 0.
    pub fn is_comparison(&self) -> bool {
        self.checked.is_condition
    }

    /// What is rolled, in English.
    pub fn in_words(&self) -> String {
        in_words(&self.syntax)
    }

    pub(crate) fn law(
        &self,
        parameter: &dyn Fn(&str) -> Option<i64>,
        control: &Control,
    ) -> Result<Law> {
        if let Some(pick) = first_pick(&self.checked.term) {
            return self.quoted(Err(DiceError::OpenChoice).at(&pick.place));
        }
        let law =
            |values: Vec<i64>| evaluate(&self.checked.term, &values, &mut Budget::new(control));
        self.quoted(self.values(parameter).and_then(law))
    }

    pub(crate) fn pool(&self) -> Result<Pool> {
        let (term, values) = (&self.checked.term, self.values(&|_| None)?);
        let pool = match (&term.form, &term.parts[..]) {
            (Form::Query(Function::Sum), [pool]) if !pool.picks => self.quoted(
                Run::new(&values, FIRST_PRECISION, &mut Budget::default()).plain_pool(pool),
            )?,
            _ => None,
        };
        let reason = "a `Pool` is a fixed number of dice or cards, with none dropped and no endless explosion";
        self.quoted(
            pool.ok_or(DiceError::Unsupported(reason))
                .at(&self.syntax.place),
        )
    }

    /// A place for each name, with the values of the parameters in theirs.
    fn values(&self, parameter: &dyn Fn(&str) -> Option<i64>) -> Result<Vec<i64>> {
        let mut values = vec![0; self.checked.slots];
        for used in &self.checked.parameters {
            let value = parameter(&used.name)
                .ok_or_else(|| DiceError::UnknownName(used.name.clone()).at(&used.place))?;
            let size = usize::try_from(value.unsigned_abs()).unwrap_or(usize::MAX);
            DiceError::check("for any number", size, MAX_FACE as usize).at(&used.place)?;
            values[used.slot] = value;
        }
        Ok(values)
    }

    fn quoted<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.quoting(&self.text))
    }
}

fn first_pick(term: &Term) -> Option<&Term> {
    match term.form {
        Form::Pick | Form::PickDie => Some(term),
        _ => term
            .parts
            .iter()
            .filter(|part| part.picks)
            .find_map(first_pick),
    }
}

/// Whether `text` can name a parameter: it is one word that the language reads as a name.
///
/// ```
/// use oddsmith_dice::is_name;
///
/// assert!(is_name("strength") && is_name("dex_2"));
/// assert!(!is_name("d6") && !is_name("max") && !is_name("armour class"));
/// ```
pub fn is_name(text: &str) -> bool {
    let is_whole = |expression: Expression| matches!(&expression.checked.parameters[..], [parameter] if parameter.place.len() == text.len());
    !text.starts_with('(') && text.parse().is_ok_and(is_whole)
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(syntax, _): (Node, _)| {
            Ok(Self {
                text: text.to_owned(),
                checked: Arc::new(check(&syntax)?),
                syntax: Arc::new(syntax),
            })
        };
        parse(text, Comparisons::RefuseIfAmbiguous)
            .and_then(read)
            .map_err(|error| error.quoting(text))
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
