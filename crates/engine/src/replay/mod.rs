//! Recorded games.

mod error;
mod next;
mod older;
mod reading;
mod record;
mod vrs;

use std::fmt;
use std::time::Duration;

pub use self::error::{ReplayError, ReplayFault};
use self::record::Record;
use crate::{Board, Direction, Game, GameId, Rules, Size, Spawn, Spawner, Tile};

/// A game from its opening tiles on. It only ever holds moves that can be played.
///
/// It is written as a `.vrs` file, the replay format of 2048verse, and read from that or two others.
///
/// ```
/// use oddsmith_engine::{Direction, Replay};
///
/// let replay: Replay = "4x4-1_00000g00O".parse()?;
/// assert_eq!(replay.board().rows()[0], [4, 0, 0, 2]);
/// assert_eq!((replay.moves(), replay.score()), (1, 4));
/// assert!(replay.steps().all(|step| step.direction == Direction::Left));
/// assert_eq!(Replay::from_bytes(&replay.to_bytes())?, replay);
/// # Ok::<(), oddsmith_engine::ReplayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The site's name for the kind of game, kept so that a file is written as it was read.
    mode: String,
    /// `None` for a game from a set position.
    opening: Option<[Record; 2]>,
    records: Vec<Record>,
    start: Board,
    board: Board,
    score: u64,
}

/// One move of a [`Replay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The board that the player saw.
    pub board: Board,
    /// The points before the move.
    pub score: u64,
    /// The move.
    pub direction: Direction,
    /// The tile that followed it.
    pub spawn: Spawn,
    /// How long the player took, as precisely as the format keeps it, if that is known.
    pub time: Option<Duration>,
}

impl Replay {
    /// A game with these opening tiles and no move yet.
    ///
    /// # Errors
    ///
    /// If a tile is no 2 or 4, lies off the board, or both are on one cell.
    pub fn new(size: Size, opening: [Spawn; 2]) -> Result<Self, ReplayError> {
        Self::open(
            size,
            "1",
            opening.map(|spawn| Record::new(Direction::Up, spawn, None)),
        )
    }

    /// A game from a set position, with no move yet. Unless that is two opening tiles, `.vrs` cannot
    /// hold it, and it is written in the format of 2048next.
    ///
    /// # Errors
    ///
    /// If the board is larger than 4x4.
    pub fn from_board(start: Board) -> Result<Self, ReplayError> {
        let tiles = start.size().cells().map(|cell| Spawn {
            cell,
            tile: start.tile(cell),
        });
        let tiles: Vec<Spawn> = tiles.filter(|spawn| !spawn.tile.is_empty()).collect();
        let opened = tiles
            .try_into()
            .ok()
            .and_then(|opening| Self::new(start.size(), opening).ok());
        opened.map_or_else(|| Self::at(start), Ok)
    }

    /// The seeded game `id`, in which the player made `moves`, each with the time that it took.
    ///
    /// # Errors
    ///
    /// If one of the moves is illegal in that game.
    pub fn of_game(
        rules: Rules,
        id: GameId,
        moves: impl IntoIterator<Item = (Direction, Option<Duration>)>,
    ) -> Result<Self, ReplayError> {
        let (mut spawner, mut board) = (Spawner::new(id, rules.four()), Board::empty(rules.size()));
        let mut open = || {
            let spawn = spawner.draw(board.empty_cells()).ok_or(ReplayFault::Cut)?;
            board = place(board, spawn)?;
            Ok(spawn)
        };
        let opening = [
            open().map_err(ReplayError::Opening)?,
            open().map_err(ReplayError::Opening)?,
        ];
        let (mut replay, mut game) = (Self::new(rules.size(), opening)?, Game::new(rules, id));
        for (direction, time) in moves {
            let turn = game
                .play(direction)
                .map_err(|_| replay.refuse(ReplayFault::Illegal(direction)))?;
            replay.push(direction, turn.spawn, time)?;
        }
        Ok(replay)
    }

    /// Adds a move and the tile that followed it.
    ///
    /// # Errors
    ///
    /// If the move or the spawn is impossible. The replay then stays as it was.
    pub fn push(
        &mut self,
        direction: Direction,
        spawn: Spawn,
        time: Option<Duration>,
    ) -> Result<(), ReplayError> {
        self.add(Record::new(direction, spawn, time))
    }

    /// The contents of its file, in Latin-1.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_string().chars().map(|c| c as u8).collect()
    }

    /// What the name of its file should end with: `vrs`, or `txt` for the text of 2048next.
    pub fn extension(&self) -> &'static str {
        if self.opening.is_some() { "vrs" } else { "txt" }
    }

    /// The number of moves. The opening tiles are none.
    pub fn moves(&self) -> usize {
        self.records.len()
    }

    /// The points after the last move.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The last board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves in order, each with the board that it was made on.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.records
            .iter()
            .scan((self.start, 0), |(board, score), record| {
                let step = Step {
                    board: *board,
                    score: *score,
                    direction: record.direction,
                    spawn: record.spawn,
                    time: record.time.duration(),
                };
                let (next, gain) = play(board, record).ok()?;
                (*board, *score) = (next, *score + u64::from(gain));
                Some(step)
            })
    }

    fn open(size: Size, mode: &str, opening: [Record; 2]) -> Result<Self, ReplayError> {
        let placed = opening
            .iter()
            .try_fold(Board::empty(size), |board, record| {
                place(board, record.spawn)
            });
        let start = placed.map_err(ReplayError::Opening)?;
        Ok(Self {
            mode: mode.to_owned(),
            opening: Some(opening),
            ..Self::at(start)?
        })
    }

    fn at(start: Board) -> Result<Self, ReplayError> {
        if !start.size().fits_bitboard() {
            return Err(ReplayError::UnsupportedSize(start.size()));
        }
        Ok(Self {
            mode: String::new(),
            opening: None,
            records: Vec::new(),
            start,
            board: start,
            score: 0,
        })
    }

    fn add(&mut self, record: Record) -> Result<(), ReplayError> {
        let (board, gain) = play(&self.board, &record).map_err(|fault| self.refuse(fault))?;
        self.board = board;
        self.score += u64::from(gain);
        self.records.push(record);
        Ok(())
    }

    /// Blames the next move.
    fn refuse(&self, fault: ReplayFault) -> ReplayError {
        ReplayError::Move {
            number: self.moves() + 1,
            fault,
        }
    }
}

/// The text to paste. A file holds [`Replay::to_bytes`].
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.opening {
            Some(opening) => vrs::write(self, opening, f),
            None => f.write_str(&next::write(self)),
        }
    }
}

fn play(board: &Board, record: &Record) -> Result<(Board, u32), ReplayFault> {
    let slide = board.slide(record.direction).ok().flatten();
    let slide = slide.ok_or(ReplayFault::Illegal(record.direction))?;
    Ok((place(slide.after, record.spawn)?, slide.gain))
}

fn place(board: Board, spawn: Spawn) -> Result<Board, ReplayFault> {
    if ![Tile::TWO, Tile::FOUR].contains(&spawn.tile) {
        return Err(ReplayFault::SpawnTile);
    }
    if !board.tile(spawn.cell).is_empty() {
        return Err(ReplayFault::Occupied(spawn.cell));
    }
    board
        .with_tile(spawn.cell, spawn.tile)
        .map_err(|_| ReplayFault::OffBoard)
}
