//! The start of a body: what kind of file it is, and of which network.

use std::io::{self, Read, Write};
use std::num::NonZeroU32;

use oddsmith_engine::{Cell, Tile};

use super::ReadError;
use super::wire::{Number, finite, list};
use crate::{Objective, Pattern, Shape};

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

const UNKNOWN: ReadError = ReadError::Corrupt("its description makes no sense");

impl Description {
    pub(crate) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        (self.kind as u8).write(output)?;
        let horizon = match self.objective {
            Objective::Points => 0,
            Objective::Survival { horizon } => horizon.get(),
        };
        horizon.write(output)?;
        self.bias.write(output)?;
        (self.shape.patterns().len() as u8).write(output)?;
        for pattern in self.shape.patterns() {
            (pattern.cells().len() as u8).write(output)?;
            (pattern.cells().iter()).try_for_each(|cell| (cell.index() as u8).write(output))?;
        }
        (self.shape.stages().len() as u8).write(output)?;
        (self.shape.stages().iter()).try_for_each(|start| start.write(output))?;
        let ranked_from = self.shape.ranked_from().unwrap_or(Tile::EMPTY);
        ranked_from.exponent().write(output)
    }

    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let kinds = [Kind::Floats, Kind::Quantised, Kind::Checkpoint];
        let kind = *kinds.get(usize::from(u8::read(input)?)).ok_or(UNKNOWN)?;
        let objective = match NonZeroU32::new(u32::read(input)?) {
            None => Objective::Points,
            Some(horizon) => Objective::Survival { horizon },
        };
        let bias = finite(f32::read(input)?)?;
        let patterns = list(input, |input| {
            let cells = list(input, |input| {
                Cell::from_index(u8::read(input)?.into()).ok_or(UNKNOWN)
            })?;
            Ok(Pattern::new(cells)?)
        })?;
        let stages = list(input, |input| Ok(u32::read(input)?))?;
        let shape = Shape::new(patterns)?.with_stages(stages)?;
        let shape = match Tile::from_exponent(u8::read(input)?).ok_or(UNKNOWN)? {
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
