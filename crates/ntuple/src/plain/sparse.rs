//! Tables without their zeros, which are most of their entries.
//!
//! Entries come in lines of 16, and lines in pages of 64. A page is a 64-bit set of its lines that
//! are not all zero; each of those is a 16-bit set of its entries that are not zero.

use std::io::{self, Read, Write};

use byteorder::{LE, ReadBytesExt, WriteBytesExt};

use crate::ReadError;
use crate::file::fields::{ESCAPE, finite, inflated, push_small, push_stream, stream};
use crate::file::unpack;
use crate::memory::SharedFloat;

const LINE: usize = 16;
const PAGE: usize = 64 * LINE;
/// The entries that are compressed together. It bounds the memory that reading takes.
const CHUNK: usize = 1 << 20;

const OUT_OF_PLACE: ReadError = ReadError::Corrupt("its weights do not fit their tables");

/// The positions of the set bits, ascending.
#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// The set of lines of a page, and the set of entries of each of those.
fn outline<T>(page: &[T], is_zero: impl Fn(&T) -> bool) -> (u64, impl Iterator<Item = u16>) {
    let mut lines = [0; PAGE / LINE];
    for (set, line) in lines.iter_mut().zip(page.as_chunks::<LINE>().0) {
        *set = (line.iter().rev()).fold(0, |set, entry| set << 1 | u16::from(!is_zero(entry)));
    }
    let used = (lines.iter().rev()).fold(0, |set, &line| set << 1 | u64::from(line != 0));
    (used, lines.into_iter().filter(|&line| line != 0))
}

/// Writes each page's set of lines, and after each line's set of entries their floats.
pub(crate) fn write_floats(output: &mut impl Write, table: &[SharedFloat]) -> io::Result<()> {
    for page in table.chunks(PAGE) {
        let (used, lines) = outline(page, |weight| weight.get() == 0.0);
        output.write_u64::<LE>(used)?;
        for (line, entries) in set_bits(used).zip(lines) {
            output.write_u16::<LE>(entries)?;
            for entry in set_bits(entries.into()) {
                output.write_f32::<LE>(page[line * LINE + entry].get())?;
            }
        }
    }
    Ok(())
}

pub(crate) fn read_floats(input: &mut impl Read, table: &[SharedFloat]) -> Result<(), ReadError> {
    for page in table.chunks(PAGE) {
        for line in set_bits(input.read_u64::<LE>()?) {
            for entry in set_bits(input.read_u16::<LE>()?.into()) {
                let weight = page.get(line * LINE + entry).ok_or(OUT_OF_PLACE)?;
                weight.set(finite(input.read_f32::<LE>()?)?);
            }
        }
    }
    Ok(())
}

/// Each chunk is three deflated streams, which compress better apart: the sets of lines, the sets of
/// entries, and the weights.
pub(crate) fn pack_steps(table: &[i16]) -> Vec<u8> {
    let mut packed = Vec::new();
    for chunk in table.chunks(CHUNK) {
        let [mut pages, mut lines, mut weights] = [const { Vec::new() }; 3];
        for page in chunk.chunks(PAGE) {
            let (used, entries) = outline(page, |&steps| steps == 0);
            pages.extend(used.to_le_bytes());
            lines.extend(entries.flat_map(u16::to_le_bytes));
            let used = set_bits(used).flat_map(|line| &page[line * LINE..][..LINE]);
            for &steps in used.filter(|&&steps| steps != 0) {
                push_small(&mut weights, steps);
            }
        }
        for stream in [pages, lines, weights] {
            push_stream(&mut packed, &stream);
        }
    }
    packed
}

pub(crate) fn read_steps(input: &mut impl Read, table: &mut [i16]) -> Result<(), ReadError> {
    let mut chunks = Vec::new();
    for chunk in table.chunks_mut(CHUNK) {
        chunks.push((chunk, [stream(input)?, stream(input)?, stream(input)?]));
    }
    unpack::in_parallel(chunks, |(chunk, streams)| unpack_chunk(chunk, streams)).ok_or(OUT_OF_PLACE)
}

fn unpack_chunk(chunk: &mut [i16], streams: [Vec<u8>; 3]) -> Option<()> {
    let [pages, lines, weights] = streams.map(|stream| inflated(&stream, 4 * CHUNK));
    let (pages, lines, weights) = (pages?, lines?, weights?);
    let (mut pages, mut lines) = (pages.as_chunks().0.iter(), lines.as_chunks().0.iter());
    let mut weights = weights.iter().copied();
    for page in chunk.chunks_mut(PAGE) {
        for line in set_bits(u64::from_le_bytes(*pages.next()?)) {
            let line = page.as_chunks_mut::<LINE>().0.get_mut(line)?;
            for entry in set_bits(u16::from_le_bytes(*lines.next()?).into()) {
                line[entry % LINE] = match weights.next()? as i8 {
                    ESCAPE => i16::from_le_bytes([weights.next()?, weights.next()?]),
                    byte => byte.into(),
                };
            }
        }
    }
    Some(())
}
