//! Stored positions, so that training is spent where games are lost.
//!
//! Whole games seldom get to the few stretches that lose nearly all of them.

use oddsmith_engine::Bitboard;

use crate::Shape;
use crate::stretch::{LENGTH, stretch_of};
use crate::train::disorder::is_tidy;

/// Positions kept for each stretch. Few, so that they follow the play as it improves.
const KEPT: usize = 64;
/// Of the untidy exits from an untidy entry, one in this many is kept. Such entries are played far
/// more often than games meet them, and their exits would crowd out the boards that have just slipped.
const THINNING: u64 = 8;
/// Added to each rate of losses, so that safe stretches are not forgotten.
const LEAST_WEIGHT: f32 = 0.005;
/// How fast the rate of losses forgets.
const FORGETTING: f32 = 1.0 / 256.0;

#[derive(Clone, Debug)]
pub(crate) struct Starts {
    pub(crate) stretches: Vec<Stretch>,
    /// Half the places go to untidy boards. A tidy player seldom meets one, and then mostly loses.
    favours_untidy: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stretch {
    /// The latest afterstates that entered it, the oldest first.
    pub(crate) entries: Vec<Bitboard>,
    pub(crate) loss_rate: f32,
}

impl Starts {
    pub(crate) fn new(shape: &Shape, favours_untidy: bool) -> Self {
        // By rank, the game after 32768 repeats the one before. A bitboard ends short of 65536.
        let count = match shape.ranked_from() {
            Some(_) => 32768 / LENGTH,
            None => 65536 / LENGTH - 1,
        };
        let mut stretches = vec![Stretch::default(); count as usize];
        stretches[0].entries.push(Bitboard::EMPTY);
        Self {
            stretches,
            favours_untidy,
        }
    }

    /// Takes up the stretches of a checkpoint. False if training cannot have stored them.
    pub(crate) fn restore(&mut self, stretches: Vec<Stretch>) -> bool {
        let possible = |(index, stretch): (usize, &Stretch)| {
            let belongs = |entry: &Bitboard| stretch_of(entry.tile_sum()) == index;
            (0.0..=1.0).contains(&stretch.loss_rate)
                && stretch.entries.len() <= KEPT
                && stretch.entries.iter().all(belongs)
        };
        let sound =
            stretches.len() == self.stretches.len() && stretches.iter().enumerate().all(possible);
        if sound {
            self.stretches = stretches;
        }
        sound
    }

    /// Notes that `stretch` was lost from the afterstate `entry`, or left with the afterstate `exit`.
    pub(crate) fn record(&mut self, stretch: usize, entry: Bitboard, exit: Option<Bitboard>) {
        if let Some(Stretch { loss_rate, .. }) = self.stretches.get_mut(stretch) {
            *loss_rate += FORGETTING * (f32::from(exit.is_none()) - *loss_rate);
        }
        let (Some(exit), Some(next)) = (exit, self.stretches.get_mut(stretch + 1)) else {
            return;
        };
        let entries = &mut next.entries;
        if self.favours_untidy {
            let tidy = is_tidy(exit);
            // A remainder by a prime mixes all the tiles, so it serves as a fair die.
            if !tidy && !is_tidy(entry) && !(exit.bits() % 1009).is_multiple_of(THINNING) {
                return;
            }
            let mut alike = (0..entries.len()).filter(|&place| is_tidy(entries[place]) == tidy);
            if let (Some(oldest), Some(_)) = (alike.next(), alike.nth(KEPT / 2 - 2)) {
                entries.remove(oldest);
            }
        }
        if entries.len() == KEPT {
            entries.remove(0);
        }
        entries.push(exit);
    }

    /// An afterstate to start from, by two random numbers from 0 up to 1.
    pub(crate) fn pick(&self, which_stretch: f32, which_entry: f32) -> Bitboard {
        let reached = || self.stretches.iter().filter(|s| !s.entries.is_empty());
        let weight = |stretch: &Stretch| stretch.loss_rate + LEAST_WEIGHT;
        let mut rest = which_stretch * reached().map(weight).sum::<f32>();
        let picked = reached().find(|stretch| {
            rest -= weight(stretch);
            rest < 0.0
        });
        let entry = |stretch: &Stretch| {
            let place = which_entry * stretch.entries.len() as f32;
            stretch.entries.get(place as usize).copied()
        };
        picked.and_then(entry).unwrap_or(Bitboard::EMPTY)
    }
}
