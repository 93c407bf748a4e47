//! The settings that every command shares.

use std::num::NonZeroUsize;

use oddsmith::base::Simd;

use crate::error::{Error, Result};
use crate::files;

const MAX_THREADS: usize = 1024;

/// Flags that are accepted anywhere on the line.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "General")]
pub(crate) struct GlobalArgs {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Let an output replace an existing file of a different kind
    #[arg(long, global = true)]
    force: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    pub(crate) json: bool,
    /// Also the size of rayon's global pool.
    pub(crate) threads: NonZeroUsize,
    /// The best level of this CPU, capped by `ODDSMITH_SIMD`.
    pub(crate) simd: Simd,
}

impl Context {
    pub(crate) fn new(args: GlobalArgs) -> Result<Self> {
        let threads = args
            .threads
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.get())
            .build_global()
            .map_err(|error| Error::failure(format!("cannot start {threads} threads: {error}")))?;
        files::set_forced(args.force);
        let simd = simd()?;
        Ok(Self {
            json: args.json,
            threads,
            simd,
        })
    }
}

/// What `ask` needs to answer a question for this command.
impl From<&Context> for oddsmith_ask::Context {
    fn from(context: &Context) -> Self {
        Self::new()
            .with_threads(context.threads)
            .with_simd(context.simd)
    }
}

fn simd() -> Result<Simd> {
    const VARIABLE: &str = "ODDSMITH_SIMD";
    let Some(cap) = std::env::var_os(VARIABLE).filter(|cap| !cap.is_empty()) else {
        return Ok(Simd::detect());
    };
    let cap = cap.to_string_lossy().parse();
    Ok(Simd::detect().capped(cap.map_err(|error| Error::input(error).at(VARIABLE))?))
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS)
        .ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}
