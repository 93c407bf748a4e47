//! Resolves a pool into cases, in each of which the number of dice of every kind is fixed.

use std::rc::Rc;

use super::interval::Interval;
use super::law::{Law, Share};
use super::{Result, Run};
use crate::budget::{Budget, OVERHEAD};
use crate::check::{Form, Slot, Term};
use crate::counts::Counts;
use crate::error::At;
use crate::exact::integer::{IBig, UBig, lcm, magnitude};
use crate::limits::{MAX_EXPRESSION_DICE, MAX_HANDS};
use crate::notation::tree::Die;
use crate::operator::Selection;
use crate::pool::Source;
use crate::{DiceError, Pool};

/// Alternatives whose shares sum to 1.
pub(super) type Cases<T> = Vec<(Share, T)>;

#[derive(Clone)]
pub(super) enum Shape {
    Dice(Batch),
    Cards(Source),
    /// A pool that several queries of one pass share.
    Shared(Slot),
    Select(Box<Shape>, Selection, usize),
    Merge(Vec<Shape>),
    /// A pool that depends on a number whose explosions were not followed to the end.
    Unknown,
}

/// Independent dice that are all alike.
#[derive(Clone)]
pub(super) struct Batch {
    pub(super) count: usize,
    /// Whether there may be any number of further such dice.
    pub(super) has_more: bool,
    pub(super) shows: Rc<Law>,
    /// What a die shows if it is rolled again. This differs once its face is known.
    pub(super) fresh: Rc<Law>,
}

impl Batch {
    pub(super) fn new(count: usize, die: Rc<Law>) -> Self {
        Self {
            count,
            has_more: false,
            shows: die.clone(),
            fresh: die,
        }
    }

    pub(super) fn showing(count: usize, face: i64) -> Self {
        Self::new(count, Rc::new(Law::certain(Interval::point(face))))
    }
}

pub(super) fn check_cases(cases: usize) -> std::result::Result<(), DiceError> {
    DiceError::check("sets of faces that have to be listed", cases, MAX_HANDS)
}

/// Every combination of one case from each list.
pub(super) fn combinations<T: Clone>(
    lists: Vec<Cases<T>>,
    budget: &mut Budget,
) -> std::result::Result<Cases<Vec<T>>, DiceError> {
    let count = lists.iter().map(Vec::len).fold(1, usize::saturating_mul);
    check_cases(count)?;
    budget.spend(2.0 * OVERHEAD * count as f64 * lists.len() as f64)?;
    let combination = |mut index: usize| {
        let (mut share, mut items) = (Share::ALL, Vec::new());
        for list in &lists {
            let (own, item) = &list[index % list.len()];
            index /= list.len();
            share = share.times(own);
            items.push(item.clone());
        }
        (share, items)
    };
    Ok((0..count).map(combination).collect())
}

/// The faces with whole weights. Whole weights stay as they are, since a deck counts its cards so.
pub(super) fn faces_of(die: &Die, budget: &mut Budget) -> std::result::Result<Counts, DiceError> {
    if let Die::Numbered(sides) = *die {
        budget.spend(sides as f64 * OVERHEAD)?;
        return Ok((1..=sides).map(|face| (face, IBig::ONE)).collect());
    }
    let runs = die.runs();
    let denominator = runs.iter().fold(UBig::ONE, |all, (_, weight)| {
        lcm(&all, &magnitude(weight.denom()))
    });
    budget.spend(die.faces() as f64 * (OVERHEAD + 8.0 * denominator.as_words().len() as f64))?;
    let faces = runs.into_iter().flat_map(|(run, weight)| {
        let ways =
            IBig::from(magnitude(weight.numer()) * (&denominator / magnitude(weight.denom())));
        run.map(move |face| (face, ways.clone()))
    });
    Ok(faces.collect())
}

impl Run<'_> {
    pub(super) fn shapes(&mut self, pool: &Term) -> Result<Cases<Shape>> {
        let parts = &pool.parts[..];
        match &pool.form {
            &Form::Named(slot) => {
                let batch = |set: &[i64]| Shape::Dice(Batch::showing(set.len(), set[0]));
                let known =
                    |hand: &Vec<i64>| Shape::Merge(hand.chunk_by(i64::eq).map(batch).collect());
                Ok(vec![(
                    Share::ALL,
                    self.hands[slot].as_ref().map_or(Shape::Shared(slot), known),
                )])
            }
            Form::Dice => self.dice(pool),
            Form::Draw(deck) => {
                let deck = faces_of(deck, self.budget).at(&pool.place)?;
                self.each_count(pool, |count, has_more| match has_more {
                    true => Ok(Shape::Unknown),
                    false => Source::cards(count, deck.clone()).map(Shape::Cards),
                })
            }
            Form::Merge if parts.len() == 1 => self.shapes(&parts[0]),
            Form::Merge => {
                let lists = parts
                    .iter()
                    .map(|part| self.shapes(part))
                    .collect::<Result<_>>()?;
                let cases = combinations(lists, self.budget).at(&pool.place)?;
                Ok(cases
                    .into_iter()
                    .map(|(share, shapes)| (share, Shape::Merge(shapes)))
                    .collect())
            }
            &Form::Select(selection) => self.selected(selection, pool),
            Form::Again(again) => {
                let mut cases = Vec::new();
                for (share, shape) in self.shapes(&parts[0])? {
                    let own = self.again(shape, again).at(&pool.place)?;
                    cases.extend(
                        own.into_iter()
                            .map(|(own, shape)| (share.times(&own), shape)),
                    );
                    check_cases(cases.len()).at(&pool.place)?;
                }
                Ok(cases)
            }
            _ => unreachable!("the checker lets only a pool stand here"),
        }
    }

    fn dice(&mut self, pool: &Term) -> Result<Cases<Shape>> {
        // No die is rolled then, so it may be one that could not be, such as `floor(6/n)`.
        if pool.parts[0].is_arithmetic && self.value(&pool.parts[0])?.value() == Some(0) {
            return Ok(vec![(Share::ALL, Shape::Merge(Vec::new()))]);
        }
        let die = self.law(&pool.parts[1])?;
        self.budget.spend(die.work()).at(&pool.place)?;
        let die = Rc::new(Rc::unwrap_or_clone(die).reduced());
        self.each_count(pool, |count, has_more| {
            Ok(Shape::Dice(Batch {
                has_more,
                ..Batch::new(count, die.clone())
            }))
        })
    }

    /// A case for each number of dice or cards. `shape` is told if the number could be higher.
    fn each_count(
        &mut self,
        pool: &Term,
        shape: impl Fn(usize, bool) -> std::result::Result<Shape, DiceError>,
    ) -> Result<Cases<Shape>> {
        let counts = self.law(&pool.parts[0])?;
        let case = |(count, ways): (Interval, &IBig)| {
            if let Some(negative @ ..0) = count.value() {
                return Err(DiceError::NegativeCount(negative).at(&pool.parts[0].place));
            }
            let least = count.low.max(0) as usize;
            DiceError::check("dice", least, MAX_EXPRESSION_DICE).at(&pool.place)?;
            let shape = shape(least, count.value().is_none()).at(&pool.place)?;
            Ok((Share::new(ways, &counts.ways), shape))
        };
        counts.iter().map(case).collect()
    }

    fn selected(&mut self, selection: Selection, pool: &Term) -> Result<Cases<Shape>> {
        let (shapes, numbers) = (self.shapes(&pool.parts[0])?, self.law(&pool.parts[1])?);
        check_cases(shapes.len().saturating_mul(numbers.len())).at(&pool.place)?;
        let mut cases = Vec::new();
        for (share, shape) in shapes {
            for (number, ways) in numbers.iter() {
                let select = |number: i64| {
                    Shape::Select(Box::new(shape.clone()), selection, number.max(0) as usize)
                };
                cases.push((
                    share.times(&Share::new(ways, &numbers.ways)),
                    number.value().map_or(Shape::Unknown, select),
                ));
            }
        }
        Ok(cases)
    }

    /// The faces of a pool in descending order, if it has only dice that were already rolled.
    pub(super) fn known_hand(&mut self, pool: &Term) -> Result<Option<Vec<i64>>> {
        Ok(match (&pool.form, &pool.parts[..]) {
            (&Form::Named(slot), _) => self.hands[slot].clone(),
            (Form::Select(selection), [inner, number]) if !number.rolls => {
                let (hand, number) = (self.known_hand(inner)?, self.law(number)?.range().value());
                hand.zip(number).map(|(hand, number)| {
                    hand[selection.ranks(number.max(0) as usize, hand.len())].to_vec()
                })
            }
            (
                Form::Dice,
                [
                    Term {
                        form: Form::Number(1),
                        ..
                    },
                    item,
                ],
            ) if !item.rolls => self.law(item)?.range().value().map(|face| vec![face]),
            (Form::Merge, parts) => {
                let hands = parts
                    .iter()
                    .map(|part| self.known_hand(part))
                    .collect::<Result<Option<Vec<_>>>>()?;
                hands.map(|hands| {
                    let mut hand = hands.concat();
                    hand.sort_unstable_by(|a, b| b.cmp(a));
                    hand
                })
            }
            _ => None,
        })
    }

    /// The pool, if it is a fixed number of independent dice and draws, with finitely many faces.
    pub(crate) fn plain_pool(&mut self, pool: &Term) -> Result<Option<Pool>> {
        fn add(shape: &Shape, pool: &mut Pool) -> Option<()> {
            match shape {
                Shape::Dice(batch) if !batch.has_more && batch.shows.rest.is_none() => {
                    pool.sources
                        .push(Source::dice(batch.count, batch.shows.known.clone()));
                }
                Shape::Cards(cards) => pool.sources.push(cards.clone()),
                Shape::Merge(parts) => parts.iter().try_for_each(|part| add(part, pool))?,
                _ => return None,
            }
            Some(())
        }
        let mut plain = Pool::default();
        Ok(match &self.shapes(pool)?[..] {
            [(_, shape)] => add(shape, &mut plain).map(|()| plain),
            _ => None,
        })
    }
}
