//! Runs an evaluation, at the precision that its explosions need.

use std::collections::BTreeMap;
use std::rc::Rc;

use oddsmith_base::{Classify, Control, ErrorKind};

use crate::budget::Budget;
use crate::check::Term;
use crate::counts::{Size, bits};
use crate::error::At;
use crate::evaluate::{Law, Run};
use crate::exact::integer::UnsignedAbs;
use crate::limits::MAX_WORK;
use crate::odds::CUT_OFF_PARTS;
use crate::pool::tally;
use crate::{DiceError, Distribution, Expression, ExpressionError, Odds, Pool, PoolFunction};

/// Explosions are first followed until less than 2⁻⁴⁴ is left, so that 17 of them fit the cut-off.
pub(crate) const FIRST_PRECISION: usize = 44;

/// They are never followed further than this.
const LAST_PRECISION: usize = 6000;

/// The work that may go into making an answer exact that is already within the cut-off.
const WORK_FOR_EXACTNESS: f64 = MAX_WORK as f64 / 16.0;

/// Evaluates expressions and pool functions, with values for parameters and a [`Control`].
///
/// ```
/// use oddsmith_dice::{Control, DiceError, Evaluator, Expression, ratio};
///
/// let fight: Expression = "d6+strength > d6+9".parse()?;
/// let control = Control::new();
/// let evaluator = Evaluator::new().with_parameters([("strength", 7)]).with_control(control.clone());
/// assert_eq!(evaluator.odds(&fight)?.known().chance_of(&1), ratio(1, 6));
///
/// control.cancel();
/// assert!(matches!(evaluator.odds(&fight).unwrap_err().cause(), DiceError::Cancelled(_)));
/// # Ok::<(), oddsmith_dice::ExpressionError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Evaluator {
    parameters: BTreeMap<String, i64>,
    control: Control,
}

impl Evaluator {
    /// An evaluator with no parameters, which cannot be cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives values to parameters. The letter case of their names does not matter.
    #[must_use]
    pub fn with_parameters<N: AsRef<str>>(
        mut self,
        values: impl IntoIterator<Item = (N, i64)>,
    ) -> Self {
        self.parameters.extend(
            values
                .into_iter()
                .map(|(name, value)| (name.as_ref().to_lowercase(), value)),
        );
        self
    }

    /// Reports the steps of arithmetic to `control`, and stops when it is cancelled.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The probability of each total of an expression.
    ///
    /// # Errors
    ///
    /// As for [`Expression::odds`], or if the work is cancelled.
    pub fn odds(&self, expression: &Expression) -> Result<Odds, ExpressionError> {
        let parameter = |name: &str| self.parameters.get(name).copied();
        expression.law(&parameter, &self.control).map(Odds::new)
    }

    /// The exact distribution of a function of one or more independent pools.
    ///
    /// ```
    /// use oddsmith_dice::pool::Beats;
    /// use oddsmith_dice::{Evaluator, ratio};
    ///
    /// let risk = Evaluator::new().apply(&Beats, &["3d6".parse()?, "2d6".parse()?])?;
    /// assert_eq!(risk.chance_of(&2), ratio(1445, 3888));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the work would pass the [`limits`](crate::limits), or is cancelled.
    pub fn apply<F: PoolFunction>(
        &self,
        function: &F,
        pools: &[Pool],
    ) -> Result<Distribution<F::Output>, DiceError> {
        let results = tally(function, pools, &mut Budget::new(&self.control))?;
        let weights = results
            .into_iter()
            .map(|(result, ways)| (result, ways.unsigned_abs()));
        Ok(Distribution::from_weights(weights).expect("every roll has a result"))
    }
}

/// The distribution of a term without `pick`: exact if that can be had, and else within the cut-off.
pub(crate) fn evaluate(
    term: &Term,
    values: &[i64],
    budget: &mut Budget,
) -> Result<Law, ExpressionError> {
    Run::new(values, FIRST_PRECISION, budget).forecast(term)?;
    let mut precision = FIRST_PRECISION;
    let (law, mut may_settle) = loop {
        let (law, may_settle) = attempt(term, values, precision, budget)?;
        let left = law.rest.as_ref().map(|(_, ways)| ways * CUT_OFF_PARTS);
        let Some(left) = left.filter(|left| *left >= law.ways) else {
            break (law, may_settle);
        };
        precision += match law.known.is_empty() {
            true => precision,
            false => 4 + (bits(&left) - bits(&law.ways)) as usize,
        };
        DiceError::check(
            "bits of precision for exploding dice",
            precision,
            LAST_PRECISION,
        )
        .at(&term.place)?;
    };
    budget.restrict(WORK_FOR_EXACTNESS);
    while law.rest.is_some() && may_settle && 2 * precision <= LAST_PRECISION {
        precision *= 2;
        may_settle = match attempt(term, values, precision, budget) {
            Ok((exact, _)) if exact.rest.is_none() => {
                budget.lift_restriction();
                return Ok(exact);
            }
            Ok((_, may_settle)) => may_settle,
            Err(error) if error.kind() == ErrorKind::OverLimit => false,
            Err(error) => return Err(error),
        };
    }
    budget.lift_restriction();
    Ok(law)
}

/// The distribution at one precision, and whether a higher one might make it exact.
fn attempt(
    term: &Term,
    values: &[i64],
    precision: usize,
    budget: &mut Budget,
) -> Result<(Law, bool), ExpressionError> {
    let mut run = Run::new(values, precision, budget);
    let (law, may_settle) = (run.law(term)?, run.may_settle);
    drop(run);
    budget
        .spend(Size::of(&law.known).fractions_work())
        .at(&term.place)?;
    Ok((Rc::unwrap_or_clone(law), may_settle))
}
