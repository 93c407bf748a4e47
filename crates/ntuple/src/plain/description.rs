//! The start of a body: what kind of file it is, and of which network.

use std::io::{self, Read, Write};
use std::num::NonZeroU32;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_engine::{Cell, Tile};

use crate::file::fields::{finite, list};
use crate::{Objective, Pattern, ReadError, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Floats,
    Quantised,
    /// Floats, and then the state of training.
    Checkpoint,
}

#[derive(Debug)]
pub(crate) struct Description {
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    pub(crate) objective: Objective,
    pub(crate) bias: f32,
}

const UNKNOWN: ReadError = ReadError::Corrupt("its description is invalid");

impl Description {
    pub(crate) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_u8(self.kind as u8)?;
        let horizon = match self.objective {
            Objective::Points => 0,
            Objective::Survival { horizon } => horizon.get(),
        };
        output.write_u32::<LE>(horizon)?;
        output.write_f32::<LE>(self.bias)?;
        output.write_u8(self.shape.patterns().len() as u8)?;
        for pattern in self.shape.patterns() {
            output.write_u8(pattern.cells().len() as u8)?;
            (pattern.cells().iter()).try_for_each(|cell| output.write_u8(cell.index() as u8))?;
        }
        output.write_u8(self.shape.stages().len() as u8)?;
        (self.shape.stages().iter()).try_for_each(|&start| output.write_u32::<LE>(start))?;
        let ranked_from = self.shape.ranked_from().unwrap_or(Tile::EMPTY);
        output.write_u8(ranked_from.exponent())
    }

    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let kinds = [Kind::Floats, Kind::Quantised, Kind::Checkpoint];
        let kind = *kinds.get(usize::from(input.read_u8()?)).ok_or(UNKNOWN)?;
        let objective = match NonZeroU32::new(input.read_u32::<LE>()?) {
            None => Objective::Points,
            Some(horizon) => Objective::Survival { horizon },
        };
        let bias = finite(input.read_f32::<LE>()?)?;
        let patterns = list(input, |input| {
            let cells = list(input, |input| {
                Cell::from_index(input.read_u8()?.into()).ok_or(UNKNOWN)
            })?;
            Ok(Pattern::new(cells)?)
        })?;
        let stages = list(input, |input| Ok(input.read_u32::<LE>()?))?;
        let shape = Shape::new(patterns)?.with_stages(stages)?;
        let shape = match Tile::from_exponent(input.read_u8()?).ok_or(UNKNOWN)? {
            Tile::EMPTY => shape,
            least => shape.with_ranking(least)?,
        };
        Ok(Self {
            kind,
            shape,
            objective,
            bias,
        })
    }
}
