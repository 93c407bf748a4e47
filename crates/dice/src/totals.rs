//! The exact distribution of a term's total. The whole term is sized up first, so that what is too
//! large is refused before any of the work is done.

use crate::budget::{Budget, OVERHEAD, words};
use crate::counts::keep::Method;
use crate::counts::{Counts, Size, pairs};
use crate::operator::Operator;
use crate::term::{Form, Term};
use crate::{DiceError, Distribution, ExpressionError};

/// Work that has been paid for, and that cannot fail.
enum Job {
    Constant(i64),
    Pool(Method),
    Negated(Box<Job>),
    Folded(Operator, Vec<Job>),
}

/// In ascending order. `check` is a further limit on the size of the answer.
pub(crate) fn totals(
    term: &Term,
    budget: &mut Budget,
    check: impl FnOnce(Size) -> Result<(), DiceError>,
) -> Result<Distribution<i64>, ExpressionError> {
    let (job, size) = prepare(term, budget)?;
    let paid = check(size).and_then(|()| budget.spend(size.fractions_work()));
    paid.map_err(|error| error.at(&term.place))?;
    Ok(job.run().into_distribution())
}

fn prepare(term: &Term, budget: &mut Budget) -> Result<(Job, Size), ExpressionError> {
    let pay = |budget: &mut Budget, size: Size, work: f64| {
        let paid = size
            .checked()
            .and_then(|size| budget.spend(work).map(|()| size));
        paid.map_err(|error| error.at(&term.place))
    };
    Ok(match &term.form {
        Form::Constant(value) => (Job::Constant(*value), Size::of(&Counts::certain(*value))),
        Form::Sum(pool) => {
            let method = Method::of(pool);
            let size = pay(budget, method.size, method.work)?;
            (Job::Pool(method), size)
        }
        Form::Negated(inner) => {
            let (job, size) = prepare(inner, budget)?;
            let work = size.totals * (OVERHEAD + words(size.bits));
            (
                Job::Negated(Box::new(job)),
                pay(budget, size.negated(), work)?,
            )
        }
        Form::Folded(operator, parts) => {
            let (first, mut size) = prepare(&parts[0], budget)?;
            let mut jobs = vec![first];
            for part in &parts[1..] {
                let (job, other) = prepare(part, budget)?;
                size = pay(
                    budget,
                    size.join(*operator, other),
                    pairs::work(*operator, size, other),
                )?;
                jobs.push(job);
            }
            (Job::Folded(*operator, jobs), size)
        }
        Form::PickDie(_) | Form::Pick(_) => return Err(DiceError::OpenChoice.at(&term.place)),
    })
}

impl Job {
    fn run(self) -> Counts {
        match self {
            Self::Constant(value) => Counts::certain(value),
            Self::Pool(method) => method.run(),
            Self::Negated(inner) => inner.run().map(|total| -total),
            Self::Folded(operator, parts) => {
                let joined = parts
                    .into_iter()
                    .map(Self::run)
                    .reduce(|a, b| pairs::join(operator, &a, &b));
                joined.expect("there are two or more parts")
            }
        }
    }
}
