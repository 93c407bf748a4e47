//! How a model's questions are computed. Nothing here changes an answer.

use oddsmith_base::{Control, Simd};

#[derive(Debug, Clone)]
pub(crate) struct Context {
    pub(crate) control: Control,
    pub(crate) simd: Simd,
}

impl Context {
    /// For an inner solve, whose counts would be confused with those of the question.
    pub(crate) fn without_progress(&self) -> Self {
        Self {
            control: self.control.without_progress(),
            simd: self.simd,
        }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self {
            control: Control::new(),
            simd: Simd::detect(),
        }
    }
}
