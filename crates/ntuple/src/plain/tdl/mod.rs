//! The weight files of TDL2048+.

mod symmetry;

use std::io::{Read, Seek, SeekFrom};

use byteorder::{LE, ReadBytesExt};
use oddsmith_engine::Cell;

use super::network::{PlainNetwork, Weights};
use crate::file::fields::finite;
use crate::memory::{SharedFloat, Table};
use crate::{Objective, Pattern, ReadError, Shape, ShapeError, layout};

/// TDL2048+ puts this before the contents if the file's name does not end in `.w`.
const PREFIX: u8 = b'w';
const TABLE_TAG: u8 = 4;
const MOST_TABLES: usize = Shape::MAX_PATTERNS * Shape::MAX_STAGES;

/// One table of the file.
struct Entry {
    stage: usize,
    pattern: Pattern,
    /// Where its floats begin.
    position: u64,
}

/// Whether a file that begins with `start` can be one of these. The format has no magic number.
pub(crate) fn recognises(start: &[u8]) -> bool {
    let [0, a, b, c, d, TABLE_TAG, ..] = *start.strip_prefix(&[PREFIX]).unwrap_or(start) else {
        return false;
    };
    (1..=MOST_TABLES).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
}

pub(crate) fn read(
    input: &mut (impl Read + Seek),
    stages: &[u32],
) -> Result<PlainNetwork, ReadError> {
    let mut entries = survey(input)?;
    entries.sort_by_key(|entry| entry.stage);
    let first = entries.iter().take_while(|entry| entry.stage == 0);
    let shape = Shape::new(first.map(|entry| entry.pattern.clone()))?;
    if symmetry::has_images(shape.patterns()) {
        return Err(ReadError::Unsupported(
            "some patterns are repeated, rotated or mirrored copies of others, as in 8x4patt and 9x4patt, which are trained without symmetry; oddsmith reads every table under all 8 symmetries",
        ));
    }
    let by_stage = entries.chunks(shape.patterns().len());
    let regular = |(stage, entries): (usize, &[Entry])| {
        let patterns = entries.iter().map(|entry| &entry.pattern);
        entries.iter().all(|entry| entry.stage == stage) && patterns.eq(shape.patterns())
    };
    if !by_stage.clone().enumerate().all(regular) {
        return Err(ReadError::Unsupported(
            "the stages differ in their patterns",
        ));
    }
    let shape = match by_stage.len() {
        1 => shape,
        count if count == stages.len() + 1 => shape.with_stages(stages.iter().copied())?,
        count => return Err(ReadError::StageStarts(count)),
    };

    let weights = Table::zeroed(shape.weight_count())?;
    let mut start = 0;
    for entry in entries {
        input.seek(SeekFrom::Start(entry.position))?;
        read_table(input, &entry.pattern, &weights[start..])?;
        start += entry.pattern.weight_count();
    }
    Ok(PlainNetwork::new(
        shape,
        Objective::Points,
        0.0,
        Weights::Floats(weights),
    ))
}

/// Walks the whole file without reading a weight.
fn survey<R: Read + Seek>(input: &mut R) -> Result<Vec<Entry>, ReadError> {
    let start = input.stream_position()?;
    let end = input.seek(SeekFrom::End(0))?;
    input.seek(SeekFrom::Start(start))?;
    if input.read_u8()? == PREFIX {
        input.read_u8()?;
    }
    let skip = |input: &mut R, size: u16, count: u64| {
        let from = input.stream_position()?;
        match from.saturating_add(count.saturating_mul(size.into())) {
            to if to > end => Err(ReadError::Truncated),
            to => Ok(input.seek(SeekFrom::Start(to)).map(|_| from)?),
        }
    };
    let mut entries = Vec::new();
    for _ in 0..input.read_u32::<LE>()? {
        if input.read_u8()? != TABLE_TAG {
            return Err(ReadError::Corrupt("a table does not begin where it should"));
        }
        let (signature, digits) = (input.read_u32::<LE>()?, input.read_u16::<LE>()?);
        if input.read_u16::<LE>()? != 0 {
            return Err(ReadError::Unsupported("a table has a name, not a pattern"));
        }
        let (size, count) = (input.read_u16::<LE>()?, input.read_u64::<LE>()?);
        if size != 4 {
            return Err(ReadError::Unsupported("the weights are not 32-bit floats"));
        }
        let (stage, pattern) = parse_signature(signature, digits, count)?;
        let position = skip(input, size, count)?;
        entries.push(Entry {
            stage,
            pattern,
            position,
        });
        while let size @ 1.. = input.read_u16::<LE>()? {
            let count = input.read_u64::<LE>()?;
            skip(input, size, count)?;
        }
    }
    if input.stream_position()? != end {
        return Err(ReadError::Corrupt("it goes on past its end"));
    }
    Ok(entries)
}

/// The stage is the top hex digit, and the pattern as many low ones as the table's size implies. The
/// signature was written with this many `digits`: 8 if it has a stage, and 0 in old files.
fn parse_signature(signature: u32, digits: u16, count: u64) -> Result<(usize, Pattern), ReadError> {
    let cells = count.trailing_zeros() / 4;
    if !count.is_power_of_two() || count != 1 << (4 * cells) {
        return Err(ReadError::Corrupt("a table's size is not a power of 16"));
    } else if cells as usize > Pattern::MAX_CELLS {
        return Err(ShapeError::PatternLength.into());
    } else if (signature & 0x0fff_ffff) >> (4 * cells) != 0
        || ![0, cells, 8].contains(&digits.into())
    {
        return Err(ReadError::Unsupported("a table is not that of a pattern"));
    }
    let digits = (0..cells).rev().map(|place| signature >> (4 * place) & 15);
    let pattern = Pattern::new(digits.filter_map(|digit| Cell::from_index(digit as usize)))?;
    Ok(((signature >> 28) as usize, pattern))
}

/// Reads weights that are indexed by a nibble for each cell, and puts them in our order.
fn read_table(
    input: &mut impl Read,
    pattern: &Pattern,
    table: &[SharedFloat],
) -> Result<(), ReadError> {
    let nibble_of = |digit: &Cell| pattern.cells().iter().position(|cell| cell == digit);
    let nibbles: Vec<_> = pattern.digits().iter().filter_map(nibble_of).collect();
    let mut weights = Table::<f32>::zeroed(pattern.weight_count())?;
    input.read_f32_into::<LE>(&mut weights)?;
    for (theirs, &weight) in weights.iter().enumerate() {
        if finite(weight)? != 0.0 {
            let exponents = nibbles
                .iter()
                .map(|nibble| (theirs >> (4 * nibble)) as u8 & 15);
            table[layout::index(exponents, 2 * nibbles.len() as u32) as usize].set(weight);
        }
    }
    if symmetry::is_broken(pattern, &weights) {
        return Err(ReadError::Unsupported(
            "a table was trained without symmetry, as with `-n 0123:0123`; oddsmith reads every table under all 8 symmetries",
        ));
    }
    Ok(())
}
