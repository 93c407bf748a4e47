//! A plain network to and from a file.

use std::io::{self, Read, Write};

use byteorder::{LE, ReadBytesExt, WriteBytesExt};

use super::description::{Description, Kind};
use super::network::{PlainNetwork, Weights};
use super::sparse;
use super::train::State;
use crate::ReadError;
use crate::file::envelope;
use crate::file::fields::finite;
use crate::memory::Table;

impl PlainNetwork {
    /// Reads what follows the `description` in a weight file or a checkpoint.
    pub(crate) fn read(input: &mut impl Read, description: Description) -> Result<Self, ReadError> {
        let count = description.shape.weight_count();
        let weights = if description.kind == Kind::Quantised {
            let step = finite(input.read_f32::<LE>()?)?;
            let mut steps = Weights::zero_steps(count)?;
            sparse::read_steps(input, &mut steps[..count])?;
            steps.prefer_huge_pages();
            Weights::Quantised { steps, step }
        } else {
            if description.kind == Kind::Checkpoint {
                State::read(input)?;
            }
            let weights = Table::zeroed(count)?;
            sparse::read_floats(input, &weights)?;
            Weights::Floats(weights)
        };
        let Description {
            shape,
            objective,
            bias,
            ..
        } = description;
        Ok(Self::new(shape, objective, bias, weights))
    }

    pub(crate) fn write(&self, mut output: impl Write) -> io::Result<()> {
        let model = &*self.model;
        let describe = |kind| Description {
            kind,
            shape: model.shape.clone(),
            objective: model.objective,
            bias: model.bias,
        };
        match &model.weights {
            Weights::Floats(weights) => envelope::write(&mut output, &envelope::PLAIN, |body| {
                describe(Kind::Floats).write(body)?;
                sparse::write_floats(body, weights)
            }),
            Weights::Quantised { steps, step } => {
                let packed = sparse::pack_steps(&steps[..model.layout.len()]);
                envelope::write(&mut output, &envelope::PLAIN, |body| {
                    describe(Kind::Quantised).write(body)?;
                    body.write_f32::<LE>(*step)?;
                    body.write_all(&packed)
                })
            }
        }
    }
}
