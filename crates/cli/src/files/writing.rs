//! The files that a command writes. Each is checked before the work begins. None may replace a file
//! that the same command uses for another purpose or, without `--force`, a file of another kind.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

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

static FORCED: AtomicBool = AtomicBool::new(false);

/// Applies `--force` to every later [`claim`].
pub(crate) fn set_forced(forced: bool) {
    FORCED.store(forced, Ordering::Relaxed);
}

/// Whether `--force` was given.
pub(crate) fn is_forced() -> bool {
    FORCED.load(Ordering::Relaxed)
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

/// Takes `path` for an output of some `kind`, such as `"a plot"`. An existing file is replaced only
/// if `is_of_kind` accepts its first bytes, or `--force` was given.
pub(crate) fn claim(
    path: &Path,
    kind: &'static str,
    is_of_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<Destination> {
    let destination = reserve(path)?;
    if is_forced() {
        return Ok(destination);
    }
    destination
        .only_over(kind, is_of_kind)
        .map_err(|error| match error {
            WriteError::OtherKind { .. } => {
                Error::input(format!("{error}, or pass --force to replace it"))
            }
            _ => error.into(),
        })
}

/// Takes `path` for an output, if it can be written and the command has no other use for it.
fn reserve(path: &Path) -> Result<Destination> {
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
    pub(crate) fn new(
        path: &Path,
        kind: &'static str,
        is_of_kind: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Standard);
        }
        claim(path, kind, is_of_kind).map(Self::File)
    }

    /// The output of `--plot`, which replaces nothing but an earlier plot.
    pub(crate) fn plot(path: Option<&Path>) -> Result<Option<Self>> {
        let is_plot = |head: &[u8]| head.starts_with(b"<svg");
        path.map(|path| Self::new(path, "a plot", is_plot))
            .transpose()
    }

    /// Replaces the file, or leaves it as it was.
    pub(crate) fn write(&self, contents: impl AsRef<[u8]>) -> Result {
        match self {
            Self::Standard => output::stream(|out| out.write_all(contents.as_ref())),
            Self::File(file) => Ok(file.write(contents)?),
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
