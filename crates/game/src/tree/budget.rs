//! Keeping one search within its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use oddsmith_base::{Control, Progress};
use web_time::Instant;

use crate::limits::Limits;

/// The work between two readings of the clock: a few microseconds with a fast evaluator.
const POLL_INTERVAL: u64 = 1024;

/// What one search has spent, on all of its threads. [`deepen`](super::deepen) lends one to each
/// pass. The default budget has no limits.
#[derive(Debug, Default)]
pub struct Budget<'a> {
    node_limit: Option<u64>,
    /// The start and the time allowed. Without a limit on time, the clock is never read.
    timing: Option<(Instant, Duration)>,
    control: Option<&'a Control>,
    /// Until this is set, meters only count.
    is_enforced: bool,
    nodes: AtomicU64,
    is_exhausted: AtomicBool,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub(crate) fn new<S>(limits: &'a Limits<S>) -> Self {
        Self {
            node_limit: limits.nodes,
            timing: limits.time.map(|time| (Instant::now(), time)),
            control: limits.control.as_ref(),
            ..Self::default()
        }
    }

    /// Makes the meters that are created from now on stop at the limits.
    pub(crate) fn enforce(&mut self) {
        self.is_enforced =
            self.node_limit.is_some() || self.timing.is_some() || self.control.is_some();
    }

    /// A meter for one thread, which tells its search when to stop.
    #[inline]
    pub fn meter(&self) -> Meter<'_> {
        let mut meter = Meter {
            budget: self,
            nodes: 0,
            work: 0,
            interval: u64::MAX,
            stopped: false,
        };
        if self.is_enforced {
            meter.poll();
        }
        meter
    }

    /// The number of evaluations so far. Those of a meter are all included once it is dropped.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether a meter has stopped its search, which makes the values of the current pass invalid.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted.load(Relaxed)
    }

    pub(crate) fn report(&self, progress: Progress<'_>) {
        if let Some(control) = self.control {
            // A cancellation stays set, and the next check of the limits finds it.
            let _ = control.report(progress);
        }
    }

    /// Whether another depth is worth starting: it takes longer than all before it together.
    pub(super) fn allows_deepening(&self) -> bool {
        !self.has_used(2)
    }

    /// Whether a limit is reached, with the time so far multiplied by `time_factor`.
    fn has_used(&self, time_factor: u32) -> bool {
        self.node_limit.is_some_and(|limit| self.nodes() >= limit)
            || self.control.is_some_and(Control::is_cancelled)
            || (self.timing).is_some_and(|(start, limit)| start.elapsed() * time_factor >= limit)
    }
}

/// One thread's view of a [`Budget`], cheap enough to consult at every node.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    /// Evaluations that the budget has not been told of.
    nodes: u64,
    /// Steps since the last poll. They count too, since a tree of lost lines evaluates nothing.
    work: u64,
    interval: u64,
    stopped: bool,
}

impl Meter<'_> {
    /// Records some calls of the evaluator.
    #[inline(always)]
    pub fn count(&mut self, evaluations: u64) {
        self.nodes += evaluations;
    }

    /// Whether the search has to unwind. Once true, it stays so.
    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        self.must_stop_after(1)
    }

    /// The same, after `work` steps that evaluated nothing.
    #[inline(always)]
    pub fn must_stop_after(&mut self, work: u32) -> bool {
        self.work += u64::from(work);
        self.nodes + self.work > self.interval && self.poll()
    }

    /// Checks the limits now, and returns whether the search has to stop.
    #[cold]
    pub(crate) fn poll(&mut self) -> bool {
        if !self.stopped {
            let spent = self.budget.nodes.fetch_add(self.nodes, Relaxed) + self.nodes;
            (self.nodes, self.work) = (0, 0);
            self.stopped = self.budget.has_used(1);
            let left = self
                .budget
                .node_limit
                .map_or(u64::MAX, |limit| limit.saturating_sub(spent));
            self.interval = if self.stopped {
                0
            } else {
                left.min(POLL_INTERVAL)
            };
            if self.stopped {
                self.budget.is_exhausted.store(true, Relaxed);
            }
        }
        self.stopped
    }
}

impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        self.budget.nodes.fetch_add(self.nodes, Relaxed);
    }
}
