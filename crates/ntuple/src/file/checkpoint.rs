//! The whole state of training in a file.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_base::Destination;
use oddsmith_engine::{Bitboard, FourChance};

use super::description::{Description, Kind};
use super::fields::list;
use super::format::{Format, buffered};
use super::{ReadError, envelope, sparse};
use crate::train::{Origin, Stretch};
use crate::{Method, Tally, TrainError, TrainOptions, Trainer};

const UNKNOWN: ReadError = ReadError::Corrupt("its state of training makes no sense");

impl Trainer {
    /// Writes a checkpoint to `path`. If that fails, an earlier file stays whole.
    ///
    /// [`Network::open`](crate::Network::open) reads the weights in it.
    pub fn save_checkpoint(&self, path: impl AsRef<Path>) -> io::Result<()> {
        Ok(Destination::new(path)?.write_with(|file| self.write_checkpoint(file))?)
    }

    /// Writes what [`save_checkpoint`](Self::save_checkpoint) puts in its file.
    pub fn write_checkpoint(&self, mut output: impl Write) -> io::Result<()> {
        envelope::write(&mut output, &envelope::MAGIC, |body| self.write_body(body))
    }

    /// Goes on from the checkpoint at `path`, with the options that it was saved with.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or holds only weights.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read_checkpoint(&mut buffered(File::open(path)?))
    }

    fn write_body(&self, output: &mut impl Write) -> io::Result<()> {
        let description = Description {
            kind: Kind::Checkpoint,
            shape: self.shape.clone(),
            objective: self.objective,
            bias: self.bias,
        };
        description.write(output)?;
        write_options(output, &self.options)?;
        output.write_u8(self.curve.0.len() as u8)?;
        for span in &self.curve.0 {
            for count in [span.games, span.moves, span.whole_games, span.points] {
                output.write_u64::<LE>(count)?;
            }
        }
        output.write_u8(self.starts.stretches.len() as u8)?;
        for stretch in &self.starts.stretches {
            output.write_f32::<LE>(stretch.loss_rate)?;
            output.write_u8(stretch.entries.len() as u8)?;
            (stretch.entries.iter()).try_for_each(|entry| output.write_u64::<LE>(entry.bits()))?;
        }
        sparse::write_floats(output, &self.weights)?;
        if let Some(coherence) = &self.coherence {
            sparse::write_floats(output, coherence.as_flattened())?;
        }
        write_origin(output, self.origin)
    }

    fn read_checkpoint(input: &mut (impl Read + Seek)) -> Result<Self, ReadError> {
        let description = match Format::of(input)? {
            Format::Own(description) if description.kind == Kind::Checkpoint => description,
            _ => return Err(ReadError::NotACheckpoint),
        };
        let State {
            options,
            curve,
            stretches,
        } = State::read(input)?;
        let trainer = Self::new(description.shape, description.objective, options);
        let mut trainer = trainer.map_err(|error| match error {
            TrainError::Memory(error) => error.into(),
            _ => UNKNOWN,
        })?;
        trainer.bias = description.bias;
        trainer.curve.0 = curve;
        if !trainer.starts.restore(stretches) {
            return Err(UNKNOWN);
        }
        sparse::read_floats(input, &trainer.weights)?;
        if let Some(coherence) = &trainer.coherence {
            sparse::read_floats(input, coherence.as_flattened())?;
        }
        trainer.origin = read_origin(input)?;
        Ok(trainer)
    }
}

/// What stands between the description and the weights of a checkpoint.
pub(crate) struct State {
    options: TrainOptions,
    curve: Vec<Tally>,
    stretches: Vec<Stretch>,
}

impl State {
    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let options = read_options(input)?;
        let curve = list(input, |input| {
            Ok(Tally {
                games: input.read_u64::<LE>()?,
                moves: input.read_u64::<LE>()?,
                whole_games: input.read_u64::<LE>()?,
                points: input.read_u64::<LE>()?,
            })
        })?;
        let stretches = list(input, |input| {
            Ok(Stretch {
                loss_rate: input.read_f32::<LE>()?,
                entries: list(input, |input| {
                    Ok(Bitboard::from_bits(input.read_u64::<LE>()?))
                })?,
            })
        })?;
        Ok(Self {
            options,
            curve,
            stretches,
        })
    }
}

fn write_options(output: &mut impl Write, options: &TrainOptions) -> io::Result<()> {
    output.write_u8(u8::from(options.method == Method::Tc))?;
    output.write_f32::<LE>(options.alpha)?;
    output.write_f32::<LE>(options.lambda)?;
    output.write_f32::<LE>(options.optimism)?;
    output.write_u32::<LE>(options.restarts)?;
    output.write_f32::<LE>(options.late_starts)?;
    output.write_f32::<LE>(options.tidiness)?;
    output.write_u32::<LE>(options.four.numerator())?;
    output.write_u32::<LE>(options.four.denominator())?;
    output.write_u64::<LE>(options.seed)
}

fn read_options(input: &mut impl Read) -> Result<TrainOptions, ReadError> {
    let methods = [Method::Td, Method::Tc];
    Ok(TrainOptions {
        method: *methods.get(usize::from(input.read_u8()?)).ok_or(UNKNOWN)?,
        alpha: input.read_f32::<LE>()?,
        lambda: input.read_f32::<LE>()?,
        optimism: input.read_f32::<LE>()?,
        restarts: input.read_u32::<LE>()?,
        late_starts: input.read_f32::<LE>()?,
        tidiness: input.read_f32::<LE>()?,
        four: FourChance::new(input.read_u32::<LE>()?, input.read_u32::<LE>()?)
            .map_err(|_| UNKNOWN)?,
        seed: input.read_u64::<LE>()?,
    })
}

/// The origin comes last and may be missing, so that releases without it read the same files.
fn write_origin(output: &mut impl Write, origin: Origin) -> io::Result<()> {
    match origin {
        Origin::Unknown => Ok(()),
        Origin::Nothing => output.write_u8(0),
        Origin::Network { fingerprint } => {
            output.write_u8(1)?;
            output.write_u32::<LE>(fingerprint)
        }
    }
}

fn read_origin(input: &mut impl Read) -> Result<Origin, ReadError> {
    match input.read_u8() {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(Origin::Unknown),
        Err(error) => Err(error.into()),
        Ok(0) => Ok(Origin::Nothing),
        Ok(1) => Ok(Origin::Network {
            fingerprint: input.read_u32::<LE>()?,
        }),
        Ok(_) => Err(UNKNOWN),
    }
}
