//! `oddsmith completions`

use std::collections::BTreeMap;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::context::Context;
use crate::error::Result;
use crate::{Cli, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "oddsmith", &mut script);
    let script = String::from_utf8_lossy(&script);
    if context.json {
        output::json(&BTreeMap::from([("script", script)]))
    } else {
        output::line(script.trim_end())
    }
}
