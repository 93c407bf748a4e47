//! Pruning at chance nodes: the arithmetic of Ballard's Star1 and Star2.
//!
//! If all values lie in a range, the events not yet searched can move the mean only so far.
//!
//! ```text
//!   Values are from 0 to 1, and Max is sure of 0.7 elsewhere. Three events are equally likely.
//!
//!   event   value    the mean is at most
//!     1      0.6     (0.6 +  1  + 1) / 3 = 0.87     so event 2 matters only above 0.5
//!     2     ≤ 0.2    (0.6 + 0.2 + 1) / 3 = 0.6      so event 3 is never searched
//! ```
//!
//! That is Star1. Star2 first sweeps over the events with a *probe*, which searches a single action
//! after each, and so gives a cheap bound on all of them.

use super::{
    guide::mean,
    window::{Known, Window},
};

/// The outcomes of one chance node, each a `T`, and what is known of their values.
pub(super) struct Branches<T> {
    branches: Vec<Branch<T>>,
    total: f64,
    /// Where the mean has to be exact.
    window: Window,
}

struct Branch<T> {
    outcome: T,
    weight: f64,
    known: Known,
    /// The weighted bounds of all later branches.
    later: Sums,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    least: f64,
    most: f64,
}

impl Sums {
    fn add(&mut self, weight: f64, known: Known) {
        self.least += weight * f64::from(known.at_least);
        self.most += weight * f64::from(known.at_most);
    }
}

impl<T> Branches<T> {
    /// `outcomes` with their weights, which add up to `total`, and with values in `range`.
    pub(super) fn new(
        outcomes: impl Iterator<Item = (f64, T)>,
        total: f64,
        range: Window,
        window: Window,
    ) -> Self {
        let branch = |(weight, outcome)| Branch {
            outcome,
            weight,
            known: Known::within(range),
            later: Sums::default(),
        };
        Self {
            branches: outcomes.map(branch).collect(),
            total,
            window,
        }
    }

    /// Lets `tighten` improve what is known of each outcome in turn, given the window in which its
    /// value matters. Returns a bound on the mean as soon as that is outside the node's window.
    pub(super) fn sweep(
        &mut self,
        mut tighten: impl FnMut(&mut T, &mut Known, Window),
    ) -> Option<f32> {
        let mut later = Sums::default();
        for branch in self.branches.iter_mut().rev() {
            branch.later = later;
            later.add(branch.weight, branch.known);
        }
        let mut earlier = Sums::default();
        for index in 0..self.branches.len() {
            let branch = &mut self.branches[index];
            // The value that would put the mean at `end`, if the other outcomes add up to `others`.
            let reaching = |end: f32, others: f64| {
                ((f64::from(end) * self.total - others) / branch.weight) as f32
            };
            let alpha = reaching(self.window.alpha, earlier.most + branch.later.most).next_down();
            let beta = reaching(self.window.beta, earlier.least + branch.later.least).next_up();
            let open = Window {
                alpha: alpha.max(branch.known.at_least),
                beta: beta.min(branch.known.at_most),
            };
            if open.alpha < open.beta {
                tighten(&mut branch.outcome, &mut branch.known, open);
            }
            earlier.add(branch.weight, branch.known);
            // These sums round in another order than the mean does, so they only suggest a cut.
            if (branch.known.at_most <= alpha || branch.known.at_least >= beta)
                && let Some(bound) = self.bounds().answer(self.window)
            {
                return Some(bound);
            }
        }
        None
    }

    /// Star1: the mean or a bound on it, where `search` values an outcome in a window.
    pub(super) fn finish(mut self, mut search: impl FnMut(&mut T, Window) -> f32) -> f32 {
        let cut = self.sweep(|outcome, known, open| known.learn(search(outcome, open), open));
        cut.unwrap_or_else(|| {
            // A bound is left only where rounding spoilt a cut.
            for Branch { outcome, known, .. } in &mut self.branches {
                let (alpha, beta) = (known.at_least, known.at_most);
                if alpha < beta {
                    known.at_least = search(outcome, Window { alpha, beta });
                }
            }
            self.bounds().at_least
        })
    }

    /// What is known of the mean.
    fn bounds(&self) -> Known {
        let branches = || self.branches.iter();
        Known {
            at_least: mean(branches().map(|b| (b.weight, b.known.at_least)), self.total),
            at_most: mean(branches().map(|b| (b.weight, b.known.at_most)), self.total),
        }
    }
}
