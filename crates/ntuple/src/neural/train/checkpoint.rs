//! The training state of a neural network in a checkpoint. The weights that play are not stored,
//! since they are the learner's weights, rounded.

use std::io::{self, Read, Write};

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_engine::{Bitboard, FourChance};

use super::curriculum::KEPT;
use super::learner::Learner;
use super::{NeuralOptions, NeuralTrainer};
use crate::file::INVALID_STATE;
use crate::file::fields::{finite, list};
use crate::neural::inputs::ROWS;
use crate::{ReadError, TrainError};

impl NeuralTrainer {
    pub(crate) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let options = &self.options;
        output.write_u64::<LE>(options.games)?;
        write_floats(output, &options.rates)?;
        output.write_u32::<LE>(options.four.numerator())?;
        output.write_u32::<LE>(options.four.denominator())?;
        output.write_u64::<LE>(options.seed)?;
        for (record, par) in self.curriculum.0.iter().zip(self.weights.pars) {
            output.write_i16::<LE>(par.0)?;
            output.write_i16::<LE>(record.par.0)?;
            output.write_f32::<LE>(record.loss_rate)?;
            output.write_u8(record.entries.len() as u8)?;
            (record.entries.iter()).try_for_each(|entry| output.write_u64::<LE>(entry.bits()))?;
        }
        output.write_u32::<LE>(self.samples.len() as u32)?;
        for &(after, target) in &self.samples {
            output.write_u64::<LE>(after.bits())?;
            output.write_f32::<LE>(target)?;
        }
        self.learner.write(output)
    }

    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let options = NeuralOptions {
            games: input.read_u64::<LE>()?,
            rates: [read_float(input)?, read_float(input)?],
            four: FourChance::new(input.read_u32::<LE>()?, input.read_u32::<LE>()?)
                .map_err(|_| INVALID_STATE)?,
            seed: input.read_u64::<LE>()?,
        };
        let mut trainer = Self::zeroed(options).map_err(|error| match error {
            TrainError::Memory(error) => error.into(),
            _ => INVALID_STATE,
        })?;
        for (record, par) in (trainer.curriculum.0.iter_mut()).zip(&mut trainer.weights.pars) {
            par.0 = input.read_i16::<LE>()?;
            record.par.0 = input.read_i16::<LE>()?;
            record.loss_rate = read_float(input)?;
            record.entries = list(input, read_board)?.into();
            if record.entries.len() > KEPT || !(0.0..=1.0).contains(&record.loss_rate) {
                return Err(INVALID_STATE);
            }
        }
        for _ in 0..input.read_u32::<LE>()? {
            trainer
                .samples
                .push((read_board(input)?, read_float(input)?));
        }
        trainer.learner.read(input)?;
        trainer.round_all();
        Ok(trainer)
    }
}

/// Calls `$visit` on each array of floats in the layers, in the order of the file. The arrays are
/// borrowed by `&` or by `&mut`, so that writing and reading share this one list.
macro_rules! visit_layers {
    ($learner:ident, $visit:expr, $($borrow:tt)+) => {{
        let mut visit = $visit;
        let (first, second) = ($($borrow)+ *$learner.first, $($borrow)+ *$learner.second);
        for weights in ($($borrow)+ first.weights).into_iter().chain($($borrow)+ second.weights) {
            visit($($borrow)+ *weights)?;
        }
        visit($($borrow)+ first.biases)?;
        visit($($borrow)+ second.biases)?;
        visit($($borrow)+ $learner.output)?;
        visit($($borrow)+ $learner.output_bias)?;
        for adams in [$($borrow)+ first.adams, $($borrow)+ second.adams, $($borrow)+ $learner.output_adams] {
            for adam in adams {
                visit($($borrow)+ adam.means)?;
                visit($($borrow)+ adam.squares)?;
            }
        }
    }};
}

impl Learner {
    fn write(&self, output: &mut impl Write) -> io::Result<()> {
        visit_layers!(self, |floats: &[f32]| write_floats(output, floats), &);
        output.write_f32::<LE>(self.usual_square)?;
        let is_used = |&row: &usize| {
            self.usage[row].total > 0.0 || self.rows[row].iter().any(|&weight| weight != 0.0)
        };
        let used = Vec::from_iter((0..ROWS).filter(is_used));
        output.write_u32::<LE>(used.len() as u32)?;
        for row in used {
            output.write_u32::<LE>(row as u32)?;
            write_floats(output, &[self.usage[row].recent, self.usage[row].total])?;
            write_floats(output, &self.rows[row])?;
        }
        Ok(())
    }

    fn read(&mut self, input: &mut impl Read) -> Result<(), ReadError> {
        visit_layers!(self, |floats: &mut [f32]| read_floats(input, floats), &mut);
        self.usual_square = read_float(input)?;
        for _ in 0..input.read_u32::<LE>()? {
            let row = input.read_u32::<LE>()? as usize;
            let usage = self.usage.get_mut(row).ok_or(INVALID_STATE)?;
            (usage.recent, usage.total) = (read_float(input)?, read_float(input)?);
            read_floats(input, &mut self.rows[row])?;
        }
        Ok(())
    }
}

fn write_floats(output: &mut impl Write, floats: &[f32]) -> io::Result<()> {
    (floats.iter()).try_for_each(|&float| output.write_f32::<LE>(float))
}

fn read_floats(input: &mut impl Read, floats: &mut [f32]) -> Result<(), ReadError> {
    input.read_f32_into::<LE>(floats)?;
    floats.iter().try_for_each(|&float| finite(float).map(drop))
}

fn read_float(input: &mut impl Read) -> Result<f32, ReadError> {
    finite(input.read_f32::<LE>()?)
}

fn read_board(input: &mut impl Read) -> Result<Bitboard, ReadError> {
    Ok(Bitboard::from_bits(input.read_u64::<LE>()?))
}
