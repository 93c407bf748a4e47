//! Turns a syntax tree into a [`Term`]: resolves names, tells pools from numbers, and refuses what
//! can be seen to be wrong without rolling anything.

mod bind;
mod term;

use std::ops::Range;

pub(crate) use term::{Form, Slot, Term};

use crate::notation::tree::{Node, Syntax};
use crate::operator::{Again, AgainKind, Function, Operator, Relation, Selection};
use crate::{DiceError, ExpressionError};

type Result<T> = std::result::Result<T, ExpressionError>;

#[derive(Debug)]
pub(crate) struct Checked {
    pub(crate) term: Term,
    /// Each use of a parameter, in the order of the text.
    pub(crate) parameters: Vec<Parameter>,
    /// The number of names, including the parameters.
    pub(crate) slots: usize,
    /// Whether the result can only be true or false.
    pub(crate) is_condition: bool,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) slot: Slot,
    pub(crate) place: Range<usize>,
}

pub(crate) fn check(root: &Node) -> Result<Checked> {
    let mut checker = Checker::default();
    let term = checker.number(root)?;
    checker
        .parameters
        .sort_by_key(|parameter| parameter.place.start);
    Ok(Checked {
        is_condition: is_condition(&term, &mut Vec::new()),
        term,
        parameters: checker.parameters,
        slots: checker.slots,
    })
}

/// Whether a term is a comparison, or a choice among comparisons. `names` are those that are.
fn is_condition(term: &Term, names: &mut Vec<Slot>) -> bool {
    use Operator::{And, Compare, Or};
    match (&term.form, &term.parts[..]) {
        (Form::Fold(And | Or | Compare(_)), _) => true,
        (Form::Name(slot), _) => names.contains(slot),
        (&Form::Let(slot), [value, body]) => {
            if is_condition(value, names) {
                names.push(slot);
            }
            is_condition(body, names)
        }
        (Form::Joint { .. } | Form::Hand(_) | Form::Require | Form::Given, [.., body]) => {
            is_condition(body, names)
        }
        (Form::If, parts) => {
            let values = parts.chunks(2).filter_map(<[Term]>::last);
            let others: Vec<_> = values
                .filter(|value| !matches!(value.form, Form::Number(0 | 1)))
                .collect();
            !others.is_empty() && others.iter().all(|value| is_condition(value, names))
        }
        _ => false,
    }
}

#[derive(Default)]
struct Checker {
    /// The names that are in scope, with the innermost last.
    scope: Vec<Binding>,
    parameters: Vec<Parameter>,
    slots: usize,
}

struct Binding {
    name: String,
    slot: Slot,
    is_pool: bool,
    /// The number of dice, if it is fixed.
    size: Option<usize>,
}

impl Checker {
    /// A pool that is used as a number is its sum.
    fn number(&mut self, node: &Node) -> Result<Term> {
        let term = self.term(node)?;
        Ok(if term.is_pool() { sum(term) } else { term })
    }

    fn numbers(&mut self, nodes: &[Node]) -> Result<Vec<Term>> {
        nodes.iter().map(|node| self.number(node)).collect()
    }

    fn pool(&mut self, node: &Node) -> Result<Term> {
        Some(self.term(node)?)
            .filter(Term::is_pool)
            .ok_or_else(|| DiceError::NotAPool.at(&node.place))
    }

    /// 1 if the number is not 0.
    fn truth(&mut self, node: &Node) -> Result<Term> {
        let term = self.number(node)?;
        Ok(match is_condition(&term, &mut Vec::new()) {
            true => term,
            false => against_zero(term, Relation::Unequal),
        })
    }

    fn truths(&mut self, nodes: &[Node]) -> Result<Vec<Term>> {
        nodes.iter().map(|node| self.truth(node)).collect()
    }

    fn term(&mut self, node: &Node) -> Result<Term> {
        let (parts, place) = (&node.parts[..], &node.place);
        let (form, parts) = match &node.syntax {
            Syntax::Block(names) => return self.block(names, parts, place),
            Syntax::Name(name) => (self.name(name, place), Ok(Vec::new())),
            &Syntax::Number(number) => (Form::Number(number), Ok(Vec::new())),
            Syntax::Negate => (Form::Negate, self.numbers(parts)),
            Syntax::Abs => (Form::Abs, self.numbers(parts)),
            Syntax::Not => {
                return self
                    .number(&parts[0])
                    .map(|inner| against_zero(inner, Relation::Equal));
            }
            &Syntax::Fold(logical @ (Operator::And | Operator::Or)) => {
                (Form::Fold(logical), self.truths(parts))
            }
            &Syntax::Fold(operator) => (Form::Fold(operator), self.numbers(parts)),
            Syntax::If => (Form::If, self.branches(parts)),
            Syntax::Repeat => {
                return self
                    .numbers(parts)
                    .map(|parts| sum(Term::new(Form::Dice, parts, place)));
            }
            Syntax::Dice(die) => (
                Form::Dice,
                self.dice(&parts[0], Term::leaf(Form::Die(die.clone()), place)),
            ),
            Syntax::Draw(deck) => (Form::Draw(deck.clone()), self.numbers(parts)),
            Syntax::Group => (
                Form::Merge,
                self.numbers(parts)
                    .map(|items| items.into_iter().map(as_pool).collect()),
            ),
            Syntax::Merge => (
                Form::Merge,
                parts
                    .iter()
                    .map(|part| self.term(part).map(as_pool))
                    .collect(),
            ),
            &Syntax::Select(selection) => return self.select(selection, node),
            Syntax::Again(again) => (Form::Again(again.clone()), self.rolled_again(node)),
            &Syntax::Call(function) => (Form::Query(function), self.arguments(function, parts)),
            Syntax::Pick if parts.len() > 1 => (Form::Pick, self.numbers(parts)),
            Syntax::Pick => (Form::PickDie, self.picked(node)),
        };
        Ok(Term::new(form, parts?, place))
    }

    fn name(&mut self, name: &str, place: &Range<usize>) -> Form {
        if let Some(binding) = self.scope.iter().rfind(|binding| binding.name == name) {
            return if binding.is_pool {
                Form::Named(binding.slot)
            } else {
                Form::Name(binding.slot)
            };
        }
        let known = self
            .parameters
            .iter()
            .find(|parameter| parameter.name == name);
        let slot = known
            .map(|parameter| parameter.slot)
            .unwrap_or_else(|| self.new_slot());
        self.parameters.push(Parameter {
            name: name.to_owned(),
            slot,
            place: place.clone(),
        });
        Form::Name(slot)
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    fn block(&mut self, names: &[String], parts: &[Node], place: &Range<usize>) -> Result<Term> {
        let outer = self.scope.len();
        let mut bindings = Vec::new();
        for (name, value) in names.iter().zip(parts) {
            let value = self.term(value)?;
            let (slot, is_pool, size) = (self.new_slot(), value.is_pool(), self.size(&value));
            self.scope.push(Binding {
                name: name.clone(),
                slot,
                is_pool,
                size,
            });
            bindings.push((slot, value));
        }
        let body = self.number(&parts[names.len()])?;
        let conditions = self.truths(&parts[names.len() + 1..])?;
        self.scope.truncate(outer);
        Ok(bind::block(
            bindings,
            body,
            conditions,
            place,
            &mut self.slots,
        ))
    }

    fn branches(&mut self, parts: &[Node]) -> Result<Vec<Term>> {
        let is_test = |index: usize| index.is_multiple_of(2) && index + 1 < parts.len();
        let parts = parts.iter().enumerate();
        parts
            .map(|(index, part)| {
                if is_test(index) {
                    self.truth(part)
                } else {
                    self.number(part)
                }
            })
            .collect()
    }

    fn dice(&mut self, count: &Node, die: Term) -> Result<Vec<Term>> {
        Ok(vec![self.number(count)?, die])
    }

    fn select(&mut self, selection: Selection, node: &Node) -> Result<Term> {
        let (pool, number) = (self.pool(&node.parts[0])?, self.number(&node.parts[1])?);
        let cause = match (node.parts[1].literal(), self.size(&pool)) {
            (Some(negative @ ..0), _) => DiceError::NegativeCount(negative),
            (Some(dropped), Some(rolled)) if selection.drops() && dropped as usize >= rolled => {
                DiceError::BadDrop {
                    dropped: dropped as usize,
                    rolled,
                }
            }
            (Some(kept), Some(rolled))
                if !selection.drops() && !(1..=rolled).contains(&(kept as usize)) =>
            {
                DiceError::BadKeep {
                    kept: kept as usize,
                    rolled,
                }
            }
            (Some(number), Some(size)) if selection.ranks(number as usize, size).len() == size => {
                return Ok(pool);
            }
            _ => {
                return Ok(Term::new(
                    Form::Select(selection),
                    vec![pool, number],
                    &node.place,
                ));
            }
        };
        Err(cause.at(&node.place))
    }

    /// The number of dice in a pool, if it is the same in every roll and above zero.
    fn size(&self, pool: &Term) -> Option<usize> {
        let literal = |term: &Term| match term.form {
            Form::Number(number @ 1..) => Some(number as usize),
            _ => None,
        };
        match &pool.form {
            Form::Named(slot) => {
                self.scope
                    .iter()
                    .find(|binding| binding.slot == *slot)?
                    .size
            }
            Form::Dice | Form::Draw(_) => literal(&pool.parts[0]),
            Form::Merge => pool
                .parts
                .iter()
                .try_fold(0, |size: usize, part| size.checked_add(self.size(part)?)),
            Form::Select(selection) => Some(
                selection
                    .ranks(literal(&pool.parts[1])?, self.size(&pool.parts[0])?)
                    .len(),
            ),
            Form::Again(again) if again.kind != AgainKind::Explode => self.size(&pool.parts[0]),
            _ => None,
        }
    }

    fn rolled_again(&mut self, node: &Node) -> Result<Vec<Term>> {
        let inner = &node.parts[0];
        let pool = as_pool(if inner.is_in_brackets {
            self.number(inner)?
        } else {
            self.term(inner)?
        });
        match why_not_again(&pool) {
            Some(reason) => Err(DiceError::Unsupported(reason).at(&node.place)),
            None => Ok(vec![pool]),
        }
    }

    fn arguments(&mut self, function: Function, parts: &[Node]) -> Result<Vec<Term>> {
        let Function::Count(_) = function else {
            return parts.iter().map(|part| self.pool(part)).collect();
        };
        let (pool, number) = (self.pool(&parts[0])?, self.number(&parts[1])?);
        if number.rolls {
            let reason = "this could be rolled once, or once for each die; name it first, as in \
                let x = d6; count(3d6>x), or write repeat(3, d6 > d6)";
            return Err(DiceError::Unsupported(reason).at(&parts[1].place));
        }
        Ok(vec![pool, number])
    }

    fn picked(&mut self, node: &Node) -> Result<Vec<Term>> {
        let pool = Some(self.term(&node.parts[0])?).filter(Term::is_pool);
        Ok(vec![
            pool.ok_or_else(|| DiceError::NothingToPick.at(&node.place))?,
        ])
    }
}

fn why_not_again(pool: &Term) -> Option<&'static str> {
    match &pool.form {
        Form::Named(_) => Some(
            "named dice cannot be rolled again; put the re-roll or the explosion in their `let`",
        ),
        Form::Draw(_) => Some("cards cannot be rolled again"),
        Form::Again(Again {
            kind: AgainKind::Explode,
            ..
        }) => Some(
            "tools differ on a re-roll or a second explosion after `!`; write it first, as in 4d6r1!, or use `!!`",
        ),
        _ => pool
            .parts
            .iter()
            .filter(|part| part.is_pool())
            .find_map(why_not_again),
    }
}

fn sum(mut pool: Term) -> Term {
    // Both kinds of explosion give the same sum, and separate dice have shorter fractions.
    if let Form::Again(again) = &mut pool.form
        && again.kind == AgainKind::Compound(None)
    {
        again.kind = AgainKind::Explode;
    }
    let place = pool.place.clone();
    Term::new(Form::Query(Function::Sum), vec![pool], &place)
}

/// A number counts as one die.
fn as_pool(term: Term) -> Term {
    if term.is_pool() {
        return term;
    }
    let place = term.place.clone();
    Term::new(
        Form::Dice,
        vec![Term::leaf(Form::Number(1), &place), term],
        &place,
    )
}

fn against_zero(term: Term, relation: Relation) -> Term {
    let place = term.place.clone();
    let parts = vec![term, Term::leaf(Form::Number(0), &place)];
    Term::new(Form::Fold(Operator::Compare(relation)), parts, &place)
}
