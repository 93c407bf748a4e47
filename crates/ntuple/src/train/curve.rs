//! How play has improved.

use std::io::{self, Read, Write};
use std::ops::AddAssign;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};

use crate::ReadError;
use crate::file::fields::list;

/// The totals of a span of training.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(crate) games: u64,
    pub(crate) moves: u64,
    /// The games from the opening, and their points up to the first loss.
    pub(crate) whole_games: u64,
    pub(crate) points: u64,
    /// The stretches that a neural network began where another had ended, and those of them that it
    /// lost, by their number of large tiles.
    pub(crate) entered: [u64; 8],
    pub(crate) lost: [u64; 8],
}

impl Tally {
    /// The number of games. A late start counts as one, and so does a game with all its restarts.
    /// For a neural network, every game is one stretch.
    pub fn games(self) -> u64 {
        self.games
    }

    /// The number of moves.
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// The mean score, without search, of the games that began at the opening; `None` if none did.
    pub fn mean_score(self) -> Option<f64> {
        (self.whole_games > 0).then(|| self.points as f64 / self.whole_games as f64)
    }

    /// The share of stretches with this many tiles of 512 or more that a neural network lost,
    /// without search. `None` if it played none, and for a plain network.
    pub fn loss_rate(self, large_tiles: usize) -> Option<f64> {
        let entered = *self.entered.get(large_tiles)?;
        (entered > 0).then(|| self.lost[large_tiles] as f64 / entered as f64)
    }

    /// Every count, in the order of a checkpoint. That of a plain network has no `stretches`.
    fn counts(&mut self, stretches: bool) -> impl Iterator<Item = &mut u64> {
        let common = [
            &mut self.games,
            &mut self.moves,
            &mut self.whole_games,
            &mut self.points,
        ];
        let by_tiles = self.entered.iter_mut().chain(&mut self.lost);
        common
            .into_iter()
            .chain(by_tiles.filter(move |_| stretches))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, mut other: Self) {
        for (count, more) in self.counts(true).zip(other.counts(true)) {
            *count = count.saturating_add(*more);
        }
    }
}

/// The whole of a run, cut into spans that grow with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve(pub(crate) Vec<Tally>);

const MOST_SPANS: usize = 200;

impl Curve {
    pub(crate) fn push(&mut self, round: Tally) {
        match &mut self.0[..] {
            [first, .., last] if last.games < first.games => *last += round,
            _ => self.0.push(round),
        }
        if self.0.len() > MOST_SPANS {
            self.0 = self.0.chunks(2).map(total).collect();
        }
    }

    pub(crate) fn write(&self, output: &mut impl Write, stretches: bool) -> io::Result<()> {
        output.write_u8(self.0.len() as u8)?;
        for mut span in self.0.iter().copied() {
            (span.counts(stretches)).try_for_each(|count| output.write_u64::<LE>(*count))?;
        }
        Ok(())
    }

    pub(crate) fn read(input: &mut impl Read, stretches: bool) -> Result<Self, ReadError> {
        let spans = list(input, |input| {
            let mut span = Tally::default();
            for count in span.counts(stretches) {
                *count = input.read_u64::<LE>()?;
            }
            Ok(span)
        });
        spans.map(Self)
    }
}

pub(crate) fn total(spans: &[Tally]) -> Tally {
    let mut total = Tally::default();
    spans.iter().for_each(|&span| total += span);
    total
}
