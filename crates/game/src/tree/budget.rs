//! Keeping one decision within its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use oddsmith_base::Cancel;
use web_time::Instant;

use crate::limits::Limits;

/// The work between two looks at the clock: a few microseconds with a fast evaluator.
const POLL_INTERVAL: u64 = 1024;

/// What one decision has spent, on all of its threads.
#[derive(Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    /// Only with a limit on time.
    started: Option<Instant>,
    nodes: AtomicU64,
    exhausted: AtomicBool,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn new(limits: &'a Limits) -> Self {
        let started = limits.time.map(|_| Instant::now());
        Self {
            limits,
            started,
            nodes: AtomicU64::new(0),
            exhausted: AtomicBool::new(false),
        }
    }

    /// A meter for one thread, which stops its search at the limits.
    #[inline]
    pub fn meter(&self) -> Meter<'_> {
        let mut meter = self.counter();
        if self.limits.can_interrupt() {
            meter.poll();
        }
        meter
    }

    /// A meter that only counts, for work that has to finish.
    #[inline]
    pub fn counter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            nodes: 0,
            work: 0,
            interval: u64::MAX,
            stopped: false,
        }
    }

    /// The evaluations of every meter that has been dropped.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether a meter has stopped its search, which makes that search's values worthless.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.exhausted.load(Relaxed)
    }

    /// Whether another depth is worth starting: it takes longer than all before it together.
    pub fn allows_deepening(&self) -> bool {
        !self.has_used(2)
    }

    /// Whether a limit is reached, with the time so far multiplied by `time_factor`.
    fn has_used(&self, time_factor: u32) -> bool {
        let timed = self.started.zip(self.limits.time);
        self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self
                .limits
                .cancel
                .as_ref()
                .is_some_and(Cancel::is_cancelled)
            || timed.is_some_and(|(started, limit)| started.elapsed() * time_factor >= limit)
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

    #[cold]
    fn poll(&mut self) -> bool {
        if !self.stopped {
            let spent = self.budget.nodes.fetch_add(self.nodes, Relaxed) + self.nodes;
            (self.nodes, self.work) = (0, 0);
            self.stopped = self.budget.has_used(1);
            let left = self
                .budget
                .limits
                .nodes
                .map_or(u64::MAX, |limit| limit.saturating_sub(spent));
            self.interval = if self.stopped {
                0
            } else {
                left.min(POLL_INTERVAL)
            };
            if self.stopped {
                self.budget.exhausted.store(true, Relaxed);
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
