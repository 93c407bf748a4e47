//! The bytes of a saved policy. All numbers are little-endian.
//!
//! ```text
//! "ODDSPLCY"
//! u32   version: 1
//! u32   1 if the solution used the hints, else 0
//! u32   digits
//! u32   the seed of the states' hashes
//! u64   the fingerprint of the rules
//! u64   the number of entries
//! 2 f64 the bounds of the start
//!       entries, sorted by hash:
//!         u64   the hash of a stored state
//!         2 f64 its bounds, or NaN if its value is infinite
//!         u32   only without hints: the index of its action among its moves, or all ones
//! u32   the CRC-32 of all that comes before
//! ```

use super::PolicyError;
use crate::solve::interval::Interval;

pub(super) const MAGIC: &[u8; 8] = b"ODDSPLCY";
const VERSION: u32 = 1;
const HEADER: usize = 56;
const CHECKSUM: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) uses_hints: bool,
    pub(super) digits: u32,
    pub(super) seed: u32,
    pub(super) rules: u64,
    pub(super) start: Interval,
}

impl Header {
    fn entry_size(self) -> usize {
        if self.uses_hints { 24 } else { 28 }
    }
}

pub(super) struct Entry {
    pub(super) hash: u64,
    pub(super) value: Interval,
    pub(super) action: u32,
}

/// The entries must be sorted by hash.
pub(super) fn encode(header: Header, entries: impl ExactSizeIterator<Item = Entry>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(HEADER + entries.len() * header.entry_size() + CHECKSUM);
    let put_interval = |bytes: &mut Vec<u8>, value: Interval| {
        bytes.extend(
            [value.lower, value.upper]
                .map(f64::to_le_bytes)
                .as_flattened(),
        );
    };
    bytes.extend(MAGIC);
    let short = [
        VERSION,
        header.uses_hints.into(),
        header.digits,
        header.seed,
    ];
    bytes.extend(short.map(u32::to_le_bytes).as_flattened());
    bytes.extend(
        [header.rules, entries.len() as u64]
            .map(u64::to_le_bytes)
            .as_flattened(),
    );
    put_interval(&mut bytes, header.start);
    for entry in entries {
        bytes.extend(entry.hash.to_le_bytes());
        put_interval(&mut bytes, entry.value);
        if !header.uses_hints {
            bytes.extend(entry.action.to_le_bytes());
        }
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Checked bytes, which are searched as they are.
#[derive(Clone)]
pub(super) struct File {
    pub(super) header: Header,
    pub(super) len: usize,
    bytes: Vec<u8>,
}

impl File {
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, PolicyError> {
        if !bytes.starts_with(MAGIC) {
            return Err(PolicyError::NotAPolicy);
        } else if bytes.len() < HEADER + CHECKSUM {
            return Err(PolicyError::Damaged);
        }
        let short = |at| u32::from_le_bytes(array(&bytes, at));
        let long = |at| u64::from_le_bytes(array(&bytes, at));
        if short(8) != VERSION {
            return Err(PolicyError::UnknownVersion(short(8)));
        }
        let header = Header {
            uses_hints: short(12) == 1,
            digits: short(16),
            seed: short(20),
            rules: long(24),
            start: interval(&bytes, 40),
        };
        let end = bytes.len() - CHECKSUM;
        let size = long(32).checked_mul(header.entry_size() as u64);
        if size != Some((end - HEADER) as u64) || crc32fast::hash(&bytes[..end]) != short(end) {
            return Err(PolicyError::Damaged);
        }
        let len = long(32) as usize;
        Ok(Self { header, len, bytes })
    }

    pub(super) fn find(&self, hash: u64) -> Option<Entry> {
        let entries = &self.bytes[HEADER..self.bytes.len() - CHECKSUM];
        let (entry, action) = match self.header.uses_hints {
            true => (search::<24>(entries, hash)?, u32::MAX),
            false => {
                let entry = search::<28>(entries, hash)?;
                (entry, u32::from_le_bytes(array(entry, 24)))
            }
        };
        let value = interval(entry, 8);
        Some(Entry {
            hash,
            value,
            action,
        })
    }
}

fn search<const SIZE: usize>(entries: &[u8], hash: u64) -> Option<&[u8]> {
    let (entries, _) = entries.as_chunks::<SIZE>();
    let at = entries.binary_search_by_key(&hash, |entry| u64::from_le_bytes(array(entry, 0)));
    Some(&entries[at.ok()?])
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[at + index])
}

fn interval(bytes: &[u8], at: usize) -> Interval {
    let [lower, upper] = [at, at + 8].map(|at| f64::from_le_bytes(array(bytes, at)));
    Interval::new(lower, upper)
}
