//! How a question is computed. Nothing here changes its answer.

use std::num::NonZeroUsize;

use oddsmith::base::{Control, Simd};

/// The resources that a question may use, and the means to watch or cancel it.
#[derive(Clone, Debug)]
pub struct Context {
    control: Control,
    has_control: bool,
    threads: NonZeroUsize,
    simd: Simd,
}

impl Context {
    /// All cores, the best vector instructions of this CPU, and no progress reports.
    pub fn new() -> Self {
        Self {
            control: Control::new(),
            has_control: false,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            simd: Simd::detect(),
        }
    }

    /// Reports progress to `control`, and stops when it is cancelled.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self {
            control,
            has_control: true,
            ..self
        }
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Uses these vector instructions.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The control that watches the work.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Whether [`with_control`](Self::with_control) was called. A search that can be cancelled completes
    /// every depth in turn, which costs time.
    pub(crate) fn has_control(&self) -> bool {
        self.has_control
    }

    /// The largest number of threads to use.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// The vector instructions to use.
    pub fn simd(&self) -> Simd {
        self.simd
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}
