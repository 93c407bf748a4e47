//! What a game pays: one exact result, and the running totals of all seats.

use std::{fmt, marker::PhantomData};

use crate::rules::{Game, Turn};

/// What a finished game pays one seat: a whole number or a fraction. See [`Game::payoff`].
///
/// ```
/// use oddsmith_game::Payoff;
///
/// assert_eq!(Payoff::ratio(3, 2).to_f64(), 1.5);
/// assert_eq!(Payoff::from(-1).to_f64(), -1.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Payoff {
    numerator: i64,
    denominator: u32,
}

impl Payoff {
    /// The fraction `numerator / denominator`.
    ///
    /// # Panics
    ///
    /// If `denominator` is 0, as integer division does.
    #[inline]
    #[track_caller]
    pub const fn ratio(numerator: i64, denominator: u32) -> Self {
        assert!(denominator > 0, "a payoff has the denominator 0");
        Self {
            numerator,
            denominator,
        }
    }

    /// The numerator, as it was given.
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The denominator, as it was given. It is never 0.
    pub const fn denominator(self) -> u32 {
        self.denominator
    }

    /// The value as a float.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / f64::from(self.denominator)
    }
}

impl From<i64> for Payoff {
    #[inline]
    fn from(whole: i64) -> Self {
        Self::ratio(whole, 1)
    }
}

/// The seat that acts in `state`, or that a reward goes to if it is chance's turn.
#[inline(always)]
pub(crate) fn seat_of<G: Game>(game: &G, state: &G::State, turn: Turn) -> usize {
    match G::SEATS {
        2 => usize::from(turn == Turn::Min),
        _ => game.seat(state),
    }
}

/// A total for each seat of a game. With two seats only Max's is stored, and Min's is its opposite.
pub(crate) struct Totals<G> {
    stored: Vec<f64>,
    game: PhantomData<fn(G)>,
}

impl<G: Game> Totals<G> {
    /// How many numbers are stored.
    pub(crate) const LEN: usize = if G::SEATS == 2 { 1 } else { G::SEATS };

    pub(crate) fn new() -> Self {
        const {
            assert!(
                G::SEATS >= 2,
                "a game for one player keeps the default of two seats"
            )
        };
        Self {
            stored: vec![0.0; Self::LEN],
            game: PhantomData,
        }
    }

    #[inline(always)]
    pub(crate) fn stored(&mut self) -> &mut [f64] {
        &mut self.stored[..Self::LEN]
    }

    #[inline(always)]
    pub(crate) fn of(&self, seat: usize) -> f64 {
        match G::SEATS {
            2 => self.stored[0] * sign::<G>(seat),
            _ => self.stored[seat],
        }
    }

    /// Adds the reward for an action or event of `seat`.
    #[inline(always)]
    pub(crate) fn add_reward(&mut self, seat: usize, reward: i64) {
        if reward != 0 {
            self.stored[if G::SEATS == 2 { 0 } else { seat }] += reward as f64;
        }
    }

    /// Adds `amount(seat)` for each seat that is stored.
    #[inline(always)]
    pub(crate) fn add(&mut self, amount: impl Fn(usize) -> f64) {
        for (seat, total) in self.stored().iter_mut().enumerate() {
            *total += amount(seat);
        }
    }

    /// Adds what the game pays if play stops in `state`: its result, or else that of endless play.
    #[inline(always)]
    pub(crate) fn add_ending(&mut self, game: &G, state: &G::State, turn: Turn) {
        match turn {
            Turn::Over(result) => self.add(|seat| game.payoff(state, result, seat).to_f64()),
            _ => self.add(|_| game.endless() as f64),
        }
    }
}

/// Turns a number on the game's own scale into one that `seat` wants high, or back.
#[inline(always)]
pub(crate) fn sign<G: Game>(seat: usize) -> f64 {
    if G::SEATS == 2 && seat == 1 {
        -1.0
    } else {
        1.0
    }
}

impl<G> fmt::Debug for Totals<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stored.fmt(f)
    }
}
