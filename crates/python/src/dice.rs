//! Rolls of dice and draws of cards.

use oddsmith::dice::{Evaluator, Pool, PoolFunction, Set, Total};
use oddsmith::exact::BigRational;
use oddsmith_ask::Question;
use oddsmith_ask::dice::{Column, RollOdds, Rolls, RollsAnswer};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::error::{OrRaise, bad_value};
use crate::numbers::Exact;
use crate::object::Key;
use crate::watch::{attempt, detached, has_failed, watched};

fn answer(request: &Arguments) -> PyResult<RollsAnswer> {
    let rolls = Rolls {
        dice: request.required("dice")?,
        set: request.or_default("parameters")?,
    };
    detached(request.py(), |context| rolls.answer(context))
}

/// The odds of one roll. Its probabilities are reduced only when they are asked for.
#[pyclass(frozen, module = "oddsmith._native")]
pub(crate) struct Odds(RollOdds);

#[pymethods]
impl Odds {
    #[new]
    fn new(request: Arguments) -> PyResult<Self> {
        Ok(Self(answer(&request)?.rolls.swap_remove(0)))
    }

    /// The words, mean, variance, cut-off, and probability of yes.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<(&str, Bound<'py, PyAny>)> {
        let roll = &self.0;
        let (mean, variance) = (Some(roll.mean.clone()), Some(roll.variance.clone()));
        let numbers = vec![
            mean,
            variance,
            roll.cut_off.clone(),
            roll.probability.clone(),
        ];
        Ok((&roll.words, numbers.to_python(py)?))
    }

    fn totals(&self) -> Vec<i64> {
        let outcomes = self.0.odds.outcomes().outcomes();
        outcomes.filter_map(|total| total.known()).collect()
    }

    /// The probability of each total, or of at least or at most that total.
    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let column = match name {
            "at_least" => Column::AtLeast,
            "at_most" => Column::AtMost,
            _ => Column::Exactly,
        };
        let rows = py.detach(|| self.0.column(column));
        Vec::from_iter(rows.into_iter().map(|(_, chance)| chance)).to_python(py)
    }

    /// The probability of any of the `totals`, which are in ascending order.
    fn probability<'py>(&self, py: Python<'py>, totals: Vec<i64>) -> PyResult<Bound<'py, PyAny>> {
        let outcomes = self.0.odds.outcomes();
        let is_listed = |total| totals.binary_search(&total).is_ok();
        let chance = match totals[..] {
            [only] => outcomes.chance_of(&Total::Known(only)),
            _ => outcomes.chance(|total| total.known().is_some_and(is_listed)),
        };
        chance.to_python(py)
    }
}

/// The probabilities that the first of two rolls is higher, equal and lower, and whether they are exact.
#[pyfunction]
pub(crate) fn compare<'py>(request: Arguments<'py>) -> PyResult<(Bound<'py, PyAny>, bool)> {
    let pair = answer(&request)?.pairs.pop();
    let pair = pair.ok_or_else(|| bad_value("give two rolls"))?;
    let chances: Vec<BigRational> = vec![pair.higher, pair.equal, pair.lower];
    Ok((chances.to_python(request.py())?, pair.exact))
}

struct Fold<'py> {
    start: Key<'py>,
    step: Bound<'py, PyAny>,
    finish: Option<Bound<'py, PyAny>>,
}

impl<'py> PoolFunction for Fold<'py> {
    type State = Key<'py>;
    type Output = Key<'py>;

    fn start(&self) -> Key<'py> {
        self.start.clone()
    }

    fn step(&self, state: &mut Key<'py>, set: Set) -> i64 {
        let step = || Key::new(self.step.call1((&state.object, set.face, set.count))?);
        if let Some(next) = attempt(step) {
            *state = next;
        }
        0
    }

    fn finish(&self, state: &Key<'py>, _: i64) -> Key<'py> {
        let call =
            |finish: &Bound<'py, PyAny>| attempt(|| Key::new(finish.call1((&state.object,))?));
        (self.finish.as_ref().and_then(call)).unwrap_or_else(|| state.clone())
    }

    fn is_settled(&self, _: &Key<'py>) -> bool {
        has_failed()
    }
}

/// The distribution of a Python function of a pool.
#[pyfunction]
pub(crate) fn fold<'py>(
    pool: &str,
    step: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    finish: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, start) = (step.py(), Key::new(start)?);
    let (pool, function) = (
        pool.parse::<Pool>().or_raise()?,
        Fold {
            start,
            step,
            finish,
        },
    );
    let results = watched(|context| {
        let evaluator = Evaluator::new().with_control(context.control().clone());
        evaluator.apply(&function, &[pool]).or_raise()
    })?;
    let dict = PyDict::new(py);
    for (result, chance) in results.iter() {
        dict.set_item(&result.object, chance.to_python(py)?)?;
    }
    Ok(dict)
}
