//! Turns a syntax tree into a [`Term`]: fills in the parameters, and applies each pool's modifiers.

use std::ops::Range;

use crate::budget::{Budget, check_listed_bits};
use crate::counts::{Counts, Size};
use crate::hands::{hands, redrawn};
use crate::limits::{MAX_DICE, MAX_FACE, MAX_HANDS};
use crate::notation::tree::{self, Die, Modifier, Node, Syntax};
use crate::operator::Condition;
use crate::redraw::{Redraw, pay_for_die};
use crate::term::{Form, Pool, Score, Term};
use crate::totals::totals;
use crate::{DiceError, Distribution, ExpressionError};

type Result<T, E = ExpressionError> = std::result::Result<T, E>;

pub(crate) struct Planner<'a> {
    pub(crate) parameter: &'a dyn Fn(&str) -> Option<i64>,
    pub(crate) budget: &'a mut Budget,
}

impl Planner<'_> {
    pub(crate) fn term(&mut self, node: &Node) -> Result<Term> {
        let place = &node.place;
        let form = match &node.syntax {
            Syntax::Constant(value) => Form::Constant(*value),
            Syntax::Name(name) => {
                Form::Constant(self.value(name).map_err(|error| error.at(place))?)
            }
            Syntax::Sum(pool) => Form::Sum(self.pool(pool, Score::Face, place)?),
            Syntax::PickDie(pool) => Form::PickDie(self.pool(pool, Score::Face, place)?),
            Syntax::Count(pool, relation, number) => {
                let number = self.totals(number)?;
                let number = *number
                    .outcomes()
                    .next()
                    .expect("a distribution has an outcome");
                Form::Sum(self.pool(pool, Score::OneIf(Condition(*relation, number)), place)?)
            }
            Syntax::Negated(inner) => Form::Negated(Box::new(self.term(inner)?)),
            Syntax::Folded(operator, parts) => Form::Folded(*operator, self.terms(parts)?),
            Syntax::Pick(parts) => Form::Pick(self.terms(parts)?),
        };
        Ok(Term {
            form,
            place: place.clone(),
        })
    }

    pub(crate) fn totals(&mut self, node: &Node) -> Result<Distribution<i64>> {
        totals(&self.term(node)?, self.budget, |_| Ok(()))
    }

    fn terms(&mut self, nodes: &[Node]) -> Result<Vec<Term>> {
        nodes.iter().map(|node| self.term(node)).collect()
    }

    fn value(&self, name: &str) -> Result<i64, DiceError> {
        let value =
            (self.parameter)(name).ok_or_else(|| DiceError::UnknownName(name.to_owned()))?;
        let size = usize::try_from(value.unsigned_abs()).unwrap_or(usize::MAX);
        DiceError::check("for any number", size, MAX_FACE as usize)?;
        Ok(value)
    }

    fn pool(&mut self, pool: &tree::Pool, score: Score, place: &Range<usize>) -> Result<Pool> {
        let die = match &pool.die {
            &Die::Numbered(low, high) => {
                let totals = (high - low + 1) as f64;
                let size = Size {
                    low,
                    high,
                    step: 1,
                    totals,
                    bits: totals.log2(),
                };
                pay_for_die(size, self.budget).map_err(|error| error.at(place))?;
                Distribution::uniform(low..=high).expect("a die has a face")
            }
            Die::Listed(faces) => faces.clone(),
            Die::Total(node) => self.totals(node)?,
        };
        let is_listed = matches!(pool.die, Die::Listed(_));
        let plain = Pool {
            count: pool.count,
            die,
            is_listed,
            ranks: 0..pool.count,
            score,
        };
        self.modified(plain, &pool.modifiers)
            .map_err(|error| error.at(place))
    }

    fn modified(&mut self, mut pool: Pool, modifiers: &[Modifier]) -> Result<Pool, DiceError> {
        for (index, modifier) in modifiers.iter().enumerate() {
            match modifier {
                Modifier::Keep(ranks) => {
                    pool.ranks = pool.ranks.start + ranks.start..pool.ranks.start + ranks.end
                }
                Modifier::Again(again) if pool.ranks.len() == pool.count => {
                    pool.die = Redraw::new(*again, &pool.die, self.budget)?.apply(&pool.die);
                }
                Modifier::Again(_) => return self.as_one_die(pool, &modifiers[index..]),
            }
        }
        Ok(pool)
    }

    /// Kept dice are no longer independent, so rolling them again means going through their hands.
    /// The result is one die whose faces are the pool's totals.
    fn as_one_die(&mut self, pool: Pool, modifiers: &[Modifier]) -> Result<Pool, DiceError> {
        let Pool {
            count,
            mut die,
            ranks,
            score,
            ..
        } = pool;
        DiceError::check("dice where kept dice are rolled again", count, MAX_DICE)?;
        let mut bits = 0.0;
        let mut check_length = |die: &Distribution<i64>| {
            bits += count as f64 * Size::of(&Counts::from(die)).bits;
            check_listed_bits(bits)
        };
        check_length(&die)?;
        let mut kept = hands(&die, count, &ranks, MAX_HANDS, self.budget)?;
        for modifier in modifiers {
            self.budget.combine(kept.outcomes().len() as f64)?;
            kept = match modifier {
                Modifier::Keep(ranks) => kept.map(|hand| hand[ranks.clone()].to_vec()),
                Modifier::Again(again) => {
                    let redraw = Redraw::new(*again, &die, self.budget)?;
                    check_length(&redraw.replacement)?;
                    die = redraw.apply(&die);
                    redrawn(&kept, &redraw, self.budget)?
                }
            };
        }
        let die = kept.map(|hand| score.total(hand));
        pay_for_die(Size::of(&Counts::from(&die)), self.budget)?;
        Ok(Pool {
            count: 1,
            die,
            is_listed: false,
            ranks: 0..1,
            score: Score::Face,
        })
    }
}
