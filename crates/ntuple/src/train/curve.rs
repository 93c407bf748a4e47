//! How play has improved.

use std::ops::AddAssign;

/// What a span of training played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(crate) games: u64,
    pub(crate) moves: u64,
    /// The games from the opening, and their points up to the first loss.
    pub(crate) whole_games: u64,
    pub(crate) points: u64,
}

impl Tally {
    /// The games, late starts included. A game with its restarts counts once.
    pub fn games(self) -> u64 {
        self.games
    }

    /// The moves.
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// The mean score, without search, of the games that began at the opening; `None` if none did.
    pub fn mean_score(self) -> Option<f64> {
        (self.whole_games > 0).then(|| self.points as f64 / self.whole_games as f64)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.moves = self.moves.saturating_add(other.moves);
        self.whole_games = self.whole_games.saturating_add(other.whole_games);
        self.points = self.points.saturating_add(other.points);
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
}

pub(crate) fn total(spans: &[Tally]) -> Tally {
    let mut total = Tally::default();
    spans.iter().for_each(|&span| total += span);
    total
}
