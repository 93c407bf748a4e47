//! Little-endian numbers in a stream.

use std::io::{self, Read, Write};

use super::ReadError;

pub(crate) trait Number: Sized {
    fn read(input: &mut impl Read) -> io::Result<Self>;
    fn write(self, output: &mut impl Write) -> io::Result<()>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            #[inline]
            fn read(input: &mut impl Read) -> io::Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                input.read_exact(&mut bytes)?;
                Ok(Self::from_le_bytes(bytes))
            }

            #[inline]
            fn write(self, output: &mut impl Write) -> io::Result<()> {
                output.write_all(&self.to_le_bytes())
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, f32);

pub(crate) fn finite(value: f32) -> Result<f32, ReadError> {
    let error = ReadError::Corrupt("a weight is no finite number");
    if value.is_finite() {
        Ok(value)
    } else {
        Err(error)
    }
}

/// A byte that counts items, and those items.
pub(crate) fn list<R: Read, T>(
    input: &mut R,
    mut item: impl FnMut(&mut R) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    (0..u8::read(input)?).map(|_| item(input)).collect()
}
