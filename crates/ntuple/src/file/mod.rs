//! Reading and writing networks.

pub(crate) mod description;
pub(crate) mod envelope;
mod error;
pub(crate) mod sparse;
mod tdl;
pub(crate) mod wire;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use self::description::{Description, Kind};
pub use self::error::ReadError;
use self::wire::{Number, finite};
use crate::Network;
use crate::memory::Table;
use crate::network::Weights;
use crate::train::checkpoint::State;

/// The formats that a file can be in.
pub(crate) enum Format {
    /// Verified, with the input just after the description.
    Own(Description),
    /// With the input where it was.
    Tdl,
}

impl Format {
    pub(crate) fn of(input: &mut (impl Read + Seek)) -> Result<Self, ReadError> {
        let position = input.stream_position()?;
        let mut start = Vec::new();
        (input.take(envelope::MAGIC.len() as u64)).read_to_end(&mut start)?;
        if !start.is_empty() && envelope::MAGIC.starts_with(&start) {
            envelope::verify(input)?;
            Ok(Self::Own(Description::read(input)?))
        } else if tdl::recognises(&start) {
            input.seek(SeekFrom::Start(position))?;
            Ok(Self::Tdl)
        } else {
            Err(ReadError::Foreign)
        }
    }
}

pub(crate) fn buffered<R: Read>(input: R) -> BufReader<R> {
    BufReader::with_capacity(1 << 16, input)
}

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
        let Format::Own(description) = Format::of(input)? else {
            return tdl::read(input, starts);
        };
        let count = description.shape.weight_count();
        let weights = if description.kind == Kind::Quantised {
            let step = finite(f32::read(input)?)?;
            let mut steps = Weights::zero_steps(count)?;
            sparse::read_steps(input, &mut steps[..count])?;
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

    /// [Writes](Self::write) the file at `path`. If that fails, an earlier file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        envelope::replace(path.as_ref(), |file| self.write(file))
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
            Weights::Floats(weights) => envelope::write(&mut output, |body| {
                describe(Kind::Floats).write(body)?;
                sparse::write_floats(body, weights)
            }),
            Weights::Quantised { steps, step } => {
                let packed = sparse::pack_steps(&steps[..model.layout.len()]);
                envelope::write(&mut output, |body| {
                    describe(Kind::Quantised).write(body)?;
                    step.write(body)?;
                    body.write_all(&packed)
                })
            }
        }
    }
}
