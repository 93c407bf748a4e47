//! The files that a command writes. Each is checked before the work begins, and none may replace
//! a file that the same command reads or writes for another purpose.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use oddsmith::base::{Destination, WriteError};

use crate::error::{Error, Result};
use crate::output;
use crate::sync::lock;

/// Kept for the whole process, so that no command can forget to compare two of its files.
static IN_USE: Mutex<InUse> = Mutex::new(InUse {
    inputs: Vec::new(),
    outputs: Vec::new(),
});

struct InUse {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

/// Protects an input from every output, whether that is claimed before or after.
pub(crate) fn protect(path: &Path) -> Result {
    // The shell may have opened a file as standard input.
    let path = if path == "-" {
        Path::new("/dev/stdin")
    } else {
        path
    };
    let mut in_use = lock(&IN_USE);
    for output in &in_use.outputs {
        Destination::new(output)?.sparing([path])?;
    }
    in_use.inputs.push(path.into());
    Ok(())
}

/// Takes `path` for an output, if it can be written and the command has no other use for it.
pub(crate) fn claim(path: &Path) -> Result<Destination> {
    let mut in_use = lock(&IN_USE);
    let destination = Destination::new(path)?.sparing(&in_use.inputs)?;
    let destination = (destination.sparing(&in_use.outputs))
        .map_err(|_| Error::input("named for two outputs").at(path.display()))?;
    in_use.outputs.push(path.into());
    Ok(destination)
}

/// Where a text goes: a [claimed](claim) file, or standard output for `-`.
#[derive(Debug)]
pub(crate) enum Output {
    Standard,
    File(Destination),
}

impl Output {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Standard);
        }
        claim(path).map(Self::File)
    }

    /// The output of `--plot`, which replaces nothing but an earlier plot.
    pub(crate) fn plot(path: Option<&Path>) -> Result<Option<Self>> {
        let is_plot = |head: &[u8]| head.starts_with(b"<svg");
        Ok(match path.map(Self::new).transpose()? {
            Some(Self::File(file)) => Some(Self::File(file.only_over("a plot", is_plot)?)),
            other => other,
        })
    }

    /// Replaces the file, or leaves it as it was.
    pub(crate) fn write(&self, contents: impl AsRef<[u8]>) -> Result {
        match self {
            Self::Standard => output::stream(|out| out.write_all(contents.as_ref())),
            Self::File(file) => Ok(file.write(contents)?),
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::AlsoUsed { .. } | WriteError::OtherKind { .. } => Self::input(error),
            _ => Self::failure(error),
        }
    }
}

/// Makes a write past the file-size limit an error that can be cleaned up after, not a fatal signal.
pub(crate) fn survive_size_limit() {
    // Without the handler the files still stay whole, so a failure to set it does no harm.
    #[cfg(unix)]
    {
        use std::sync::{Arc, atomic::AtomicBool};
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default());
    }
}
