//! The kinds of field that the formats of both networks share.

use std::io::{self, BufRead, BufReader, Read};

use byteorder::{LE, ReadBytesExt};
use flate2::bufread::DeflateDecoder;
use miniz_oxide::deflate;

use super::ReadError;

/// Stands in place of a number that does not fit in a byte. The number follows in two.
pub(crate) const ESCAPE: i8 = i8::MIN;

/// Refuses an infinity or a NaN, which no writer stores.
pub(crate) fn finite(value: f32) -> Result<f32, ReadError> {
    let error = ReadError::Corrupt("a weight is not a finite number");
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

/// Appends a number that usually fits in one byte.
#[inline]
pub(crate) fn push_small(bytes: &mut Vec<u8>, number: i16) {
    match i8::try_from(number) {
        Ok(byte) if byte != ESCAPE => bytes.push(byte as u8),
        _ => bytes.extend([ESCAPE as u8].into_iter().chain(number.to_le_bytes())),
    }
}

/// Appends `stream` deflated, after its length.
pub(crate) fn push_stream(bytes: &mut Vec<u8>, stream: &[u8]) {
    let stream = deflate(stream);
    bytes.extend((stream.len() as u32).to_le_bytes());
    bytes.extend(stream);
}

/// Reads what [`push_stream`] appended, and leaves it deflated.
pub(crate) fn stream(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let (length, mut stream) = (input.read_u32::<LE>()?, Vec::new());
    input.take(length.into()).read_to_end(&mut stream)?;
    Ok(stream)
}

/// Inflates a [`stream`] as it is read, through a buffer that stays in the CPU's cache.
pub(crate) fn inflating(stream: &[u8]) -> impl BufRead {
    BufReader::with_capacity(1 << 17, DeflateDecoder::new(stream))
}

/// A whole inflated [`stream`], or `None` if it is damaged or has more than `most_bytes`.
pub(crate) fn inflated(stream: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    let (mut bytes, decoder) = (Vec::new(), DeflateDecoder::new(stream));
    let length = decoder.take(most_bytes as u64 + 1).read_to_end(&mut bytes);
    (length.ok()? <= most_bytes).then_some(bytes)
}

/// Weights hardly repeat, so a search for repeats would only make them larger and slower to read.
/// flate2 inflates faster than miniz_oxide, but has no way to choose this strategy.
fn deflate(stream: &[u8]) -> Vec<u8> {
    use deflate::core::{self, CompressionStrategy, CompressorOxide, TDEFLFlush};
    let flags = core::create_comp_flags_from_zip_params(6, 0, CompressionStrategy::Filtered as i32);
    let mut deflated = Vec::new();
    let append = |bytes: &[u8]| {
        deflated.extend(bytes);
        true
    };
    core::compress_to_output(
        &mut CompressorOxide::new(flags),
        stream,
        TDEFLFlush::Finish,
        append,
    );
    deflated
}
