//! The exact distribution of a term whose rolls may leave a choice.
//!
//! Rolls come in the order in which they first appear as the dice count up through their faces, the
//! last die fastest. Seeded simulations depend on that order.

use crate::budget::{Budget, check};
use crate::counts::Size;
use crate::hands::hands;
use crate::limits::{MAX_OUTCOMES, MAX_TOTAL};
use crate::operator::Operator;
use crate::term::{Form, Pool, Term};
use crate::totals::totals;
use crate::{DiceError, Distribution, ExpressionError, Roll};

type Rolls = Distribution<Roll>;

pub(crate) fn rolls(term: &Term, budget: &mut Budget) -> Result<Rolls, ExpressionError> {
    let at = |error: DiceError| error.at(&term.place);
    let mut fold = |parts: &[Term], f: &dyn Fn(&Roll, &Roll) -> Roll| {
        let first = rolls(&parts[0], budget)?;
        parts[1..].iter().try_fold(first, |all, part| {
            join(&all, &rolls(part, budget)?, f, budget).map_err(at)
        })
    };
    match &term.form {
        Form::Constant(value) => Ok(Distribution::certain(Roll::new([*value]))),
        Form::Folded(operator, parts) => fold(parts, &|a, b| a.join(*operator, b)),
        Form::Pick(parts) => fold(parts, &Roll::or),
        Form::Negated(inner) => Ok(rolls(inner, budget)?.map(Roll::negated)),
        Form::PickDie(pool) => die_by_die(pool, &Roll::or, budget).map_err(at),
        // Numbered dice first show their totals in ascending order, but listed ones need not.
        Form::Sum(pool) => match pool.is_listed.then(|| in_listed_order(pool, budget)) {
            Some(Ok(rolls)) => Ok(rolls),
            _ => {
                let few = |size: Size| check_results(size.totals as usize);
                Ok(totals(term, budget, few)?.map(|&total| Roll::new([total])))
            }
        },
    }
}

fn in_listed_order(pool: &Pool, budget: &mut Budget) -> Result<Rolls, DiceError> {
    if pool.ranks.len() == pool.count {
        return die_by_die(pool, &|a, b| a.join(Operator::Add, b), budget);
    }
    let hands = hands(&pool.die, pool.count, &pool.ranks, MAX_OUTCOMES, budget)?;
    checked(hands.map(|hand| Roll::new([pool.score.total(hand)])))
}

fn die_by_die(
    pool: &Pool,
    f: &dyn Fn(&Roll, &Roll) -> Roll,
    budget: &mut Budget,
) -> Result<Rolls, DiceError> {
    let die = checked(pool.die.map(|&face| Roll::new([pool.score.of(face)])))?;
    (1..pool.count).try_fold(die.clone(), |all, _| join(&all, &die, f, budget))
}

fn join(
    a: &Rolls,
    b: &Rolls,
    f: &dyn Fn(&Roll, &Roll) -> Roll,
    budget: &mut Budget,
) -> Result<Rolls, DiceError> {
    let steps = |rolls: &Rolls| {
        rolls
            .outcomes()
            .map(|roll| roll.steps().len() as f64)
            .sum::<f64>()
    };
    budget.combine(steps(a) * steps(b))?;
    checked(a.pair_with(b, f))
}

/// Rolls that pass this can be joined once more without overflow.
fn checked(rolls: Rolls) -> Result<Rolls, DiceError> {
    check_results(rolls.outcomes().len())?;
    let largest = rolls
        .outcomes()
        .flat_map(Roll::steps)
        .map(|steps| steps.abs())
        .max();
    check(
        "for any total",
        largest.unwrap_or(0) as f64,
        MAX_TOTAL as usize,
    )?;
    Ok(rolls)
}

pub(crate) fn check_results(results: usize) -> Result<(), DiceError> {
    DiceError::check("different results", results, MAX_OUTCOMES)
}
