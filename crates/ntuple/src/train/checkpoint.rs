//! The whole state of training in a file.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use oddsmith_engine::{Bitboard, FourChance};

use super::starts::Stretch;
use super::{Method, Tally, TrainError, TrainOptions, Trainer};
use crate::ReadError;
use crate::file::description::{Description, Kind};
use crate::file::wire::{Number, list};
use crate::file::{Format, buffered, envelope, sparse};

const UNKNOWN: ReadError = ReadError::Corrupt("its state of training makes no sense");

impl Trainer {
    /// Writes a checkpoint to `path`. If that fails, an earlier file stays whole.
    ///
    /// [`Network::open`](crate::Network::open) reads the weights in it.
    pub fn save_checkpoint(&self, path: impl AsRef<Path>) -> io::Result<()> {
        envelope::replace(path.as_ref(), |file| {
            envelope::write(file, |body| self.write_checkpoint(body))
        })
    }

    /// Goes on from the checkpoint at `path`, with the options that it was saved with.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or holds only weights.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read_checkpoint(&mut buffered(File::open(path)?))
    }

    fn write_checkpoint(&self, output: &mut impl Write) -> io::Result<()> {
        let description = Description {
            kind: Kind::Checkpoint,
            shape: self.shape.clone(),
            objective: self.objective,
            bias: self.bias,
        };
        description.write(output)?;
        write_options(output, &self.options)?;
        (self.curve.0.len() as u8).write(output)?;
        for span in &self.curve.0 {
            let counts = [span.games, span.moves, span.whole_games, span.points];
            counts.iter().try_for_each(|count| count.write(output))?;
        }
        (self.starts.stretches.len() as u8).write(output)?;
        for stretch in &self.starts.stretches {
            stretch.loss_rate.write(output)?;
            (stretch.entries.len() as u8).write(output)?;
            (stretch.entries.iter()).try_for_each(|entry| entry.bits().write(output))?;
        }
        sparse::write_floats(output, &self.weights)?;
        match &self.coherence {
            Some(coherence) => sparse::write_floats(output, coherence.as_flattened()),
            None => Ok(()),
        }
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
                games: u64::read(input)?,
                moves: u64::read(input)?,
                whole_games: u64::read(input)?,
                points: u64::read(input)?,
            })
        })?;
        let stretches = list(input, |input| {
            Ok(Stretch {
                loss_rate: f32::read(input)?,
                entries: list(input, |input| Ok(Bitboard::from_bits(u64::read(input)?)))?,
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
    u8::from(options.method == Method::Tc).write(output)?;
    options.alpha.write(output)?;
    options.lambda.write(output)?;
    options.optimism.write(output)?;
    options.restarts.write(output)?;
    options.late_starts.write(output)?;
    options.tidiness.write(output)?;
    options.four.numerator().write(output)?;
    options.four.denominator().write(output)?;
    options.seed.write(output)
}

fn read_options(input: &mut impl Read) -> Result<TrainOptions, ReadError> {
    let methods = [Method::Td, Method::Tc];
    Ok(TrainOptions {
        method: *methods.get(usize::from(u8::read(input)?)).ok_or(UNKNOWN)?,
        alpha: f32::read(input)?,
        lambda: f32::read(input)?,
        optimism: f32::read(input)?,
        restarts: u32::read(input)?,
        late_starts: f32::read(input)?,
        tidiness: f32::read(input)?,
        four: FourChance::new(u32::read(input)?, u32::read(input)?).map_err(|_| UNKNOWN)?,
        seed: u64::read(input)?,
    })
}
