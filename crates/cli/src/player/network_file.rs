//! Files of n-tuple networks.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use oddsmith::ntuple::{Network, ReadError};

use crate::error::{Error, Result};
use crate::files::{self, MIB};

/// Enough for any file of hand-made weights.
const MAX_OTHER: u64 = MIB;
/// A pipe cannot be read twice, so a network from one is held in memory, up to this size.
const MAX_PIPED: u64 = 2048 * MIB;

pub(crate) enum Contents {
    /// With a checksum of its file.
    Network(Network, u32),
    /// A small file of another kind.
    Other(Vec<u8>),
}

/// Reads a file that may hold a network. `stage_starts` is for those of TDL2048+ that need it.
pub(crate) fn read(path: &Path, stage_starts: &[u32]) -> Result<Contents> {
    files::protect(path)?;
    let contents = if files::is_stdin(path) {
        read_pipe(io::stdin(), stage_starts)
    } else {
        match File::open(path) {
            Ok(file) if path.is_file() => read_file(file, stage_starts),
            Ok(pipe) => read_pipe(pipe, stage_starts),
            Err(error) => Err(ReadError::Io(error)),
        }
    };
    contents.map_err(|error| refusal(error, path))
}

fn read_file(mut file: impl Read + Seek, stage_starts: &[u32]) -> Result<Contents, ReadError> {
    let network = Network::read_with_stages(&mut file, stage_starts);
    file.rewind()?;
    match network {
        Ok(network) => Ok(Contents::Network(network, checksum(file)?)),
        Err(ReadError::Foreign) => {
            let mut bytes = Vec::new();
            let small = file.take(MAX_OTHER + 1).read_to_end(&mut bytes)? as u64 <= MAX_OTHER;
            small
                .then_some(Contents::Other(bytes))
                .ok_or(ReadError::Foreign)
        }
        Err(error) => Err(error),
    }
}

fn read_pipe(pipe: impl Read, stage_starts: &[u32]) -> Result<Contents, ReadError> {
    let (mut pipe, mut bytes) = (pipe.take(MAX_PIPED), Vec::new());
    (&mut pipe).take(MAX_OTHER + 1).read_to_end(&mut bytes)?;
    match read_file(Cursor::new(&bytes), stage_starts) {
        Err(ReadError::Truncated) => pipe.read_to_end(&mut bytes)?,
        settled => return settled,
    };
    if pipe.limit() == 0 {
        let cause = format!("a pipe may hold up to {} MiB; name a file", MAX_PIPED / MIB);
        return Err(io::Error::other(cause).into());
    }
    read_file(Cursor::new(&bytes), stage_starts)
}

fn checksum(mut file: impl Read) -> io::Result<u32> {
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(hasher.finalize())
}

pub(crate) fn refusal(error: ReadError, path: &Path) -> Error {
    let advice = match error {
        ReadError::StageStarts(_) => {
            "; convert them with `oddsmith train --from FILE --stages STARTS --games 0 --out NEW`"
        }
        _ => "",
    };
    Error::input(format!("{error}{advice}")).at(files::name(path))
}
