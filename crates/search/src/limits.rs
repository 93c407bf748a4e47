//! How far a search may go.

use std::{fmt, sync::Arc, time::Duration};

use oddsmith_engine::Board;

use crate::{Cancel, Depth};

/// The limits of one decision; the first that is reached ends it.
///
/// With a limit on nodes or time, or a [`Cancel`], a search goes one move deeper at a time and
/// answers from the last depth that it completed. It always completes depth 1.
///
/// ```
/// use std::time::Duration;
/// use oddsmith_search::{Depth, Limits};
///
/// let quick = Limits::depth(Depth::new(6)?).with_time(Duration::from_millis(1));
/// # Ok::<(), oddsmith_search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    depth: DepthRule,
    /// The limits on nodes and time, and the signal. Its depth is not used.
    pub(crate) budget: oddsmith_game::Limits,
}

#[derive(Clone)]
enum DepthRule {
    Fixed(Depth),
    Adaptive(Arc<dyn Fn(&Board) -> Depth + Send + Sync>),
}

impl Limits {
    /// Searches to `depth`.
    pub const fn depth(depth: Depth) -> Self {
        Self {
            depth: DepthRule::Fixed(depth),
            budget: oddsmith_game::Limits::depth(Depth::MAX.0),
        }
    }

    /// Searches each board to the depth that `rule` gives it, such as [`Depth::by_distinct_tiles`].
    pub fn adaptive(rule: impl Fn(&Board) -> Depth + Send + Sync + 'static) -> Self {
        Self {
            depth: DepthRule::Adaptive(Arc::new(rule)),
            ..Self::depth(Depth::MAX)
        }
    }

    /// Searches as deep as `nodes` evaluations allow.
    pub fn nodes(nodes: u64) -> Self {
        Self::depth(Depth::MAX).with_nodes(nodes)
    }

    /// Searches as deep as `time` allows.
    pub fn time(time: Duration) -> Self {
        Self::depth(Depth::MAX).with_time(time)
    }

    /// Also stops after `nodes` evaluations, give or take the batch in hand.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self {
            budget: self.budget.with_nodes(nodes),
            ..self
        }
    }

    /// Also stops after `time`, or earlier when the next depth has no chance to finish.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            budget: self.budget.with_time(time),
            ..self
        }
    }

    /// Also stops when `cancel` is raised.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self {
            budget: self.budget.with_cancel(cancel),
            ..self
        }
    }

    /// The depth that a search of `board` aims for.
    pub fn depth_for(&self, board: &Board) -> Depth {
        match &self.depth {
            DepthRule::Fixed(depth) => *depth,
            DepthRule::Adaptive(rule) => rule(board),
        }
    }

    /// The depth, unless a rule picks it for each board.
    pub(crate) fn fixed_depth(&self) -> Option<Depth> {
        match self.depth {
            DepthRule::Fixed(depth) => Some(depth),
            DepthRule::Adaptive(_) => None,
        }
    }

    pub(crate) fn can_interrupt(&self) -> bool {
        self.budget.can_interrupt()
    }
}

impl From<Depth> for Limits {
    fn from(depth: Depth) -> Self {
        Self::depth(depth)
    }
}

impl From<Duration> for Limits {
    fn from(time: Duration) -> Self {
        Self::time(time)
    }
}

impl fmt::Debug for DepthRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(depth) => depth.fmt(f),
            Self::Adaptive(_) => f.write_str("Adaptive"),
        }
    }
}
