//! One layer of a table: sorted keys as gaps in blocks, and values in fixed point.

use byteorder::{ByteOrder, LE, ReadBytesExt};
use oddsmith_engine::{Bitboard, Cell};

use crate::layer::{Layer, Space};
use crate::model::Model;
use crate::{Goal, Problem, varint};

/// Entries in a block. A look-up finds the block by bisection, and walks through it.
const BLOCK: usize = 64;
/// The first key of a block, and where its gaps begin.
const BLOCK_HEAD: usize = 16;

#[derive(Debug)]
pub(crate) struct Encoding {
    /// The free cells but the last, whose tile follows from the layer.
    digits: Vec<Cell>,
    radix: u64,
    value_bytes: usize,
    /// The stored number that stands for 1.
    scale: f64,
    /// A pruned table rounds down, and leaves out what is worth nothing.
    pruned: bool,
}

impl Encoding {
    pub(crate) fn new(problem: &Problem) -> Self {
        let Model {
            mut cells, radix, ..
        } = Model::new(problem);
        cells.pop();
        let (value_bytes, scale) = match problem.goal() {
            Goal::Tile(_) if problem.is_pruned() => (2, u16::MAX.into()),
            Goal::Tile(_) => (4, u32::MAX.into()),
            Goal::Score | Goal::Forced => (4, 65536.0),
        };
        Self {
            digits: cells,
            radix: radix.into(),
            value_bytes,
            scale,
            pruned: problem.is_pruned(),
        }
    }

    #[inline(always)]
    fn key(&self, after: Bitboard) -> u64 {
        let digit = |key, &cell| key * self.radix + u64::from(after.tile(cell).exponent());
        self.digits.iter().fold(0, digit)
    }

    /// `None` if the entry is left out.
    #[inline(always)]
    fn stored(&self, value: f64) -> Option<u32> {
        if self.pruned {
            Some((value * self.scale) as u32).filter(|&stored| stored > 0)
        } else {
            Some((value * self.scale + 0.5) as u32)
        }
    }

    pub(crate) fn layer(&self, space: &Space, layer: &Layer, values: &[f64]) -> Vec<u8> {
        let keys = space.map(
            &layer.numbers,
            &layer.afterstates,
            #[inline(always)]
            |after| self.key(after),
        );
        let entries = keys.iter().zip(values);
        self.pack(entries.filter_map(|(&key, &value)| Some((key, self.stored(value)?))))
    }

    /// `entries` ascend by key.
    fn pack(&self, entries: impl Iterator<Item = (u64, u32)>) -> Vec<u8> {
        let (mut heads, mut values, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        let (mut count, mut last) = (0, 0);
        for (key, value) in entries {
            if count % BLOCK == 0 {
                heads.extend(key.to_le_bytes());
                heads.extend((gaps.len() as u64).to_le_bytes());
            } else {
                varint::push(&mut gaps, key - last);
            }
            values.extend(value.to_le_bytes());
            count += 1;
            values.truncate(count * self.value_bytes);
            last = key;
        }
        [&(count as u64).to_le_bytes()[..], &heads, &values, &gaps].concat()
    }

    /// The value of a canonical afterstate in the bytes of its layer.
    pub(super) fn find(&self, layer: &[u8], after: Bitboard) -> Option<f64> {
        Some(f64::from(self.find_key(layer, self.key(after))?) / self.scale)
    }

    fn find_key(&self, layer: &[u8], wanted: u64) -> Option<u32> {
        let mut reader = layer;
        let count = usize::try_from(reader.read_u64::<LE>().ok()?).ok()?;
        let heads = reader.split_off(..count.div_ceil(BLOCK) * BLOCK_HEAD)?;
        let values = reader.split_off(..count.checked_mul(self.value_bytes)?)?;
        let heads = heads.as_chunks::<BLOCK_HEAD>().0;
        let starts_by = |head: &[u8; BLOCK_HEAD]| LE::read_u64(head) <= wanted;
        let block = heads.partition_point(starts_by).checked_sub(1)?;

        let (first_key, gaps_start) = heads[block].split_at(8);
        let (mut key, mut place) = (LE::read_u64(first_key), block * BLOCK);
        reader.split_off(..usize::try_from(LE::read_u64(gaps_start)).ok()?)?;
        let last = count.min(place + BLOCK) - 1;
        while key < wanted && place < last {
            key = key.checked_add(varint::take(&mut reader)?)?;
            place += 1;
        }
        let value = &values[place * self.value_bytes..];
        (key == wanted).then(|| LE::read_uint(value, self.value_bytes) as u32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn encoding(value_bytes: usize) -> Encoding {
        Encoding {
            digits: Vec::new(),
            radix: 3,
            value_bytes,
            scale: 1.0,
            pruned: false,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            cases: 64,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_layer_answers_as_a_map_does(
            entries in prop::collection::btree_map(prop_oneof![0..900u64, 0..u64::MAX], 0..65536u32, 0..300),
            value_bytes in prop_oneof![Just(2usize), Just(4)],
        ) {
            let encoding = encoding(value_bytes);
            let layer = encoding.pack(entries.clone().into_iter());
            for key in (0..900).chain(entries.keys().flat_map(|&key| [key, key + 1])) {
                prop_assert_eq!(encoding.find_key(&layer, key), entries.get(&key).copied());
            }
        }

        #[test]
        fn no_bytes_make_a_look_up_panic(count in prop_oneof![0..200u64, any::<u64>()], rest: Vec<u8>, key: u64) {
            let layer = [&count.to_le_bytes()[..], &rest].concat();
            let found = encoding(2).find_key(&layer, key);
            prop_assert!(found.is_none_or(|value| value < 65536));
        }
    }
}
