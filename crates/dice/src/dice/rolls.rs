//! The rolls of a term that may leave a choice: their distribution, and the one that a throw makes.

use crate::budget::{Budget, check};
use crate::check::{Form, Term};
use crate::counts::Counts;
use crate::error::At;
use crate::evaluate::Run;
use crate::evaluator::{FIRST_PRECISION, evaluate};
use crate::limits::{MAX_COMBINATIONS, MAX_OUTCOMES, MAX_TOTAL};
use crate::{DiceError, Distribution, ExpressionError, Roll};

type Result<T, E = ExpressionError> = std::result::Result<T, E>;
type Rolls = Distribution<Roll>;

pub(super) fn check_results(results: f64) -> Result<(), DiceError> {
    check("different results", results, MAX_OUTCOMES)
}

pub(super) fn check_combinations(combinations: f64) -> Result<(), DiceError> {
    check("combinations of faces", combinations, MAX_COMBINATIONS)
}

/// The exact totals of a term without a choice.
pub(super) fn totals(term: &Term, values: &[i64], budget: &mut Budget) -> Result<Counts> {
    let law = evaluate(term, values, budget)?;
    if law.rest.is_some() {
        return Err(DiceError::Unbounded.at(&term.place));
    }
    check_results(law.known.len() as f64).at(&term.place)?;
    Ok(law.known)
}

/// Whether the choices of a term can be found from those of each operand.
fn is_separable(term: &Term) -> bool {
    match term.form {
        Form::Fold(operator) => !operator.divides() && operator.short_circuit().is_none(),
        _ => matches!(term.form, Form::Negate | Form::Pick),
    }
}

/// The choices that two operands of a separable term leave together.
fn joined(term: &Term, a: &Roll, b: &Roll) -> Roll {
    match term.form {
        Form::Fold(operator) => a.join(operator, b),
        _ => a.or(b),
    }
}

/// The distribution from those of the operands; `None` if every throw has to be listed instead.
pub(super) fn by_parts(term: &Term, values: &[i64], budget: &mut Budget) -> Result<Option<Rolls>> {
    let lone = |faces: Counts| faces.into_distribution().map(|&face| Roll::new([face]));
    if !term.picks {
        return Ok(Some(lone(totals(term, values, budget)?)));
    }
    let parts: Option<Vec<Rolls>> = if is_separable(term) {
        term.parts
            .iter()
            .map(|part| by_parts(part, values, budget))
            .collect::<Result<_>>()?
    } else if term.form == Form::PickDie && !term.parts[0].picks {
        let pool = Run::new(values, FIRST_PRECISION, budget).plain_pool(&term.parts[0])?;
        let dice = |dice: crate::pool::Source| std::iter::repeat_n(lone(dice.faces), dice.count);
        pool.map(|pool| pool.sources.into_iter().flat_map(dice).collect())
    } else {
        None
    };
    let Some([first, others @ ..]) = parts.as_deref() else {
        return Ok(None);
    };
    let mut rolls = if term.form == Form::Negate {
        first.map(Roll::negated)
    } else {
        first.clone()
    };
    let mut combinations = 0.0;
    let steps = |rolls: &Rolls| {
        rolls
            .outcomes()
            .map(|roll| roll.steps().len() as f64)
            .sum::<f64>()
    };
    for other in others {
        combinations += steps(&rolls) * steps(other);
        check_combinations(combinations).at(&term.place)?;
        rolls = rolls.pair_with(other, |a, b| joined(term, a, b));
        check_results(rolls.outcomes().len() as f64).at(&term.place)?;
        // Rolls that pass this can be joined once more without overflow.
        let largest = rolls
            .outcomes()
            .flat_map(Roll::steps)
            .map(|steps| steps.abs())
            .max();
        check(
            "for any total",
            largest.unwrap_or(0) as f64,
            MAX_TOTAL as usize,
        )
        .at(&term.place)?;
    }
    Ok(Some(rolls))
}

/// Every result that a player can choose, once all dice of `term` have been thrown.
pub(super) fn options(term: &Term, run: &mut Run<'_>) -> Result<Roll> {
    if term.picks && is_separable(term) {
        let first = options(&term.parts[0], run)?;
        let first = if term.form == Form::Negate {
            first.negated()
        } else {
            first
        };
        return term.parts[1..].iter().try_fold(first, |all, part| {
            let own = options(part, run)?;
            check_combinations(all.steps().len() as f64 * own.steps().len() as f64)
                .at(&term.place)?;
            let roll = joined(term, &all, &own);
            let largest = roll.steps().iter().map(|steps| steps.abs()).max();
            check(
                "for any total",
                largest.unwrap_or(0) as f64,
                MAX_TOTAL as usize,
            )
            .at(&term.place)?;
            Ok(roll)
        });
    }
    // Counts up through the choices like an odometer, with the last one fastest.
    let mut results = Vec::new();
    loop {
        run.choices_made = 0;
        results.extend(run.law(term)?.known.iter().map(|(total, _)| total));
        check(
            "choices in one roll",
            results.len() as f64,
            MAX_OUTCOMES / 10,
        )
        .at(&term.place)?;
        while run
            .choices
            .pop_if(|(taken, options)| *taken + 1 == *options)
            .is_some()
        {}
        match run.choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => return Ok(Roll::new(results)),
        }
    }
}
