//! What the backward pass needs to go on after a kill.

use byteorder::{LE, ReadBytesExt};

use crate::solution::Counts;

/// How far a solve has come, once its layers are known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    /// The first layer that is not reached.
    pub(crate) end: usize,
    pub(crate) counts: Counts,
    /// The layers from here to the end have their values.
    pub(crate) solved_from: usize,
    pub(crate) solved_afterstates: u64,
}

/// `values` are those of the states of the lowest solved layer, and of the one above it.
pub(crate) fn write(position: Position, values: [&[f64]; 2]) -> Vec<u8> {
    let head = [
        position.end as u64,
        position.counts.states,
        position.counts.afterstates,
        position.solved_from as u64,
        position.solved_afterstates,
        values[0].len() as u64,
    ];
    let values = values[0]
        .iter()
        .chain(values[1])
        .map(|value| value.to_bits());
    let words = head.into_iter().chain(values).map(u64::to_le_bytes);
    Vec::from_iter(words).into_flattened()
}

pub(crate) fn read(bytes: &[u8]) -> Option<(Position, [Vec<f64>; 2])> {
    let mut reader = bytes;
    let position = Position {
        end: reader.read_u64::<LE>().ok()? as usize,
        counts: Counts {
            states: reader.read_u64::<LE>().ok()?,
            afterstates: reader.read_u64::<LE>().ok()?,
        },
        solved_from: reader.read_u64::<LE>().ok()? as usize,
        solved_afterstates: reader.read_u64::<LE>().ok()?,
    };
    let lower = reader.read_u64::<LE>().ok()? as usize;
    let (lower, upper) = reader.as_chunks().0.split_at_checked(lower)?;
    let floats = |words: &[[u8; 8]]| words.iter().copied().map(f64::from_le_bytes).collect();
    Some((position, [floats(lower), floats(upper)]))
}
