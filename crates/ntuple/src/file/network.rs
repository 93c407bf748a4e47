//! A network of either kind to and from a file.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use oddsmith_base::{Destination, WriteError};

use super::{Format, ReadError, Verified, envelope};
use crate::network::either;
use crate::plain::{Description, PlainNetwork, tdl};
use crate::{Network, NeuralNetwork, Trainer};

impl Network {
    /// [Reads](Self::read) the file at `path`.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or if the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read(File::open(path)?)
    }

    /// Reads a network of either kind from a weight file or a checkpoint, or imports a weight file
    /// of TDL2048+. The content decides which it is.
    ///
    /// # Errors
    ///
    /// If the file is of another kind, truncated or corrupt, which is found before any table is
    /// allocated; or if the network does not fit in memory.
    pub fn read(input: impl Read + Seek) -> Result<Self, ReadError> {
        Self::read_with_stages(input, &[])
    }

    /// Like [`read`](Self::read), with the starts of the [stages](crate::Shape::with_stages) of a
    /// TDL2048+ file, which does not store them. Other files ignore `starts`.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or if the number of starts is wrong.
    pub fn read_with_stages(input: impl Read + Seek, starts: &[u32]) -> Result<Self, ReadError> {
        let mut file = Verified::new(input)?;
        let body = &mut file.body;
        let network: Self = match file.format {
            Format::Plain | Format::PlainCheckpoint => {
                let description = Description::read(body)?;
                PlainNetwork::read(body, description)?.into()
            }
            Format::Neural => NeuralNetwork::read(body)?.into(),
            Format::NeuralCheckpoint => Trainer::read_neural(body)?.into_network(),
            Format::Tdl => tdl::read(body, starts)?.into(),
        };
        if let Format::Plain | Format::Neural = file.format {
            either!(network, |inner| inner
                .fingerprint
                .get_or_init(|| file.fingerprint));
        }
        Ok(network)
    }

    /// Whether `head` is the beginning of a file that [`write`](Self::write) makes. A checkpoint is
    /// not one, nor is a file of TDL2048+.
    pub fn recognises(head: &[u8]) -> bool {
        matches!(Format::of_own(head), Some(Format::Plain | Format::Neural))
    }

    /// [Writes](Self::write) the file at `path`. An earlier network there is replaced atomically,
    /// and keeps its permissions and any symbolic link to it.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or `path` holds something other than a network. To replace any
    /// file, pass [`write`](Self::write) to [`Destination::write_with`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        let destination = Destination::new(path)?.only_over("a network", Self::recognises)?;
        destination.write_with(|file| self.write(file))
    }

    /// Writes a weight file, from which [`read`](Self::read) restores exactly these weights.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        either!(self, |network| network.write(output))
    }

    /// A hash of everything that decides a value, to tell networks apart. It is the same on every
    /// platform and after saving and loading. It is not a cryptographic hash.
    ///
    /// It costs nothing for a bundled network, or one from a weight file, whose header has the
    /// checksums. For any other, the first call makes one pass over the weights.
    pub fn fingerprint(&self) -> u64 {
        *either!(self, |network| &network.fingerprint).get_or_init(|| {
            let mut header = [0; envelope::HEADER_BYTES];
            // This write fails as soon as the header is complete, and only the header is needed.
            let _ = self.write(&mut header[..]);
            envelope::fingerprint(&header)
        })
    }
}
