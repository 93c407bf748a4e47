//! A trainer of either kind to and from a file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_base::{Destination, WriteError};

use super::{Format, ReadError, Verified, envelope};
use crate::Trainer;
use crate::neural::NeuralTrainer;
use crate::plain::PlainTrainer;
use crate::train::{Curve, Kind};

pub(crate) const INVALID_STATE: ReadError = ReadError::Corrupt("its training state is invalid");

impl Trainer {
    /// Resumes the run whose checkpoint is at `path`, with the settings that it was saved with.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or holds only weights.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let mut file = Verified::new(File::open(path)?)?;
        let body = &mut file.body;
        match file.format {
            Format::PlainCheckpoint => {
                let (trainer, curve) = PlainTrainer::read(body)?;
                Ok(Self::from_parts(
                    Kind::Plain(trainer),
                    curve,
                    Origin::read(body)?,
                ))
            }
            Format::NeuralCheckpoint => Self::read_neural(body),
            Format::Plain | Format::Neural | Format::Tdl => Err(ReadError::NotACheckpoint),
        }
    }

    pub(super) fn read_neural(body: &mut impl Read) -> Result<Self, ReadError> {
        let (curve, trainer) = (Curve::read(body, true)?, NeuralTrainer::read(body)?);
        Ok(Self::from_parts(
            Kind::Neural(trainer.into()),
            curve,
            Origin::read(body)?,
        ))
    }

    /// Whether `head` is the beginning of a checkpoint.
    pub fn recognises_checkpoint(head: &[u8]) -> bool {
        matches!(
            Format::of_own(head),
            Some(Format::PlainCheckpoint | Format::NeuralCheckpoint)
        )
    }

    /// Saves the whole state of the run at `path`, where it atomically replaces an earlier
    /// checkpoint. [`Network::open`](crate::Network::open) can read the weights in it.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or `path` holds something other than a checkpoint.
    pub fn save_checkpoint(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        Destination::new(path)?
            .only_over("a checkpoint", Self::recognises_checkpoint)?
            .write_with(|file| self.write_checkpoint(file))
    }

    /// Writes what [`save_checkpoint`](Self::save_checkpoint) puts in its file.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_checkpoint(&self, mut output: impl Write) -> io::Result<()> {
        match &self.kind {
            Kind::Plain(trainer) => envelope::write(&mut output, &envelope::PLAIN, |body| {
                trainer.write(body, &self.curve)?;
                self.origin.write(body)
            }),
            Kind::Neural(trainer) => {
                envelope::write(&mut output, &envelope::NEURAL_CHECKPOINT, |body| {
                    self.curve.write(body, true)?;
                    trainer.write(body)?;
                    self.origin.write(body)
                })
            }
        }
    }
}

/// The weights that a run began with. This is the last field of a checkpoint, and may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Unknown,
    Scratch,
    Network { checksum: u32 },
}

impl Origin {
    fn write(self, output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Unknown => Ok(()),
            Self::Scratch => output.write_u8(0),
            Self::Network { checksum } => {
                output.write_u8(1)?;
                output.write_u32::<LE>(checksum)
            }
        }
    }

    fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        match input.read_u8() {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(Self::Unknown),
            Err(error) => Err(error.into()),
            Ok(0) => Ok(Self::Scratch),
            Ok(1) => Ok(Self::Network {
                checksum: input.read_u32::<LE>()?,
            }),
            Ok(_) => Err(INVALID_STATE),
        }
    }
}
