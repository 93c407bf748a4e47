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
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let prefix = unit
        .strip_suffix("ib")
        .or(unit.strip_suffix('b'))
        .unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&known| known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * (1u64 << (10 * power)) as f64) as u64)
        }
        _ => Err("expected a size above 0, such as 500M, 1.5G or 4GiB"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_every_usual_spelling() {
        for text in ["1.5G", "1536m", " 1.5 GiB ", "1.5gb", "1610612736"] {
            assert_eq!(parse_bytes(text), Ok(3 << 29));
        }
        for text in ["", "G", "0", "-1G", "4X", "nan", "1e9"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
