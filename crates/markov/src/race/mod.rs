//! Races between players who take turns on the same chain and never affect one another.
//!
//! The players are independent, so no chain of all their positions is needed. Let `S_k(t)` be the
//! probability that seat `k` has not arrived after `t` turns. That seat wins in round `t + 1` if it
//! arrives then, the earlier seats have not, and the later seats had not a round before:
//!
//! ```text
//! wins(k) = Σ over t of  (S_k(t) - S_k(t+1)) · Π over j < k of S_j(t+1) · Π over j > k of S_j(t)
//! ```
//!
//! `exact` sums this series in closed form, and `bounds` sums enough of its terms.

mod bounds;
mod course;
mod exact;
mod field;
mod polynomial;
mod recurrence;

use self::course::Course;
use crate::answers::Method;
use crate::budget::Budget;
use crate::limits::MAX_PLAYERS;
use crate::states::{indices, mask};
use crate::{BigRational, Bounds, Chain, Error, Query, Result, State};

impl<S: State, P, E> Query<'_, Chain<S>, P, E> {
    /// Each player's probability of being the first to reach the target, if there is one player on
    /// each of the `starts` and they take steps in that order.
    ///
    /// The probabilities sum to less than 1 if all players can miss the target. If some start on
    /// it, the first of them wins. Exact fractions grow very fast with the number of players, but
    /// bounds work for any number.
    ///
    /// ```
    /// use oddsmith_markov::{Chain, Distribution, ratio};
    ///
    /// // The state is the number of heads that a player still needs.
    /// let flip = Distribution::uniform([0, 1])?;
    /// let chain = Chain::explore([2_u8], 3, |&needed| flip.map(|&heads| needed.saturating_sub(heads)))?;
    /// assert_eq!(chain.exact().race(&[1, 1], |&needed| needed == 0)?, [ratio(2, 3), ratio(1, 3)]);
    /// assert_eq!(chain.exact().race(&[2, 1], |&needed| needed == 0)?, [ratio(2, 9), ratio(7, 9)]);
    /// # Ok::<(), oddsmith_markov::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no start, one is not a state of the chain, or the chain has
    /// [instant states](Chain::with_instant_states).
    pub fn race(&self, starts: &[S], target: impl FnMut(&S) -> bool) -> Result<Vec<P>> {
        let chain = self.model;
        Error::check("players", starts.len() as u64, MAX_PLAYERS as u64)?;
        if starts.is_empty() {
            return Err(Error::BadRace("needs at least one player"));
        }
        if (0..chain.states.len()).any(|state| !chain.takes_time(state)) {
            return Err(Error::BadRace(
                "needs a chain in which every step is a whole turn",
            ));
        }
        let (starts, target) = (indices(&chain.states, starts)?, mask(&chain.states, target));
        let known = |value: BigRational| match self.chance {
            Method::Exact(finish) => finish(Some(value)),
            Method::Bounded(precision, finish) => {
                finish(Some(Bounds::around(&value, &value, precision.digits)))
            }
        };
        let mut wins: Vec<P> = starts
            .iter()
            .map(|_| known(BigRational::default()))
            .collect();
        if let Some(seat) = starts.iter().position(|&start| target[start]) {
            wins[seat] = known(crate::ratio(1, 1));
            return Ok(wins);
        }
        let course = Course::new(&chain.rows, &target, &starts)?;
        let budget = &mut Budget::new(&chain.context);
        let found: Vec<P> = match self.chance {
            _ if course.seats.is_empty() => Vec::new(),
            Method::Exact(_) => exact::Series::new(&course, budget)?
                .sum(budget)?
                .into_iter()
                .map(known)
                .collect(),
            Method::Bounded(precision, finish) => {
                let bounds = bounds::enclose(&course, precision.digits, budget)?;
                bounds.into_iter().map(Some).map(finish).collect()
            }
        };
        for (seat, value) in course.seats.iter().zip(found) {
            wins[seat.number] = value;
        }
        Ok(wins)
    }
}
