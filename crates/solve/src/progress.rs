//! What a solve reports while it runs.

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1. The first half finds the boards, and the second values them.
    pub fraction: f64,
    /// The number of afterstates found so far.
    pub afterstates: u64,
}
