//! How far a search may go.

use std::time::Duration;

use oddsmith_base::Cancel;

/// The limits of one search; the first that is reached ends it.
///
/// A search goes one action deeper at a time, and answers from the last depth that it completed. It
/// always completes depth 1.
///
/// ```
/// use std::time::Duration;
/// use oddsmith_game::Limits;
///
/// let quick = Limits::depth(12).with_time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) depth: u8,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// Looks `depth` actions ahead, and at least one. The actions of both players count. A chance
    /// event counts only if another follows it at once.
    #[doc(alias = "ply")]
    pub const fn depth(depth: u8) -> Self {
        Self {
            depth,
            nodes: None,
            time: None,
            cancel: None,
        }
    }

    /// Searches as deep as `nodes` evaluations allow.
    pub fn nodes(nodes: u64) -> Self {
        Self::depth(u8::MAX).with_nodes(nodes)
    }

    /// Searches as deep as `time` allows.
    pub fn time(time: Duration) -> Self {
        Self::depth(u8::MAX).with_time(time)
    }

    /// Changes the depth, and keeps the other limits.
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Also stops after `nodes` evaluations, give or take the few in hand.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Also stops after `time`, or earlier when the next depth has no chance to finish.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Also stops when `cancel` is raised.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Whether anything but the depth can end a search.
    pub fn can_interrupt(&self) -> bool {
        self.nodes.is_some() || self.time.is_some() || self.cancel.is_some()
    }

    /// The limit on time, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }
}
