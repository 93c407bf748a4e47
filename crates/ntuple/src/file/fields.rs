//! Two kinds of field that the file format uses throughout.

use std::io::Read;

use byteorder::ReadBytesExt;

use super::ReadError;

/// Refuses an infinity or a NaN, which no writer stores.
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
    (0..input.read_u8()?).map(|_| item(input)).collect()
}
