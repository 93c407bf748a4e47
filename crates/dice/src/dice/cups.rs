//! Finds the single dice of an expression, which a player can see and throw again.

use super::rolls::{check_results, totals};
use crate::budget::{Budget, check};
use crate::check::{Form, Slot, Term};
use crate::counts::bits;
use crate::error::At;
use crate::evaluate::Run;
use crate::evaluator::FIRST_PRECISION;
use crate::limits::{MAX_DICE, MAX_LISTED_DIGITS};
use crate::operator::Function;
use crate::pool::Source;
use crate::{DiceError, Distribution, ExpressionError};

type Result<T> = std::result::Result<T, ExpressionError>;

/// Some dice that are all alike.
#[derive(Clone)]
pub(super) struct Cup {
    /// The name that stands for them.
    pub(super) slot: Slot,
    pub(super) count: usize,
    pub(super) die: Distribution<i64>,
    /// The binary logarithm of the number of their throws.
    bits: f64,
}

pub(super) struct Cups<'a> {
    pub(super) parameters: Vec<Slot>,
    pub(super) values: Vec<i64>,
    pub(super) cups: Vec<Cup>,
    pub(super) budget: &'a mut Budget,
}

impl Cups<'_> {
    /// A number, with names in place of its dice, so that it rolls nothing itself.
    pub(super) fn take_from(&mut self, term: &Term) -> Result<Term> {
        if let Form::Negate | Form::Fold(_) | Form::Pick = term.form {
            let parts = term.parts.iter().map(|part| self.take_from(part));
            return Ok(Term::new(
                term.form.clone(),
                parts.collect::<Result<_>>()?,
                &term.place,
            ));
        }
        let (cups, slots) = (self.cups.len(), self.values.len());
        let reading = self.named(term, term.picks)?;
        if !reading.rolls {
            return Ok(reading);
        }
        if term.picks {
            let reason = "pick needs a fixed number of dice that are all thrown at the start";
            return Err(DiceError::Unsupported(reason).at(&term.place));
        }
        // Some dice are thrown only later, so the total counts as one die.
        self.cups.truncate(cups);
        self.values.truncate(slots);
        let faces = totals(term, &self.values, self.budget)?;
        let die = self.add(Source::dice(1, faces), term)?;
        Ok(Term::new(
            Form::Query(Function::Sum),
            vec![die],
            &term.place,
        ))
    }

    /// The term with names in place of those dice that are always thrown. Dice in the branches of an
    /// `if` are thrown at the start only where a `pick` needs to see them.
    fn named(&mut self, term: &Term, takes_branches: bool) -> Result<Term> {
        if !term.rolls {
            return Ok(term.clone());
        }
        let is_fixed = term.uses.iter().all(|slot| self.parameters.contains(slot));
        if matches!(term.form, Form::Dice | Form::Again(_)) && is_fixed && !term.picks {
            let pool = Run::new(&self.values, FIRST_PRECISION, self.budget).plain_pool(term)?;
            if let Some(pool) = pool {
                let cups = pool.sources.into_iter().map(|dice| self.add(dice, term));
                return Ok(Term::new(
                    Form::Merge,
                    cups.collect::<Result<_>>()?,
                    &term.place,
                ));
            }
        }
        let part = |(index, part): (usize, &Term)| {
            let is_branch = term.form == Form::If && index > 0 && !takes_branches;
            let is_later =
                term.form.repeats(index) || is_branch || matches!(term.form, Form::Again(_));
            if is_later {
                Ok(part.clone())
            } else {
                self.named(part, takes_branches)
            }
        };
        let parts = term
            .parts
            .iter()
            .enumerate()
            .map(part)
            .collect::<Result<_>>()?;
        Ok(Term::new(term.form.clone(), parts, &term.place))
    }

    /// The name for some more dice.
    fn add(&mut self, dice: Source, term: &Term) -> Result<Term> {
        check_results(dice.faces.len() as f64).at(&term.place)?;
        let slot = self.values.len();
        self.values.push(0);
        let bits = dice.count as f64 * bits(&dice.faces.all_ways());
        self.cups.push(Cup {
            slot,
            count: dice.count,
            die: dice.faces.into_distribution(),
            bits,
        });
        DiceError::check(
            "dice",
            self.cups.iter().map(|cup| cup.count).sum(),
            MAX_DICE,
        )
        .at(&term.place)?;
        let digits = self.cups.iter().map(|cup| cup.bits).sum::<f64>() * std::f64::consts::LOG10_2;
        check(
            "digits in the probability of a roll",
            digits,
            MAX_LISTED_DIGITS,
        )
        .at(&term.place)?;
        Ok(Term::leaf(Form::Named(slot), &term.place))
    }
}
