//! `--memory`, and the solver that keeps within it.

use std::ops::ControlFlow;

use oddsmith::solve::Solver;

use crate::context::Context;
use crate::progress::Progress;

/// The steps of a progress bar.
pub(crate) const STEPS: u64 = 1000;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct MemoryArg {
    /// The most memory to use, such as 500M or 4G
    #[arg(long, value_name = "BYTES", default_value = "4G", value_parser = parse_bytes)]
    memory: u64,
}

impl MemoryArg {
    pub(crate) fn solver<'a>(self, context: &Context, progress: &'a Progress) -> Solver<'a> {
        let solver = Solver::new()
            .with_memory(self.memory)
            .with_simd(context.simd);
        solver.with_progress(|reached| {
            progress.set((reached.fraction * STEPS as f64) as u64);
            ControlFlow::Continue(())
        })
    }
}

/// Units are powers of 1024, however they are spelt.
fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text.trim());
    (bytes.ok().filter(|&bytes| bytes > 0))
        .ok_or("expected a size above 0, such as 500M, 1.5G or 4GiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_every_usual_spelling() {
        for text in ["1.5G", "1536m", " 1.5 GiB ", "1.5gb", "1610612736"] {
            assert_eq!(parse_bytes(text), Ok(3 << 29));
        }
        for text in ["", "G", "0", "-1G", "4X", "nan"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
