//! Answers queries on pools: by a formula where there is one, and otherwise by a pass.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::growth::Growth;
use super::interval::Interval;
use super::joint::{Hand, Query, Together, Viewed, with_function};
use super::law::{Law, Mixture, Share};
use super::layout::{Kind, Layout};
use super::shape::{Cases, Shape, check_cases, combinations};
use super::{Result, Run};
use crate::budget::{OVERHEAD, Pace, multisets};
use crate::check::{Form, Slot, Term};
use crate::counts::{Size, keep_highest, largest_set};
use crate::error::At;
use crate::exact::integer::IBig;
use crate::limits::MAX_EXPRESSION_DICE;
use crate::operator::{Condition, Function, Operator, Relation};
use crate::pool::{Kept, apply_to_hands, tally};
use crate::{DiceError, Pool};

type Unplaced<T> = std::result::Result<T, DiceError>;

/// The results of some queries, each with its number of ways.
type Table<T> = Vec<(Vec<T>, IBig)>;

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
            let checked = Interval::point(value).join(Operator::Max, Interval::point(value));
            return checked
                .map(|value| Rc::new(Law::certain(value)))
                .at(&term.place);
        }
        let cases = self.all_shapes(pools.iter(), term)?;
        self.mix(cases, term, |run, shapes| {
            run.lone(function, number, &shapes)
                .map(Rc::new)
                .at(&term.place)
        })
    }

    /// A sum or a count of independent dice is a product of polynomials.
    fn lone(&mut self, function: Function, number: i64, shapes: &[Shape]) -> Unplaced<Law> {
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
                let die = batch.shows.map(score);
                self.may_settle |= die.rest.as_ref().is_some_and(|rest| rest.0.is_undecided());
                let sum = die.reduced().sum_of(batch.count, self.budget)?;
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
                let law = Law::new(
                    table.into_iter().map(|(values, ways)| (values[0], ways)),
                    ways,
                );
                Size::of(&law.known).checked()?;
                Ok(law)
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

    /// Each set of faces that a pool can show; `None` for the rolls that are not known exactly.
    pub(super) fn hands_of(&mut self, shape: &Shape) -> Unplaced<Cases<Option<Vec<i64>>>> {
        let mut layout = Layout::default();
        let view = layout
            .view(shape)
            .filter(|&view| layout.views[view].growth == Growth::None);
        let Some((view, pools)) = view.zip(layout.pools(|face| face, None)) else {
            return Ok(vec![(Share::ALL, None)]);
        };
        if let [Pool { sources }] = &pools[..]
            && let [source] = &sources[..]
            && !source.is_deck
        {
            check_cases(multisets(source.faces.len() as f64, layout.views[view].size) as usize)?;
        }
        let hands = tally(
            &Viewed {
                views: &layout.views,
                inner: Hand(view),
            },
            &pools,
            self.budget,
        )?;
        check_cases(hands.len())?;
        let all = layout.ways();
        let open = hands
            .iter()
            .fold(all.clone(), |open, (_, ways)| open - ways);
        let hands = hands
            .into_iter()
            .map(|(hand, ways)| (ways, Some(hand)))
            .chain([(open, None)]);
        Ok(hands
            .filter(|(ways, _)| !ways.is_zero())
            .map(|(ways, hand)| (Share::new(&ways, &all), hand))
            .collect())
    }

    /// The results of the queries, and the number of all ways.
    fn table(&mut self, layout: &Layout, queries: &[Query]) -> Unplaced<(Table<Interval>, IBig)> {
        self.may_settle |= layout.may_settle;
        for view in &layout.views {
            DiceError::check("dice", view.size, 2 * MAX_EXPRESSION_DICE)?;
        }
        let closed = match layout.pools(|face| face, None) {
            Some(pools) => self.pass(layout, queries, pools)?,
            None => Vec::new(),
        };
        let reach = |(values, ways): (Vec<i64>, IBig)| {
            (
                queries
                    .iter()
                    .zip(values)
                    .map(|(query, value)| reach(layout, query, value))
                    .collect(),
                ways,
            )
        };
        let (mut table, all): (Table<Interval>, _) =
            (closed.into_iter().map(reach).collect(), layout.ways());
        match layout.open_faces() {
            None => {}
            Some(open)
                if open.has_low()
                    && layout.views.iter().all(|view| view.growth == Growth::None) =>
            {
                table.extend(self.open_rolls(layout, queries, open.low)?);
            }
            Some(_) => {
                let open = table
                    .iter()
                    .fold(all.clone(), |open, (_, ways)| open - ways);
                table.push((vec![Interval::ANY; queries.len()], open));
            }
        }
        Ok((table, all))
    }

    /// The rolls in which some die is open, and so shows at least `high`.
    ///
    /// All faces from `high` up are taken as one, and the dice that show it are counted in each view.
    /// The rolls without an open die, which are known exactly, are then subtracted again.
    fn open_rolls(
        &mut self,
        layout: &Layout,
        queries: &[Query],
        high: i64,
    ) -> Unplaced<Table<Interval>> {
        // A die that does not explode may yet be passed by all those that do.
        self.may_settle |= layout.has_closed_face_from(high);
        let count_high = |&view: &usize| Query {
            function: Function::Count(Relation::AtLeast),
            number: high,
            views: vec![view],
        };
        let counts = queries
            .iter()
            .flat_map(|query| query.views.iter().map(count_high));
        let extended: Vec<Query> = queries.iter().cloned().chain(counts).collect();
        let mut rolls: BTreeMap<Vec<i64>, IBig> = BTreeMap::new();
        for (for_open, sign) in [(Some(high), 1), (None, -1)] {
            if let Some(pools) = layout.pools(|face| face.min(high), for_open) {
                for (values, ways) in self.pass(layout, &extended, pools)? {
                    *rolls.entry(values).or_default() += ways * sign;
                }
            }
        }
        let mut table = Vec::new();
        for (values, ways) in rolls.into_iter().filter(|(_, ways)| !ways.is_zero()) {
            let mut high_dice = values[queries.len()..].iter().copied();
            let reach = |(query, &value): (&Query, &i64)| {
                let dice = high_dice
                    .by_ref()
                    .take(query.views.len())
                    .fold(i64::MAX, i64::min);
                match (query.function, dice) {
                    (_, 0) | (Function::Matches | Function::Distinct, 1) => Interval::point(value),
                    (Function::Sum, _) => Interval::at_least(value),
                    (Function::Count(relation), _) => {
                        let is_decided = Interval::at_least(high)
                            .meets(Condition(relation, query.number))
                            .is_some();
                        self.may_settle |= !is_decided;
                        if is_decided {
                            Interval::point(value)
                        } else {
                            Interval::at_least(0)
                        }
                    }
                    _ => Interval::at_least(0),
                }
            };
            table.push((queries.iter().zip(&values).map(reach).collect(), ways));
        }
        Ok(table)
    }

    fn pass(
        &mut self,
        layout: &Layout,
        queries: &[Query],
        mut pools: Vec<Pool>,
    ) -> Unplaced<Table<i64>> {
        merge_faces_that_count_alike(queries, &mut pools);
        let kinds: Vec<&Kind> = layout.views.iter().map(|view| &view.kind).collect();
        let lone = match (queries, &kinds[..]) {
            ([query], [Kind::Pool(0), Kind::Pool(1)]) if query.views == [0, 1] => with_function!(
                query.function,
                query.number,
                |function| tally(&function, &pools, self.budget)
            )?,
            ([query], [Kind::Pool(0), selections @ ..])
                if query.views.len() == 1 && pools.len() == 1 =>
            {
                let size = layout.views[0].size;
                match kinds[query.views[0]] {
                    Kind::Pool(_) if selections.is_empty() => self.whole(query, &pools)?,
                    Kind::Ranks(0, ranks) => self.kept(query, ranks.clone(), size, pools)?,
                    _ => {
                        return tally(
                            &Viewed {
                                views: &layout.views,
                                inner: Together::new(queries),
                            },
                            &pools,
                            self.budget,
                        );
                    }
                }
            }
            _ => {
                return tally(
                    &Viewed {
                        views: &layout.views,
                        inner: Together::new(queries),
                    },
                    &pools,
                    self.budget,
                );
            }
        };
        Ok(lone
            .into_iter()
            .map(|(value, ways)| (vec![value], ways))
            .collect())
    }

    /// One function of all dice of one pool.
    fn whole(&mut self, query: &Query, pools: &[Pool]) -> Unplaced<Vec<(i64, IBig)>> {
        if let (Function::Matches, [dice]) = (query.function, &pools[0].sources[..])
            && !dice.is_deck
            && dice.faces.iter().all(|(_, ways)| ways.is_one())
        {
            self.budget
                .spend(largest_set::work(dice.count, dice.faces.len()))?;
            return Ok(largest_set::of(dice.count, dice.faces.len())
                .into_iter()
                .collect());
        }
        with_function!(query.function, query.number, |function| tally(
            &function,
            pools,
            self.budget
        ))
    }

    /// One function of the dice at `ranks` among the `size` dice of one pool.
    fn kept(
        &mut self,
        query: &Query,
        mut ranks: std::ops::Range<usize>,
        size: usize,
        mut pools: Vec<Pool>,
    ) -> Unplaced<Vec<(i64, IBig)>> {
        let (mut query, mut sign) = (query.clone(), 1);
        if let [source] = &mut pools[0].sources[..] {
            // A pass ends where the kept dice do, so it goes from the nearer end. The lowest dice are
            // the highest of a die with its signs turned.
            if size - ranks.start < ranks.end {
                source.faces = source.faces.map(|face| -face);
                ranks = size - ranks.end..size - ranks.start;
                match query.function {
                    Function::Sum => sign = -1,
                    Function::Count(relation) => {
                        (query.function, query.number) =
                            (Function::Count(relation.mirrored()), -query.number)
                    }
                    _ => {}
                }
            }
            if query.function == Function::Sum && !source.is_deck && !ranks.is_empty() {
                let (faces, kept) = (&source.faces, ranks.len());
                let sum = Size::of(faces).pool(size, kept).checked()?;
                // A pass multiplies about half of the totals, for each face and each pair of ranks.
                let by_pass = faces.len() as f64
                    * (kept * kept) as f64
                    * (OVERHEAD + sum.totals / 2.0)
                    * (1.0 + sum.bits / 256.0);
                let work = keep_highest::work(faces, size, kept);
                if ranks.start == 0 && work < by_pass {
                    self.budget.spend(work)?;
                    let sums = keep_highest::sum(faces, size, kept).into_iter();
                    return Ok(sums.map(|(total, ways)| (sign * total, ways)).collect());
                }
            }
        }
        let results = with_function!(query.function, query.number, |function| tally(
            &Kept::new(ranks, function),
            &pools,
            self.budget
        ))?;
        Ok(results
            .into_iter()
            .map(|(value, ways)| (sign * value, ways))
            .collect())
    }
}

/// Where the result of a query can end up, given that its pools may have further dice.
fn reach(layout: &Layout, query: &Query, value: i64) -> Interval {
    let first = &layout.views[query.views[0]];
    let Some(&second) = query.views.get(1) else {
        return first
            .growth
            .reach(query.function, query.number, value, first.size);
    };
    // Further copies of a face change no pair, once they outnumber the other side.
    let (a, b) = (first, &layout.views[second]);
    match (a.growth, b.growth) {
        (Growth::None, Growth::None) => Interval::point(value),
        (growth, Growth::None) if growth.only_repeats(b.size) => Interval::point(value),
        (Growth::None, growth) if growth.only_repeats(a.size) => Interval::point(value),
        _ => Interval::at_least(0),
    }
}

/// Counts cannot tell faces apart that lie between the same two of their numbers.
fn merge_faces_that_count_alike(queries: &[Query], pools: &mut [Pool]) {
    if !queries
        .iter()
        .all(|query| matches!(query.function, Function::Count(_)))
    {
        return;
    }
    let numbers = || queries.iter().map(|query| query.number);
    let representative = |face: i64| match numbers().filter(|&number| number <= face).max() {
        Some(number) => face.min(number + 1),
        None => numbers().min().map_or(face, |lowest| lowest - 1),
    };
    for source in pools.iter_mut().flat_map(|pool| &mut pool.sources) {
        source.faces = source.faces.map(representative);
    }
}
