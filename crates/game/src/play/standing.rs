//! How one player did in a match.

use std::{cmp::Ordering, fmt};

use oddsmith_base::Interval;

/// The results of one player in a [`Match`](crate::Match), over all the seats that it took.
///
/// It displays as a line such as `won 61.5% (54.6 to 68.0) of 200 games, drew 4 and lost 73`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    wins: u64,
    draws: u64,
    losses: u64,
    mean: f64,
    /// The sum of the squared differences between each payoff and the mean.
    squares: f64,
}

impl Standing {
    /// Adds a game, where `Greater` is a win. The mean is updated by Welford's method.
    pub(super) fn add(&mut self, outcome: Ordering, payoff: f64) {
        *match outcome {
            Ordering::Greater => &mut self.wins,
            Ordering::Equal => &mut self.draws,
            Ordering::Less => &mut self.losses,
        } += 1;
        let surprise = payoff - self.mean;
        self.mean += surprise / self.games() as f64;
        self.squares += surprise * (payoff - self.mean);
    }

    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The number of games won.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// The number of games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The number of games lost.
    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// The share of all games that were won. A draw does not count as part of a win.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games().max(1) as f64
    }

    /// Wilson's 95% confidence interval for the win rate.
    pub fn win_interval(&self) -> Interval {
        Interval::of_share(self.win_rate(), self.games() as f64)
    }

    /// The mean payoff. In a game for two, a player who sits as Min receives the opposite of Max's
    /// payoff, so evenly matched players both have a mean of 0.
    pub fn mean_payoff(&self) -> f64 {
        self.mean
    }

    /// Student's 95% confidence interval for the mean payoff, which needs two different payoffs.
    pub fn payoff_interval(&self) -> Option<Interval> {
        let variance = self.squares / (self.games() as f64 - 1.0);
        Interval::of_mean(self.mean, variance, self.games())
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interval { low, high } = self.win_interval();
        let [rate, low, high] = [self.win_rate(), low, high].map(|share| 100.0 * share);
        let (games, draws, losses) = (self.games(), self.draws, self.losses);
        write!(
            f,
            "won {rate:.1}% ({low:.1} to {high:.1}) of {games} games, "
        )?;
        write!(f, "drew {draws} and lost {losses}")
    }
}
