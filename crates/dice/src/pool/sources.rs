//! The dice and decks of a pass, and the ways in which they can show each face.

use std::rc::Rc;

use super::Pool;
use super::digits::digits_of;
use super::interner::FastMap;
use crate::DiceError;
use crate::budget::{Budget, product_work};
use crate::counts::{Counts, bits};
use crate::exact::integer::IBig;

/// Some dice that are all alike, or some cards from one deck.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub(crate) count: usize,
    /// The weight of each face, or the number of copies of each card.
    pub(crate) faces: Counts,
    pub(crate) is_deck: bool,
}

impl Source {
    pub(crate) fn dice(count: usize, faces: Counts) -> Self {
        Self {
            count,
            faces,
            is_deck: false,
        }
    }

    pub(crate) fn cards(count: usize, faces: Counts) -> Result<Self, DiceError> {
        let cards = to_count(&faces.all_ways());
        if count > cards {
            return Err(DiceError::BadDraw {
                drawn: count,
                cards,
            });
        }
        Ok(Self {
            count,
            faces,
            is_deck: true,
        })
    }

    /// The ways for `count` dice to show faces, or `count` cards to be among copies, that together
    /// have this `weight`.
    pub(super) fn ways(&self, count: usize, weight: &IBig) -> IBig {
        if !self.is_deck {
            return weight.pow(count);
        }
        if to_count(weight) < count {
            return IBig::ZERO;
        }
        (0..count).fold(IBig::ONE, |ways, drawn| {
            ways * (weight - drawn) / (drawn + 1)
        })
    }

    pub(super) fn ways_work(&self, count: usize, weight: &IBig) -> f64 {
        let length = count as f64 * bits(weight);
        match self.is_deck {
            true => count as f64 * product_work(length, 64.0),
            false => product_work(length / 2.0, length / 2.0),
        }
    }

    pub(crate) fn all_ways(&self) -> IBig {
        self.ways(self.count, &self.faces.all_ways())
    }
}

fn to_count(number: &IBig) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The faces of a source that a pass has not reached yet.
pub(super) struct Remaining<'a> {
    pub(super) source: &'a Source,
    pub(super) pool: usize,
    /// In ascending order, so the next face is the last.
    faces: Vec<(i64, &'a IBig)>,
    /// The sum of their weights.
    pub(super) weight: IBig,
}

impl<'a> Remaining<'a> {
    pub(super) fn of(pools: &'a [Pool]) -> Vec<Self> {
        let sources = pools.iter().enumerate().flat_map(|(pool, own)| {
            own.sources.iter().map(move |source| Self {
                source,
                pool,
                faces: source.faces.iter().collect(),
                weight: source.faces.all_ways(),
            })
        });
        sources.collect()
    }

    pub(super) fn next_face(&self) -> Option<i64> {
        self.faces.last().map(|&(face, _)| face)
    }

    /// Passes the next face, and returns its weight.
    pub(super) fn advance(&mut self) -> &'a IBig {
        let (_, weight) = self.faces.pop().expect("there is a next face");
        self.weight -= weight;
        weight
    }

    /// Whether the dice of both can be counted together from now on, as a d20 that shows at most 12
    /// can with a d12.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let are_dice = !self.source.is_deck && !other.source.is_deck;
        are_dice && self.pool == other.pool && self.faces == other.faces
    }

    /// Gives up the source's dice to one that is like it.
    pub(super) fn retire(&mut self) {
        self.faces.clear();
    }

    /// The fewest and the most of `left` dice that can show the face that was just passed.
    pub(super) fn showing(&self, left: usize, weight: &IBig) -> (usize, usize) {
        match self.source.is_deck {
            true => (
                left.saturating_sub(to_count(&self.weight)),
                left.min(to_count(weight)),
            ),
            false if self.faces.is_empty() => (left, left),
            false => (0, left),
        }
    }
}

/// For each number of dice from zero, the digits of the ways for so many to show one face.
pub(super) type Choices = Rc<[Vec<u64>]>;

/// Binomial weights for dice, and hypergeometric ones for decks. Most faces of most dice have the
/// same weight, so the tables are kept.
#[derive(Default)]
pub(super) struct ChoiceTables(FastMap<(IBig, usize, bool), Choices>);

impl ChoiceTables {
    /// More tables than this are of a die whose weights all differ, so none would be used again.
    const MOST: usize = 4096;

    pub(super) fn get(
        &mut self,
        source: &Source,
        left: usize,
        weight: &IBig,
        budget: &mut Budget,
    ) -> Result<Choices, DiceError> {
        let most = if source.is_deck {
            left.min(to_count(weight))
        } else {
            left
        };
        let key = (weight.clone(), most, source.is_deck);
        if let Some(choices) = self.0.get(&key) {
            return Ok(choices.clone());
        }
        // The factor is for the memory that the table holds.
        budget.spend(
            3.0 * most as f64 * product_work(most as f64 * (1.0 + bits(weight)), bits(weight)),
        )?;
        let mut ways = IBig::ONE;
        let mut choices = vec![vec![1]];
        for shown in 0..most {
            ways *= if source.is_deck {
                weight - shown
            } else {
                weight * (left - shown)
            };
            ways /= shown + 1;
            choices.push(digits_of(&ways).collect());
        }
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        Ok(self.0.entry(key).or_insert(choices.into()).clone())
    }
}
