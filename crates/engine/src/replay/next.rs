//! The replays of 2048next: a prefix, and base64 of these bytes.
//!
//! | Bytes | Hold |
//! |---|---|
//! | `RPL1`, 3 more | 16 × rows + columns; flags; the count of opening tiles |
//! | LEB128 | The time of the start, if flag 1 is set |
//! | 1 each | An opening tile: its cell, + 16 for a 4 |
//! | 1 and LEB128 each | A move: direction + 4 × cell + 64 for a 4, and its milliseconds; or a tag below |
//! | 4 | The CRC-32 of all that |

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use super::record::{CLOCKWISE, Record, spawn};
use super::{Replay, ReplayError, ReplayFault, place};
use crate::{Board, Size, Spawn, Tile};

const PREFIX: &str = "REPLAY_v1RPL_B64_";
pub(super) const MAGIC: &[u8] = b"RPL1";

const UNDO: u8 = 128;
const UNDO_SEVERAL: u8 = 129;
/// Five bits for each cell's exponent, the lowest bit first.
const BOARD: u8 = 130;
const EXTENSION: u8 = 131;
const END: u8 = 132;

/// The extensions that change the game: its rules, and a new tile above 4.
const RULES: u64 = 2;
const LARGE_SPAWN: u64 = 8;

const UNKNOWN_TIME: u64 = u32::MAX as u64;

/// `None` if the text lacks the prefix.
pub(super) fn read(text: &str) -> Option<Result<Replay, ReplayError>> {
    let start = text
        .to_ascii_lowercase()
        .find(&PREFIX.to_ascii_lowercase())?;
    let body = text[start + PREFIX.len()..].replace(char::is_whitespace, "");
    let bytes = STANDARD_NO_PAD.decode(body.trim_end_matches(['=', '"', '\'', '`']));
    let bytes = bytes.map_err(|_| ReplayError::Next("its base64 is damaged or cut short"));
    Some(bytes.and_then(|bytes| read_binary(&bytes)))
}

pub(super) fn read_binary(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let checked = bytes
        .split_last_chunk()
        .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
    let (body, _) = checked.ok_or(ReplayError::Next(
        "its checksum is wrong, so it is damaged or cut short",
    ))?;
    let mut input = Input(
        body.strip_prefix(MAGIC)
            .ok_or(ReplayError::Next("it is not in version 1"))?,
    );
    let (shape, flags, count) = (input.byte()?, input.byte()?, input.byte()?);
    let size = Size::new(usize::from(shape >> 4), usize::from(shape & 15))?;
    if flags & 1 != 0 {
        input.number()?;
    }
    let tile = |cell: u8, is_four| {
        spawn(
            usize::from(cell) / size.columns(),
            usize::from(cell) % size.columns(),
            is_four,
        )
    };
    let opening = input
        .take(count.into())?
        .iter()
        .map(|&byte| tile(byte & 15, byte & 16 != 0));
    let opening: Vec<Spawn> = opening
        .collect::<Result<_, _>>()
        .map_err(ReplayError::Opening)?;
    let mut replay = match opening[..] {
        [first, second] => Replay::new(size, [first, second])?,
        _ => Replay::from_board(
            opening
                .into_iter()
                .try_fold(Board::empty(size), place)
                .map_err(ReplayError::Opening)?,
        )?,
    };

    let mut earlier = Vec::new();
    while !input.0.is_empty() {
        match input.byte()? {
            tag @ ..UNDO => {
                let spawn =
                    tile(tag >> 2 & 15, tag & 64 != 0).map_err(|fault| replay.refuse(fault))?;
                let time = Some(input.number()?).filter(|&time| time != UNKNOWN_TIME);
                earlier.push((replay.board, replay.score));
                replay.add(Record::new(
                    CLOCKWISE[usize::from(tag & 3)],
                    spawn,
                    time.map(Duration::from_millis),
                ))?;
            }
            tag @ (UNDO | UNDO_SEVERAL) => {
                let (count, _time) = (
                    if tag == UNDO { 1 } else { input.number()? },
                    input.number()?,
                );
                for _ in 0..count {
                    (replay.board, replay.score) = earlier
                        .pop()
                        .ok_or(ReplayError::Next("it undoes more moves than were made"))?;
                    replay.records.pop();
                }
            }
            BOARD => match input.board(size)? {
                board if board == replay.board => {}
                board if earlier.is_empty() => replay = Replay::from_board(board)?,
                _ => return Err(ReplayError::Next("its board is replaced within the game")),
            },
            EXTENSION => match (
                input.number()?,
                input.number().and_then(|length| input.take(length))?,
            ) {
                (RULES, b"fibonacci") => {
                    return Err(ReplayError::Next("its tiles are Fibonacci numbers"));
                }
                (LARGE_SPAWN, _) => return Err(replay.refuse(ReplayFault::SpawnTile)),
                _ => {}
            },
            END if input.0.is_empty() => {}
            END => return Err(ReplayError::Next("it goes on past its end")),
            _ => {
                return Err(ReplayError::Next(
                    "it has a diagonal move, or a record of an unknown kind",
                ));
            }
        }
    }
    if replay.start == Board::empty(size) {
        return Err(ReplayError::Opening(ReplayFault::Cut));
    }
    Ok(replay)
}

/// For a game from a set position, which `.vrs` cannot hold.
pub(super) fn write(replay: &Replay) -> String {
    let size = replay.start.size();
    let mut bytes = [
        MAGIC,
        &[(16 * size.rows() + size.columns()) as u8, 4, 0, BOARD],
    ]
    .concat();
    let exponents = replay
        .start
        .tiles()
        .zip(0..)
        .map(|(tile, cell)| u128::from(tile.exponent()) << (5 * cell));
    bytes.extend(&exponents.sum::<u128>().to_le_bytes()[..board_length(size)]);
    for Record {
        direction,
        spawn,
        time,
    } in &replay.records
    {
        let turns = CLOCKWISE
            .iter()
            .take_while(|&other| other != direction)
            .count();
        let cell = spawn.cell.row() * size.columns() + spawn.cell.column();
        bytes.push((turns + 4 * cell + 64 * usize::from(spawn.tile == Tile::FOUR)) as u8);
        let mut time = time
            .duration()
            .map_or(UNKNOWN_TIME, |time| time.as_millis() as u64);
        while time > 127 {
            bytes.push(time as u8 | 128);
            time >>= 7;
        }
        bytes.push(time as u8);
    }
    bytes.push(END);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("{PREFIX}{}", STANDARD.encode(bytes))
}

fn board_length(size: Size) -> usize {
    (5 * size.cells().len()).div_ceil(8)
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, length: u64) -> Result<&'a [u8], ReplayError> {
        let taken = usize::try_from(length)
            .ok()
            .and_then(|length| self.0.split_off(..length));
        taken.ok_or(ReplayError::Next("it ends within a record"))
    }

    fn byte(&mut self) -> Result<u8, ReplayError> {
        Ok(self.take(1)?[0])
    }

    /// In LEB128: seven bits a byte, the lowest first.
    fn number(&mut self) -> Result<u64, ReplayError> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        Err(ReplayError::Next("a number is too long"))
    }

    fn board(&mut self, size: Size) -> Result<Board, ReplayError> {
        let bytes = self.take(board_length(size) as u64)?.iter().rev();
        let bits = bytes.fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
        let tiles = (0..size.cells().len()).map(|cell| {
            Tile::from_exponent((bits >> (5 * cell)) as u8 & 31)
                .filter(|&tile| tile <= size.max_tile())
        });
        let tiles: Vec<Tile> = tiles
            .collect::<Option<_>>()
            .ok_or(ReplayError::Next("a tile is above 131072"))?;
        Ok(Board::from_fn(size, |cell| {
            tiles[cell.row() * size.columns() + cell.column()]
        }))
    }
}
