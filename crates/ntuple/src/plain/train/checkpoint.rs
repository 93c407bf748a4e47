//! The training state of a plain network in a checkpoint.

use std::io::{self, Read, Write};

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_engine::{Bitboard, FourChance};

use super::PlainTrainer;
use super::starts::Stretch;
use crate::file::INVALID_STATE;
use crate::file::fields::list;
use crate::plain::description::{Description, Kind};
use crate::plain::sparse;
use crate::train::Curve;
use crate::{Method, ReadError, TrainError, TrainOptions};

impl PlainTrainer {
    pub(crate) fn write(&self, output: &mut impl Write, curve: &Curve) -> io::Result<()> {
        let description = Description {
            kind: Kind::Checkpoint,
            shape: self.shape.clone(),
            objective: self.objective,
            bias: self.bias,
        };
        description.write(output)?;
        write_options(output, &self.options)?;
        curve.write(output, false)?;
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
        Ok(())
    }

    pub(crate) fn read(input: &mut impl Read) -> Result<(Self, Curve), ReadError> {
        let description = Description::read(input)?;
        let State {
            options,
            curve,
            stretches,
        } = State::read(input)?;
        let trainer = Self::new(description.shape, description.objective, options);
        let mut trainer = trainer.map_err(|error| match error {
            TrainError::Memory(error) => error.into(),
            _ => INVALID_STATE,
        })?;
        trainer.bias = description.bias;
        if !trainer.starts.restore(stretches) {
            return Err(INVALID_STATE);
        }
        sparse::read_floats(input, &trainer.weights)?;
        if let Some(coherence) = &trainer.coherence {
            sparse::read_floats(input, coherence.as_flattened())?;
        }
        Ok((trainer, curve))
    }
}

/// What stands between the description and the weights of a checkpoint.
pub(crate) struct State {
    options: TrainOptions,
    curve: Curve,
    stretches: Vec<Stretch>,
}

impl State {
    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let options = read_options(input)?;
        let curve = Curve::read(input, false)?;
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
        method: *methods
            .get(usize::from(input.read_u8()?))
            .ok_or(INVALID_STATE)?,
        alpha: input.read_f32::<LE>()?,
        lambda: input.read_f32::<LE>()?,
        optimism: input.read_f32::<LE>()?,
        restarts: input.read_u32::<LE>()?,
        late_starts: input.read_f32::<LE>()?,
        tidiness: input.read_f32::<LE>()?,
        four: FourChance::new(input.read_u32::<LE>()?, input.read_u32::<LE>()?)
            .map_err(|_| INVALID_STATE)?,
        seed: input.read_u64::<LE>()?,
    })
}
