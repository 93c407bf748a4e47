//! Tells the files of oddsmith and of TDL2048+ apart by their first bytes.

use std::io::{BufReader, Read, Seek, SeekFrom};

use oddsmith_base::Compressed;

use super::description::Description;
use super::{ReadError, envelope, tdl};
use crate::neural;

/// The formats that a file can be in.
pub(crate) enum Format {
    /// Verified, with the input just after the description.
    Own(Description),
    /// Verified, with the input at its body.
    Neural,
    /// With the input where it was.
    Tdl,
}

impl Format {
    pub(crate) fn of(input: &mut (impl Read + Seek)) -> Result<Self, ReadError> {
        let position = input.stream_position()?;
        let mut start = Vec::new();
        (input.take(envelope::MAGIC.len() as u64)).read_to_end(&mut start)?;
        if !start.is_empty() && envelope::MAGIC.starts_with(&start) {
            envelope::verify(input, &envelope::MAGIC)?;
            Ok(Self::Own(Description::read(input)?))
        } else if !start.is_empty() && neural::MAGIC.starts_with(&start) {
            envelope::verify(input, &neural::MAGIC)?;
            Ok(Self::Neural)
        } else if tdl::recognises(&start) {
            input.seek(SeekFrom::Start(position))?;
            Ok(Self::Tdl)
        } else {
            Compressed::check(&start)?;
            Err(ReadError::Foreign)
        }
    }
}

pub(crate) fn buffered<R: Read>(input: R) -> BufReader<R> {
    BufReader::with_capacity(1 << 16, input)
}
