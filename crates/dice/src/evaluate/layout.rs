//! Lays out the pools of one pass: the independent ones that are rolled, and the views of them that
//! queries read, such as the highest three dice.

use std::ops::Range;

use super::growth::Growth;
use super::interval::Interval;
use super::shape::{Batch, Shape};
use crate::Pool;
use crate::check::Slot;
use crate::counts::Counts;
use crate::exact::integer::IBig;
use crate::pool::Source;

#[derive(Default)]
pub(super) struct Layout {
    /// The dice and the cards of each pool that is rolled.
    pools: Vec<(Vec<Batch>, Vec<Source>)>,
    /// Each comes after those that it is made of.
    pub(super) views: Vec<View>,
    shared: Vec<(Slot, usize)>,
    /// Whether a selection was left open that more explosions might decide.
    pub(super) may_settle: bool,
}

pub(super) struct View {
    pub(super) kind: Kind,
    pub(super) size: usize,
    pub(super) growth: Growth,
    /// Its faces lie in this range.
    range: Interval,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Pool(usize),
    /// These positions of another view, sorted from the highest.
    Ranks(usize, Range<usize>),
    Merge(Vec<usize>),
}

impl Layout {
    /// Adds a named pool; `None` if it is unknown.
    pub(super) fn share(&mut self, slot: Slot, shape: &Shape) -> Option<()> {
        let view = self.view(shape)?;
        self.shared.push((slot, view));
        Some(())
    }

    /// The view that shows `shape`; `None` if it is unknown.
    pub(super) fn view(&mut self, shape: &Shape) -> Option<usize> {
        let &Shape::Select(ref inner, selection, number) = shape else {
            return self.merged(shape);
        };
        let mut from = self.view(inner)?;
        let View {
            size,
            growth,
            range,
            ..
        } = self.views[from];
        let mut ranks = selection.ranks(number, size);
        let selected = growth.selected(selection, number, size, range);
        self.may_settle |= growth.only_repeats(1) && !growth.only_repeats(number);
        if let Kind::Ranks(base, outer) = &self.views[from].kind {
            (from, ranks) = (*base, outer.start + ranks.start..outer.start + ranks.end);
        }
        Some(self.add(View {
            size: ranks.len(),
            kind: Kind::Ranks(from, ranks),
            growth: selected,
            range,
        }))
    }

    /// All dice of a merge that no other query sees are rolled as one pool.
    fn merged(&mut self, shape: &Shape) -> Option<usize> {
        let (mut dice, mut cards, mut views) = (Vec::new(), Vec::new(), Vec::new());
        let mut pending = vec![shape];
        while let Some(shape) = pending.pop() {
            match shape {
                Shape::Dice(batch) => dice.push(batch),
                Shape::Cards(source) => cards.push(source.clone()),
                Shape::Shared(slot) => {
                    views.push(self.shared.iter().find(|shared| shared.0 == *slot)?.1)
                }
                Shape::Select(..) => views.push(self.view(shape)?),
                Shape::Merge(parts) => pending.extend(parts),
                Shape::Unknown => return None,
            }
        }
        if views.is_empty() || !dice.is_empty() || !cards.is_empty() {
            let decks = cards.iter().filter_map(|cards| cards.faces.bounds());
            let ranges = dice
                .iter()
                .map(|batch| batch.shows.range())
                .chain(decks.map(|(low, high)| Interval { low, high }));
            views.push(
                self.add(View {
                    kind: Kind::Pool(self.pools.len()),
                    size: dice
                        .iter()
                        .map(|batch| batch.count)
                        .chain(cards.iter().map(|cards| cards.count))
                        .sum(),
                    growth: Growth::of(&dice),
                    range: ranges.reduce(Interval::hull).unwrap_or(Interval::point(0)),
                }),
            );
            self.pools.push((
                dice.into_iter()
                    .filter(|batch| batch.count > 0)
                    .cloned()
                    .collect(),
                cards,
            ));
        }
        if let [view] = views[..] {
            return Some(view);
        }
        let parts = || views.iter().map(|&view| &self.views[view]);
        Some(
            self.add(View {
                size: parts().map(|view| view.size).fold(0, usize::saturating_add),
                growth: parts()
                    .map(|view| view.growth)
                    .fold(Growth::None, Growth::merged),
                range: parts().map(|view| view.range).reduce(Interval::hull)?,
                kind: Kind::Merge(views),
            }),
        )
    }

    fn add(&mut self, view: View) -> usize {
        let same = self
            .views
            .iter()
            .position(|other| other.kind == view.kind && other.growth == view.growth);
        same.unwrap_or_else(|| {
            self.views.push(view);
            self.views.len() - 1
        })
    }

    fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.pools.iter().flat_map(|(dice, _)| dice)
    }

    /// Where the faces lie of those dice whose explosions were not followed to the end, if any.
    pub(super) fn open_faces(&self) -> Option<Interval> {
        self.batches()
            .filter_map(|batch| Some(batch.shows.rest.as_ref()?.0))
            .reduce(Interval::hull)
    }

    /// Whether a die that is not open, or a card, can show `face` or more.
    pub(super) fn has_closed_face_from(&self, face: i64) -> bool {
        let dice = self
            .batches()
            .filter(|batch| batch.shows.rest.is_none())
            .map(|batch| &batch.shows.known);
        let cards = self
            .pools
            .iter()
            .flat_map(|(_, cards)| cards)
            .map(|cards| &cards.faces);
        dice.chain(cards)
            .filter_map(Counts::bounds)
            .any(|(_, highest)| highest >= face)
    }

    /// The number of all rolls.
    pub(super) fn ways(&self) -> IBig {
        let cards = self
            .pools
            .iter()
            .flat_map(|(_, cards)| cards)
            .map(Source::all_ways);
        self.batches()
            .map(|batch| batch.shows.ways.pow(batch.count))
            .chain(cards)
            .product()
    }

    /// The pools to roll, with every face changed by `relabel`. Rolls in which a die is open are left
    /// out, unless there is a face `for_open` to stand for it. `None` if that leaves no roll.
    pub(super) fn pools(
        &self,
        relabel: impl Fn(i64) -> i64,
        for_open: Option<i64>,
    ) -> Option<Vec<Pool>> {
        let dice = |batch: &Batch| {
            let mut faces: Counts = batch.shows.known.map(&relabel);
            if let (Some((_, ways)), Some(face)) = (&batch.shows.rest, for_open) {
                faces.extend([(face, ways.clone())]);
            }
            (!faces.is_empty()).then(|| Source::dice(batch.count, faces))
        };
        let cards = |cards: &Source| {
            Some(Source {
                faces: cards.faces.map(&relabel),
                ..*cards
            })
        };
        let pool = |(batches, decks): &(Vec<Batch>, Vec<Source>)| {
            let sources = batches.iter().map(dice).chain(decks.iter().map(cards));
            Some(Pool {
                sources: sources.collect::<Option<_>>()?,
            })
        };
        self.pools.iter().map(pool).collect()
    }
}
