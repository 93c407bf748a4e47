//! Races between players who start together, take turns in order and never meet.
//!
//! The players are independent, so there is no need for a chain of all their positions. Let `S(t)`
//! be the chance that one player is still going after `t` turns. Seat `k` of `N`, counted from 0,
//! wins in round `t + 1` by arriving then, when the earlier seats have not, and the later ones had
//! not a round before:
//!
//! ```text
//! wins(k) = Σ over t of  (S(t) - S(t+1)) · S(t+1)^k · S(t)^(N-1-k)
//! ```
//!
//! `exact` sums this series in closed form, and `bounds` sums enough of its terms.
//! `quantile` finds where `S` falls below a level.

mod bounds;
mod course;
mod exact;
mod field;
mod polynomial;
mod quantile;
mod recurrence;

pub(crate) use self::course::Course;
