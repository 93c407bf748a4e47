//! The part of a chain that matters to a race, with whole weights over one denominator.

use crate::Result;
use crate::budget::check_total;
use crate::graph::{Graph, members};
use crate::integer::{BitTest, UBig, lcm};
use crate::rows::Rows;

/// The states that a player can get to, and from which the target can still be reached.
pub(super) struct Course {
    pub(super) rows: Vec<Row>,
    /// Every probability is a weight over this.
    pub(super) denominator: UBig,
    /// The different states that players start on.
    pub(super) starts: Vec<usize>,
    /// The players who can arrive, in the order of play. The others are never in anyone's way.
    pub(super) seats: Vec<Seat>,
}

pub(super) struct Seat {
    /// The player's place among all players.
    pub(super) number: usize,
    /// An index into the course's starts.
    pub(super) start: usize,
}

/// Where one turn leads from a state.
#[derive(Default)]
pub(super) struct Row {
    pub(super) onwards: Vec<(usize, UBig)>,
    pub(super) arrives: UBig,
    /// To the states from which the target cannot be reached.
    pub(super) gets_stuck: UBig,
}

impl Course {
    /// None of the `starts` is on the `target`.
    pub(super) fn new(rows: &Rows, target: &[bool], starts: &[usize]) -> Result<Self> {
        let steps = rows.iter().zip(target);
        let graph = Graph::new(steps.map(|(row, &ends)| row.columns().filter(move |_| !ends)));
        let is_start: Vec<bool> = (0..rows.len())
            .map(|state| starts.contains(&state))
            .collect();
        let hopeful = graph.reversed(rows.len()).closure(target);
        let mut kept = members(&graph.closure(&is_start));
        kept.retain(|&state| hopeful[state] && !target[state]);

        let mut denominator = UBig::ONE;
        for &state in &kept {
            denominator = lcm(&denominator, rows.row(state).total);
            check_total(graph.edges() as u64 * denominator.bit_len() as u64)?;
        }
        let whole_row = |&state: &usize| {
            let (mut row, scale) = (Row::default(), &denominator / rows.row(state).total);
            for (next, weight) in rows.row(state).entries() {
                match kept.binary_search(&next) {
                    Ok(next) => row.onwards.push((next, weight * &scale)),
                    Err(_) if target[next] => row.arrives += weight * &scale,
                    Err(_) => row.gets_stuck += weight * &scale,
                }
            }
            row
        };
        let rows = kept.iter().map(whole_row).collect();

        let place = |start: &usize| kept.binary_search(start).ok();
        let distinct: Vec<usize> = members(&is_start).iter().filter_map(place).collect();
        let seat = |(number, start)| {
            let start = distinct.binary_search(&place(start)?).ok()?;
            Some(Seat { number, start })
        };
        let seats = starts.iter().enumerate().filter_map(seat).collect();
        Ok(Self {
            rows,
            denominator,
            starts: distinct,
            seats,
        })
    }

    /// The states, in groups that can all reach one another, each in ascending order.
    pub(super) fn classes(&self) -> Vec<Vec<usize>> {
        let steps = self
            .rows
            .iter()
            .map(|row| row.onwards.iter().map(|&(next, _)| next));
        let components = Graph::new(steps).components();
        let mut classes: Vec<Vec<usize>> = (0..components.len())
            .map(|index| components.successors(index).collect())
            .collect();
        classes.iter_mut().for_each(|class| class.sort_unstable());
        classes
    }

    /// The weights before the first turn, with `whole` on the `start`.
    pub(super) fn weights(&self, start: usize, whole: &UBig) -> Vec<UBig> {
        let mut weights = vec![UBig::ZERO; self.rows.len()];
        weights[start] = whole.clone();
        weights
    }

    /// Plays one turn, which multiplies the total weight by the denominator. Returns the weights
    /// that arrive and that get stuck in it.
    pub(super) fn turn(&self, weights: &mut Vec<UBig>) -> [UBig; 2] {
        let before = std::mem::replace(weights, vec![UBig::ZERO; self.rows.len()]);
        let [mut arrived, mut stuck] = [UBig::ZERO; 2];
        for (row, weight) in self.rows.iter().zip(&before).filter(|(_, w)| !w.is_zero()) {
            arrived += weight * &row.arrives;
            stuck += weight * &row.gets_stuck;
            for (next, share) in &row.onwards {
                match share.is_one() {
                    true => weights[*next] += weight,
                    false => weights[*next] += weight * share,
                }
            }
        }
        [arrived, stuck]
    }

    /// One term of the series for each seat. The lists have an entry for each start: the probability
    /// of arriving in this round, and of not having arrived `before` and `after` it.
    pub(super) fn terms<T: Clone>(
        &self,
        [arrives, before, after]: [&[T]; 3],
        one: &T,
        times: impl Fn(&T, &T) -> T,
    ) -> Vec<T> {
        let (mut terms, mut earlier, mut later) = (Vec::new(), one.clone(), one.clone());
        for seat in &self.seats {
            terms.push(times(&arrives[seat.start], &earlier));
            earlier = times(&earlier, &after[seat.start]);
        }
        for (seat, term) in self.seats.iter().zip(&mut terms).rev() {
            *term = times(term, &later);
            later = times(&later, &before[seat.start]);
        }
        terms
    }

    /// The number of transitions, counting one for each state's way out.
    pub(super) fn steps(&self) -> u64 {
        self.rows
            .iter()
            .map(|row| row.onwards.len() as u64 + 1)
            .sum()
    }
}
