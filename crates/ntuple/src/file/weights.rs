//! A network to and from a file.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use oddsmith_base::Destination;

use super::checkpoint::State;
use super::description::{Description, Kind};
use super::fields::finite;
use super::format::{Format, buffered};
use super::{ReadError, envelope, sparse, tdl};
use crate::Network;
use crate::memory::Table;
use crate::network::Weights;

impl Network {
    /// [Reads](Self::read) the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read(File::open(path)?)
    }

    /// Reads a weight file or a checkpoint of oddsmith, or a `.w` file of TDL2048+.
    ///
    /// # Errors
    ///
    /// A foreign, truncated or corrupt file is refused before any table is allocated.
    pub fn read(input: impl Read + Seek) -> Result<Self, ReadError> {
        Self::read_with_stages(input, &[])
    }

    /// Like [`read`](Self::read), and tells where the [stages](crate::Shape::with_stages) of a
    /// TDL2048+ file begin, which it does not store. Any other file ignores `starts`.
    pub fn read_with_stages(input: impl Read + Seek, starts: &[u32]) -> Result<Self, ReadError> {
        let input = &mut buffered(input);
        let description = match Format::of(input)? {
            Format::Own(description) => description,
            Format::Neural => return Err(ReadError::Neural),
            Format::Tdl => return tdl::read(input, starts),
        };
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

    /// [Writes](Self::write) the file at `path`. An earlier file is replaced whole or not at
    /// all, and keeps its permissions and any link to it.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        Ok(Destination::new(path)?.write_with(|file| self.write(file))?)
    }

    /// Writes a weight file, in floats unless the network is quantised.
    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        let model = &*self.model;
        let describe = |kind| Description {
            kind,
            shape: model.shape.clone(),
            objective: model.objective,
            bias: model.bias,
        };
        match &model.weights {
            Weights::Floats(weights) => envelope::write(&mut output, &envelope::MAGIC, |body| {
                describe(Kind::Floats).write(body)?;
                sparse::write_floats(body, weights)
            }),
            Weights::Quantised { steps, step } => {
                let packed = sparse::pack_steps(&steps[..model.layout.len()]);
                envelope::write(&mut output, &envelope::MAGIC, |body| {
                    describe(Kind::Quantised).write(body)?;
                    body.write_f32::<LE>(*step)?;
                    body.write_all(&packed)
                })
            }
        }
    }
}
