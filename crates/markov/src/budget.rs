//! Keeps one question within the limits on work and memory.

use oddsmith_base::{Progress, Simd};
use oddsmith_exact::limits::{MAX_WORK, check_bits, check_work};

use crate::Result;
use crate::context::Context;

/// What one operation on big integers costs before it touches a word, mostly in allocation.
pub(crate) const OVERHEAD: u64 = 60;

/// The work between two reports to the control: well under a millisecond.
const POLL_INTERVAL: u64 = 1 << 16;

/// The work done and the digits held so far.
#[derive(Debug, Default, Clone)]
pub(crate) struct Budget {
    work: u64,
    bits: u64,
    context: Context,
    /// What is being counted, how many are done, and how many there are.
    progress: Option<(&'static str, usize, usize)>,
    next_poll: u64,
}

impl Budget {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            work: 0,
            bits: 0,
            context: context.clone(),
            progress: None,
            next_poll: 0,
        }
    }

    pub(crate) fn simd(&self) -> Simd {
        self.context.simd
    }

    /// Notes how far the question has come, for the next report.
    pub(crate) fn advance(&mut self, unit: &'static str, done: usize, total: usize) {
        self.progress = Some((unit, done, total));
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work < self.next_poll {
            return Ok(());
        }
        self.poll()
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        let control = &self.context.control;
        match self.progress {
            Some((unit, done, total)) => {
                control.report(Progress::new(unit, done as u64, total as u64))?
            }
            None => control.check()?,
        }
        self.next_poll = self.work.saturating_add(POLL_INTERVAL);
        self.afford(0)
    }

    pub(crate) fn spent(&self) -> u64 {
        self.work
    }

    /// Refuses now what could not be paid for later.
    pub(crate) fn afford(&self, work: u64) -> Result<()> {
        Ok(check_work(self.work.saturating_add(work))?)
    }

    /// Whether an eighth of a limit is used up, with `count` more numbers of `bits` bits.
    pub(crate) fn is_strained(&self, count: usize, bits: usize) -> bool {
        self.work > MAX_WORK / 8 || self.fit(8 * count, bits).is_err()
    }

    /// Records `count` more numbers of `bits` bits.
    pub(crate) fn hold(&mut self, count: usize, bits: usize) -> Result<()> {
        self.fit(count, bits)?;
        self.bits += count as u64 * bits as u64;
        Ok(())
    }

    pub(crate) fn held(&self) -> u64 {
        self.bits
    }

    /// Forgets what was recorded since [`held`](Self::held) returned `bits`.
    pub(crate) fn release_to(&mut self, bits: u64) {
        self.bits = bits;
    }

    /// Refuses now `count` numbers of `bits` bits that could not be held later.
    pub(crate) fn fit(&self, count: usize, bits: usize) -> Result<()> {
        Ok(check_bits(
            bits as u64,
            self.bits + count as u64 * bits as u64,
        )?)
    }
}

pub(crate) fn check_number(bits: u64) -> Result<()> {
    Ok(check_bits(bits, 0)?)
}

pub(crate) fn check_total(bits: u64) -> Result<()> {
    Ok(check_bits(0, bits)?)
}

pub(crate) fn digits(bits: u64) -> u64 {
    bits.saturating_mul(301) / 1000
}

pub(crate) fn words(bits: usize) -> u64 {
    bits as u64 / 64 + 1
}

/// The cost of multiplying two numbers of `bits` bits; Karatsuba takes over from the square.
pub(crate) fn product_work(bits: usize) -> u64 {
    let words = words(bits);
    OVERHEAD + (words * words).min(12 * words * words.isqrt())
}
