//! The seeded random numbers of tree search and matches.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::rules::Game;

/// A fast source of random numbers (xoshiro256++), which gives the same numbers for a seed on every
/// platform. A [`Player`](crate::Player) that draws from it repeats its games when the seed is repeated.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 to `count - 1`, all equally probable; or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// One of `items`, all equally probable; or `None` if there are none.
    #[inline(always)]
    pub fn pick<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        const KEPT: usize = 16;
        let mut items = items.into_iter();
        if let (count, Some(most)) = items.size_hint()
            && count == most
        {
            return items.nth(self.below(count as u64) as usize);
        }
        // The last place stands for all later items, and holds a random one of them.
        let (mut kept, mut count) = ([items.next()?; KEPT + 1], 1);
        items.for_each(
            #[inline(always)]
            |item| {
                if count <= KEPT || self.below((count + 1 - KEPT) as u64) == 0 {
                    kept[count.min(KEPT)] = item;
                }
                count += 1;
            },
        );
        Some(kept[(self.below(count as u64) as usize).min(KEPT)])
    }

    /// One of the [`events`](Game::events) of `state`, by their weights; or `None` if none can happen.
    #[inline]
    pub fn event<G: Game>(&mut self, game: &G, state: &G::State) -> Option<G::Action> {
        let events = || game.events(state).into_iter();
        let point = self.below(events().map(|(_, weight)| u64::from(weight)).sum());
        at_weight(events(), point)
    }

    /// A new generator that is seeded from this one and from `number`.
    pub(crate) fn fork(&mut self, number: u64) -> Self {
        Self::new(self.0.next_u64().wrapping_add(number))
    }
}

/// Lays the weights of `items` end to end, and returns the item that covers `point`.
#[inline(always)]
pub(crate) fn at_weight<T>(mut items: impl Iterator<Item = (T, u32)>, point: u64) -> Option<T> {
    let mut end = 0;
    let covers = |&(_, weight): &(T, u32)| {
        end += u64::from(weight);
        point < end
    };
    items.find(covers).map(|(item, _)| item)
}
