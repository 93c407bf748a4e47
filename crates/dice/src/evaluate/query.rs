//! Answers queries on pools: by a formula where there is one, and otherwise by a pass.

use std::rc::Rc;

use super::interval::Interval;
use super::joint::{Query, with_function};
use super::law::{Law, Mixture};
use super::layout::Layout;
use super::shape::{Cases, Shape, combinations};
use super::{Result, Run};
use crate::DiceError;
use crate::budget::{OVERHEAD, Pace};
use crate::check::{Form, Slot, Term};
use crate::error::At;
use crate::exact::integer::IBig;
use crate::operator::{Condition, Function, Operator};
use crate::pool::apply_to_hands;

/// A query whose pools are still terms. The number is `None` if it is not known exactly.
struct Asked<'t> {
    function: Function,
    number: Option<i64>,
    pools: &'t [Term],
}

impl Run<'_> {
    fn asked<'t>(&mut self, query: &'t Term) -> Result<Asked<'t>> {
        Ok(match (&query.form, &query.parts[..]) {
            (&Form::Query(function @ Function::Count(_)), [pool, number]) => Asked {
                function,
                number: self.law(number)?.range().value(),
                pools: std::slice::from_ref(pool),
            },
            (&Form::Query(function), pools) => Asked {
                function,
                number: Some(0),
                pools,
            },
            _ => unreachable!("the checker lifts only queries"),
        })
    }

    /// The cases of several pools together.
    fn all_shapes<'t>(
        &mut self,
        pools: impl Iterator<Item = &'t Term>,
        whole: &Term,
    ) -> Result<Cases<Vec<Shape>>> {
        let lists = pools.map(|pool| self.shapes(pool)).collect::<Result<_>>()?;
        combinations(lists, self.budget).at(&whole.place)
    }

    /// One query, on pools that no other query sees.
    pub(super) fn query(&mut self, term: &Term) -> Result<Rc<Law>> {
        let Asked {
            function,
            number: Some(number),
            pools,
        } = self.asked(term)?
        else {
            return Ok(Rc::new(Law::certain(Interval::at_least(0))));
        };
        if !term.rolls
            && let Some(hands) = pools
                .iter()
                .map(|pool| self.known_hand(pool))
                .collect::<Result<Option<Vec<_>>>>()?
        {
            self.budget
                .spend(3.0 * OVERHEAD + 10.0 * hands[0].len() as f64)
                .at(&term.place)?;
            let value = with_function!(function, number, |function| apply_to_hands(
                &function, &hands
            ));
            return Ok(Rc::new(Law::certain(
                Interval::total(value).at(&term.place)?,
            )));
        }
        let cases = self.all_shapes(pools.iter(), term)?;
        self.mix(cases, term, |run, shapes| {
            run.lone(function, number, &shapes)
                .map(Rc::new)
                .at(&term.place)
        })
    }

    /// A sum or a count of independent dice is a product of polynomials.
    fn lone(
        &mut self,
        function: Function,
        number: i64,
        shapes: &[Shape],
    ) -> std::result::Result<Law, DiceError> {
        let score = |face: Interval| match function {
            Function::Count(relation) => match face.meets(Condition(relation, number)) {
                Some(holds) => Interval::point(holds.into()),
                None => Interval { low: 0, high: 1 },
            },
            _ => face,
        };
        match (function, shapes) {
            (Function::Sum | Function::Count(_), [Shape::Dice(batch)]) => {
                self.budget.spend(batch.shows.work())?;
                let die = batch.shows.map(score).reduced();
                self.may_settle |= die.rest.as_ref().is_some_and(|rest| rest.0.is_undecided());
                let sum = die.sum_of(batch.count, self.budget)?;
                if !batch.has_more {
                    return Ok(sum);
                }
                let further = die
                    .range()
                    .join(Operator::Multiply, Interval::at_least(0))?;
                sum.join(Operator::Add, &Law::certain(further), self.budget)
            }
            (Function::Sum | Function::Count(_), [Shape::Merge(parts)]) => {
                parts
                    .iter()
                    .try_fold(Law::certain(Interval::point(0)), |sum, part| {
                        let own = self.lone(function, number, std::slice::from_ref(part))?;
                        sum.join(Operator::Add, &own, self.budget)
                    })
            }
            _ => {
                let mut layout = Layout::default();
                let Some(views) = shapes.iter().map(|shape| layout.view(shape)).collect() else {
                    return Ok(Law::certain(Interval::ANY));
                };
                let (table, ways) = self.table(
                    &layout,
                    &[Query {
                        function,
                        number,
                        views,
                    }],
                )?;
                Ok(Law::new(
                    table.into_iter().map(|(values, ways)| (values[0], ways)),
                    ways,
                ))
            }
        }
    }

    /// The joint distribution of the queries of a [`Form::Joint`].
    pub(super) fn answers(
        &mut self,
        shared: &[Slot],
        term: &Term,
    ) -> Result<Mixture<Vec<Interval>>> {
        let (values, queries) = term.parts[..term.parts.len() - 1].split_at(shared.len());
        let asked = queries
            .iter()
            .map(|query| self.asked(query))
            .collect::<Result<Vec<_>>>()?;
        let cases = self.all_shapes(
            values
                .iter()
                .chain(asked.iter().flat_map(|asked| asked.pools)),
            term,
        )?;
        let (mut mixture, mut pace) = (Mixture::new(), Pace::new(cases.len(), self.budget));
        for (share, shapes) in cases {
            let (mut layout, mut shapes) = (Layout::default(), shapes.iter());
            let is_known = shared
                .iter()
                .zip(shapes.by_ref())
                .all(|(&slot, shape)| layout.share(slot, shape).is_some());
            let query = |asked: &Asked<'_>| {
                let views = shapes
                    .by_ref()
                    .take(asked.pools.len())
                    .map(|shape| layout.view(shape));
                Some(Query {
                    function: asked.function,
                    number: asked.number?,
                    views: views.collect::<Option<_>>()?,
                })
            };
            let (table, ways) = match asked.iter().map(query).collect::<Option<Vec<_>>>() {
                Some(queries) if is_known => self.table(&layout, &queries).at(&term.place)?,
                _ => (
                    vec![(vec![Interval::ANY; asked.len()], IBig::ONE)],
                    IBig::ONE,
                ),
            };
            let entries = table.iter().map(|(values, ways)| (values.clone(), ways));
            let added = mixture.add(&share, (entries, &ways), self.budget);
            added
                .and_then(|()| pace.end_round(self.budget))
                .at(&term.place)?;
        }
        Ok(mixture)
    }
}
