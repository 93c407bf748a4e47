//! Sizes up plain arithmetic on plain dice before anything is computed, so that a roll such as
//! `2000d20 + 10000d100` is refused without first working out the part that fits.

use super::shape::faces_of;
use super::{Result, Run};
use crate::check::{Form, Term};
use crate::counts::{Counts, Size, pairs, repeat};
use crate::error::At;
use crate::limits::MAX_EXPRESSION_DICE;
use crate::operator::{Function, Operator};

impl Run<'_> {
    /// Refuses a term whose plain parts alone are over a limit.
    pub(crate) fn forecast(&mut self, term: &Term) -> Result<()> {
        let mut work = 0.0;
        let fractions = self
            .size(term, &mut work)?
            .map_or(0.0, Size::fractions_work);
        self.budget.afford(work + fractions).at(&term.place)
    }

    /// The size of a plain term. Adds the work of all plain parts that are sure to be evaluated.
    fn size(&mut self, term: &Term, work: &mut f64) -> Result<Option<Size>> {
        let size = match (&term.form, &term.parts[..]) {
            (&Form::Number(number), _) => Some(Size::of(&Counts::certain(number))),
            (Form::Negate, [inner]) => self.size(inner, work)?.map(Size::negated),
            (Form::Query(Function::Sum), [dice]) => self.sum_size(dice, work)?,
            (Form::Let(_) | Form::If, [first, ..]) => self.size(first, work).map(|_| None)?,
            (&Form::Fold(operator), [first, others @ ..])
                if !matches!(operator, Operator::And | Operator::Or) =>
            {
                let mut size = self.size(first, work)?;
                for other in others {
                    let sizes = size.zip(self.size(other, work)?);
                    *work += sizes.map_or(0.0, |(a, b)| pairs::work(operator, a, b));
                    size = sizes
                        .map(|(a, b)| a.join(operator, b).checked())
                        .transpose()
                        .at(&term.place)?;
                }
                size
            }
            _ => None,
        };
        self.budget.afford(*work).at(&term.place)?;
        Ok(size)
    }

    fn sum_size(&mut self, dice: &Term, work: &mut f64) -> Result<Option<Size>> {
        let (Form::Dice, [count, die]) = (&dice.form, &dice.parts[..]) else {
            return Ok(None);
        };
        let (&Form::Number(count @ 1..), Form::Die(die)) = (&count.form, &die.form) else {
            return Ok(None);
        };
        let count = count as usize;
        crate::DiceError::check("dice", count, MAX_EXPRESSION_DICE).at(&dice.place)?;
        let faces = faces_of(die, self.budget).at(&dice.place)?;
        let size = Size::of(&faces)
            .pool(count, count)
            .checked()
            .at(&dice.place)?;
        *work += repeat::work(&faces, count);
        Ok(Some(size))
    }
}
