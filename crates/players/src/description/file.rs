//! Reading an evaluator from a file whose content, not its name, tells a network from hand-made weights.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use oddsmith_base::text::DecodeError;
use oddsmith_eval::{Weights, WeightsFileError};
use oddsmith_ntuple::{Network, ReadError};

use super::error::DescriptionError;
use super::evaluator::EvaluatorChoice;

/// A stream cannot be read twice, so a network from one is held in memory, up to this size.
const MAX_STREAM_BYTES: u64 = 2 << 30;

impl EvaluatorChoice {
    /// The evaluator in a file of [hand-made weights](Weights::read) or of a [network](Network::read).
    /// A player's name has the file's name and a checksum.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or holds none of them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DescriptionError> {
        Self::open_with_stages(path, &[])
    }

    /// Like [`open`](Self::open), for a file that may [need the starts](Network::read_with_stages) of
    /// its stages.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_with_stages(
        path: impl AsRef<Path>,
        starts: &[u32],
    ) -> Result<Self, DescriptionError> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = File::open(path).map_err(ReadError::Io)?;
        if path.is_file() {
            from_file(&name, file, starts)
        } else {
            Self::read_with_stages(&name, file, starts)
        }
    }

    /// Like [`open_with_stages`](Self::open_with_stages), from a stream of up to 2 GiB that goes by
    /// `name`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or if the stream is longer.
    pub fn read_with_stages(
        name: &str,
        stream: impl Read,
        starts: &[u32],
    ) -> Result<Self, DescriptionError> {
        let (mut stream, mut bytes) = (stream.take(MAX_STREAM_BYTES), Vec::new());
        // Only the start of a network is worth reading on, so that an endless stream is refused soon.
        let mut head = (&mut stream).take(Weights::MAX_FILE_BYTES + 1);
        head.read_to_end(&mut bytes).map_err(ReadError::Io)?;
        match from_file(name, Cursor::new(&bytes), starts) {
            Err(DescriptionError::Network(ReadError::Truncated)) => {}
            settled => return settled,
        }
        stream.read_to_end(&mut bytes).map_err(ReadError::Io)?;
        if stream.limit() == 0 {
            let cause = io::Error::other("a pipe may hold up to 2048 MiB; name a file");
            return Err(ReadError::Io(cause).into());
        }
        from_file(name, Cursor::new(&bytes), starts)
    }
}

fn from_file(
    name: &str,
    mut file: impl Read + Seek,
    starts: &[u32],
) -> Result<EvaluatorChoice, DescriptionError> {
    let network = Network::read_with_stages(&mut file, starts);
    file.rewind().map_err(ReadError::Io)?;
    if let Err(ReadError::Foreign) = network {
        return match Weights::read(file) {
            Err(WeightsFileError::TooLarge | WeightsFileError::Text(DecodeError::Binary)) => {
                Err(ReadError::Foreign.into())
            }
            weights => Ok(EvaluatorChoice::from_weights(name, weights?)),
        };
    }
    let network = network?;
    let checksum = checksum(file).map_err(ReadError::Io)?;
    Ok(EvaluatorChoice::from_network(
        &format!("{name}#{checksum:08x}"),
        network,
    ))
}

fn checksum(mut file: impl Read + Seek) -> io::Result<u32> {
    file.rewind()?;
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(hasher.finalize())
}
