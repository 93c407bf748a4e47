//! Decides how each `let` is evaluated.
//!
//! A name is evaluated by going through its values, so nested names multiply the work. Two rewrites
//! keep that small. A name for a number moves inwards, to the smallest part that uses it. A name for
//! a pool is replaced by names for the results of the functions that are applied to it.

use std::ops::Range;

use super::{Form, Slot, Term};
use crate::limits::MAX_DEPTH;
use crate::operator::{Function, Operator};

/// `body` under its `bindings`, among the rolls for which all `conditions` hold. `slots` counts the
/// names so far.
pub(super) fn block(
    mut bindings: Vec<(Slot, Term)>,
    mut body: Term,
    mut conditions: Vec<Term>,
    place: &Range<usize>,
    slots: &mut usize,
) -> Term {
    let given = conditions
        .last()
        .map(|last| conditions[0].place.start..last.place.end);
    if let Some(given) = &given {
        let condition = match conditions.len() {
            1 => conditions.remove(0),
            _ => Term::new(Form::Fold(Operator::And), conditions, given),
        };
        body = Term::new(Form::Require, vec![condition, body], place);
    }
    // Names that depend on no other go outermost, and among them those that are read as numbers.
    // A query such as `count(p>=target)` can then be answered together with the others on `p`.
    let names: Vec<Slot> = bindings.iter().map(|&(slot, _)| slot).collect();
    bindings.sort_by_key(|(slot, value)| {
        names.iter().any(|&other| value.mentions(other)) || is_queried(&body, *slot)
    });
    for (slot, value) in bindings.into_iter().rev() {
        body = match value.is_pool() {
            true => bind_pool(slot, value, body, slots),
            false => bind_number(slot, value, body),
        };
    }
    match given {
        Some(given) => Term::new(Form::Given, vec![body], &given),
        None => body,
    }
}

/// Whether `term` reads more of a named pool than its sum.
fn is_queried(term: &Term, slot: Slot) -> bool {
    match (&term.form, &term.parts[..]) {
        (&Form::Named(named), _) => named == slot,
        (
            Form::Query(Function::Sum),
            [
                Term {
                    form: Form::Named(_),
                    ..
                },
            ],
        ) => false,
        (_, parts) => term.mentions(slot) && parts.iter().any(|part| is_queried(part, slot)),
    }
}

/// `body`, where `slot` stands for one roll of `value`.
fn bind_number(slot: Slot, value: Term, body: Term) -> Term {
    if !body.mentions(slot) {
        return body;
    }
    if body.form == Form::Name(slot) {
        return value;
    }
    let place = body.place.clone();
    let users: Vec<usize> = (0..body.parts.len())
        .filter(|&i| body.parts[i].mentions(slot))
        .collect();
    let (first, last) = (users[0], users[users.len() - 1]);
    let is_whole = |users: usize| users == body.parts.len();
    let moved: Vec<usize> = match body.form {
        _ if value.depth + body.depth > MAX_DEPTH => Vec::new(),
        Form::Negate
        | Form::Abs
        | Form::Fold(_)
        | Form::If
        | Form::Require
        | Form::Let(_)
        | Form::Pick
            if first == last =>
        {
            users
        }
        Form::Joint { .. } | Form::Hand(_) if first + 1 == body.parts.len() => users,
        // The order of these operands matters, since one can guard a later one.
        Form::Fold(Operator::And | Operator::Or) if !is_whole(last + 1 - first) => {
            (first..=last).collect()
        }
        Form::Fold(Operator::Add | Operator::Multiply | Operator::Max | Operator::Min)
            if !is_whole(users.len()) =>
        {
            users
        }
        _ => Vec::new(),
    };
    if moved.is_empty() {
        return Term::new(Form::Let(slot), vec![value, body], &place);
    }
    let Term {
        form, mut parts, ..
    } = body;
    let mut inner: Vec<Term> = moved
        .iter()
        .rev()
        .map(|&index| parts.remove(index))
        .collect();
    inner.reverse();
    let inner = match inner.len() {
        1 => inner.remove(0),
        _ => Term::new(form.clone(), inner, &place),
    };
    parts.insert(first, bind_number(slot, value, inner));
    Term::new(form, parts, &place)
}

/// `body`, where `slot` stands for the dice of one roll of `pool`.
fn bind_pool(slot: Slot, pool: Term, body: Term, slots: &mut usize) -> Term {
    if !body.mentions(slot) {
        return body;
    }
    let place = pool.place.start.min(body.place.start)..body.place.end.max(pool.place.end);
    let mut lifting = Lifting {
        slot,
        pools: Vec::new(),
        queries: Vec::new(),
        inner_names: Vec::new(),
        slots,
    };
    let Some(rest) = lifting.lift(&body, false) else {
        return Term::new(Form::Hand(slot), vec![pool, body], &place);
    };
    let Lifting {
        mut pools,
        mut queries,
        ..
    } = lifting;
    if let ([], [(_, query)]) = (&pools[..], &queries[..])
        && mentions(query, slot) == 1
        && pool.depth + query.depth <= MAX_DEPTH
    {
        let (result, query) = queries.remove(0);
        let query_place = spanning(&pool.place, &query.place);
        return bind_number(
            result,
            Term {
                place: query_place,
                ..substituted(query, slot, &pool)
            },
            rest,
        );
    }
    pools.insert(0, (slot, pool));
    let (pools, values): (Vec<_>, Vec<_>) = pools.into_iter().unzip();
    let (results, queries): (Vec<_>, Vec<_>) = queries.into_iter().unzip();
    let parts = values.into_iter().chain(queries).chain([rest]).collect();
    Term::new(Form::Joint { pools, results }, parts, &place)
}

fn spanning(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

fn mentions(term: &Term, slot: Slot) -> usize {
    let inner = term.parts.iter().map(|part| mentions(part, slot));
    usize::from(term.form == Form::Named(slot)) + inner.sum::<usize>()
}

fn substituted(term: Term, slot: Slot, pool: &Term) -> Term {
    if term.form == Form::Named(slot) {
        return pool.clone();
    }
    let parts = term
        .parts
        .into_iter()
        .map(|part| substituted(part, slot, pool));
    Term::new(term.form, parts.collect(), &term.place)
}

/// Takes the queries on one named pool out of a body, so that they can be answered together.
struct Lifting<'a> {
    slot: Slot,
    /// Other named pools that those queries involve.
    pools: Vec<(Slot, Term)>,
    queries: Vec<(Slot, Term)>,
    /// The names that are bound between the pool and the part of the body that is being visited.
    inner_names: Vec<Slot>,
    slots: &'a mut usize,
}

impl Lifting<'_> {
    /// The term with names in place of its queries; `None` if some query cannot be answered first,
    /// as in `count(p == highest(p,1))`.
    fn lift(&mut self, term: &Term, is_repeated: bool) -> Option<Term> {
        if !term.mentions(self.slot) {
            return Some(term.clone());
        }
        let outer_names = self.inner_names.len();
        let lifted = match &term.form {
            Form::Named(_) => return None,
            Form::Query(_) if self.can_lift(std::slice::from_ref(term), is_repeated) => {
                Term::leaf(Form::Name(self.name_of(term)), &term.place)
            }
            Form::Joint { pools, results }
                if self.can_lift(&term.parts[..term.parts.len() - 1], is_repeated) =>
            {
                let mut parts = term.parts.iter().cloned();
                self.pools.extend(pools.iter().copied().zip(parts.by_ref()));
                self.queries
                    .extend(results.iter().copied().zip(parts.by_ref()));
                self.inner_names.extend(results);
                self.lift(&parts.next()?, is_repeated)?
            }
            form => {
                self.inner_names.extend(form.binds());
                let parts = term.parts.iter().enumerate();
                let parts =
                    parts.map(|(index, part)| self.lift(part, is_repeated || form.repeats(index)));
                Term::new(form.clone(), parts.collect::<Option<_>>()?, &term.place)
            }
        };
        self.inner_names.truncate(outer_names);
        Some(lifted)
    }

    fn can_lift(&self, terms: &[Term], is_repeated: bool) -> bool {
        let must_wait = |term: &Term| {
            term.picks
                || is_repeated && term.rolls
                || self.inner_names.iter().any(|&name| term.mentions(name))
                || self.is_in_a_number(term)
        };
        terms.iter().any(|term| term.mentions(self.slot)) && !terms.iter().any(must_wait)
    }

    /// Whether the pool decides a number that a query or another pool needs.
    fn is_in_a_number(&self, term: &Term) -> bool {
        term.parts.iter().any(|part| match part.is_pool() {
            true => self.is_in_a_number(part),
            false => part.mentions(self.slot),
        })
    }

    fn name_of(&mut self, query: &Term) -> Slot {
        let same = self
            .queries
            .iter()
            .find(|(_, other)| !query.rolls && query.is_like(other));
        if let Some(&(name, _)) = same {
            return name;
        }
        self.queries.push((*self.slots, query.clone()));
        *self.slots += 1;
        *self.slots - 1
    }
}
