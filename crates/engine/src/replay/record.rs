//! One move and the tile after it. A `.vrs` file holds that in 21 bits, as three base-128 digits.

use std::time::Duration;

use super::ReplayFault;
use crate::{Cell, Direction, Spawn, Tile};

/// For each time bucket, its first millisecond and its step.
const BUCKETS: [(u64, u64); 8] = [
    (0, 1),
    (256, 3),
    (1024, 12),
    (4096, 48),
    (16_384, 192),
    (65_536, 768),
    (266_734, 3072),
    (1_053_166, 12_288),
];

/// The order in which the formats other than `.vrs` number the directions.
pub(super) const CLOCKWISE: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

pub(super) fn spawn(row: usize, column: usize, is_four: bool) -> Result<Spawn, ReplayFault> {
    let cell = Cell::new(row, column).ok_or(ReplayFault::OffBoard)?;
    Ok(Spawn {
        cell,
        tile: if is_four { Tile::FOUR } else { Tile::TWO },
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) direction: Direction,
    pub(super) spawn: Spawn,
    pub(super) time: Time,
}

impl Record {
    pub(super) fn new(direction: Direction, spawn: Spawn, time: Option<Duration>) -> Self {
        Self {
            direction,
            spawn,
            time: time.map_or(Time::UNKNOWN, Time::new),
        }
    }

    /// The next record of `characters`.
    pub(super) fn read(characters: &mut impl Iterator<Item = char>) -> Result<Self, ReplayFault> {
        let mut bits = 0;
        for _ in 0..3 {
            // A file that ends within a character is decoded with U+FFFD in its place.
            let character = characters.next().filter(|&c| c != '\u{FFFD}');
            let character = character.ok_or(ReplayFault::Cut)?;
            bits = bits << 7 | digit(character).ok_or(ReplayFault::Character(character))?;
        }
        if bits & 8 != 0 {
            return Err(ReplayFault::SpawnTile);
        }
        Ok(Self {
            direction: Direction::ALL[bits & 3],
            spawn: spawn(bits >> 7 & 7, bits >> 4 & 7, bits & 4 != 0)?,
            time: Time {
                bucket: (bits >> 10 & 7) as u8,
                steps: (bits >> 13) as u8,
            },
        })
    }

    pub(super) fn characters(self) -> [char; 3] {
        let bits = self.direction.index()
            | usize::from(self.spawn.tile == Tile::FOUR) << 2
            | self.spawn.cell.column() << 4
            | self.spawn.cell.row() << 7
            | usize::from(self.time.bucket) << 10
            | usize::from(self.time.steps) << 13;
        [14, 7, 0].map(|shift| character((bits >> shift & 127) as u8))
    }
}

fn digit(character: char) -> Option<usize> {
    Some(usize::from(match u8::try_from(character).ok()? {
        code @ b'0'..=b'9' => code - b'0',
        code @ b'a'..=b'z' => code - b'a' + 10,
        code @ b'A'..=b'Z' => code - b'A' + 36,
        code @ 0xC0.. => code - 0xC0 + 62,
        0xA4 => 126,
        0xBE => 127,
        _ => return None,
    }))
}

fn character(digit: u8) -> char {
    char::from(match digit {
        0..10 => b'0' + digit,
        10..36 => b'a' + (digit - 10),
        36..62 => b'A' + (digit - 36),
        62..126 => 0xC0 + (digit - 62),
        126 => 0xA4,
        _ => 0xBE,
    })
}

/// A time as the format keeps it: the longer, the coarser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Time {
    bucket: u8,
    steps: u8,
}

impl Time {
    const UNKNOWN: Self = Self {
        bucket: 7,
        steps: 255,
    };

    /// Rounds down.
    fn new(time: Duration) -> Self {
        let milliseconds = u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
        let bucket = BUCKETS.partition_point(|&(first, _)| first <= milliseconds) - 1;
        let (first, step) = BUCKETS[bucket];
        let most = if bucket == 7 { 254 } else { 255 };
        Self {
            bucket: bucket as u8,
            steps: ((milliseconds - first) / step).min(most) as u8,
        }
    }

    pub(super) fn duration(self) -> Option<Duration> {
        let (first, step) = BUCKETS[usize::from(self.bucket)];
        (self != Self::UNKNOWN).then(|| Duration::from_millis(first + step * u64::from(self.steps)))
    }
}
