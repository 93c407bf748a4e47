//! Logs of runs, with one line for each game, written as it ends.

mod identity;
mod lines;
mod part;
mod report;

use std::collections::VecDeque;
use std::path::Path;

use oddsmith_engine::{Opponent, Player, Tile};

pub use self::identity::Identity;
use self::lines::{FORMAT, GameLine, Header};
use self::part::Part;
pub use self::report::{Comparison, Report, Run};
use crate::journal::{self, Journal};
use crate::record::Sides;
use crate::{Arena, ArenaError, FileError, GameRecord, Summary, parallel};

/// A log without a fingerprint is verified on at least this many games and moves, if it has them.
const VERIFIED_GAMES: usize = 4;
const VERIFIED_MOVES: u64 = 20_000;

/// The index, score and number of moves of a game.
type Outcome = [u64; 3];

/// An [`Arena`] run that is written to a file game by game, and resumes from it.
///
/// ```
/// # use oddsmith_engine::{Board, Direction, Player};
/// # struct FirstLegal;
/// # impl Player for FirstLegal {
/// #     fn choose(&mut self, board: &Board) -> Option<Direction> { board.legal_moves().next() }
/// # }
/// use oddsmith_arena::{Arena, Log};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("first.jsonl");
/// Log::open(&path, Arena::new(10)?, "first legal")?.play(|| FirstLegal)?;
///
/// let longer = Log::open(&path, Arena::new(30)?, "first legal")?;
/// assert_eq!(longer.summary().games(), 10);
/// assert_eq!(longer.play(|| FirstLegal)?.games(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Log {
    journal: Journal,
    run: Part,
    /// The games that the player has to reproduce before it may add any.
    to_verify: Vec<Outcome>,
    /// The header to write before the next game, if the last one does not describe this run.
    header: Option<Header>,
}

impl Log {
    /// Creates the log at `path`, or reads the games that it already has. The arena may have more
    /// games than before.
    ///
    /// If the log has the player's name but no fingerprint, [`play`](Self::play) first replays some
    /// of its first and last games, and continues only if they come out the same.
    ///
    /// # Errors
    ///
    /// If the file is not a log, is damaged, is in use, or belongs to another run.
    pub fn open(
        path: impl AsRef<Path>,
        arena: Arena,
        player: impl Into<Identity>,
    ) -> Result<Self, FileError> {
        let mut run = Part::new(player.into(), arena);
        let (mut to_verify, mut needs_header, mut adopts) = (Vec::new(), true, false);
        let journal = Journal::open(path.as_ref(), FORMAT, |reader| {
            let mut outcomes = VecDeque::new();
            for part in Part::read_all(reader, |game| outcomes.push_back(outcome(game)))? {
                adopts = run.player.must_verify(&part.player)?;
                check_same_games(&part, &run.arena)?;
                let outcomes = outcomes.drain(..part.played.len());
                if adopts {
                    to_verify.extend(sample(outcomes.collect()));
                }
                needs_header = adopts || part.arena.games < run.arena.games;
                run.merge(part)?;
            }
            Ok(())
        })?;
        let header = needs_header.then(|| Header::new(&run.arena, run.player.clone(), adopts));
        Ok(Self {
            journal,
            run,
            to_verify,
            header,
        })
    }

    /// Whether `head`, the first bytes of a file, is the start of a log.
    pub fn recognises(head: &[u8]) -> bool {
        journal::begins_as(FORMAT, head)
    }

    /// The games that the file already has.
    pub fn summary(&self) -> &Summary {
        &self.run.summary
    }

    /// Plays the missing games as [`Arena::play`] does, and summarises them with the earlier ones.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`], if a write fails, or if the player does not reproduce a log that has no
    /// fingerprint. The file keeps every game that had finished.
    pub fn play<P: Player>(self, new_player: impl Fn() -> P + Sync) -> Result<Summary, ArenaError> {
        self.resume(|| Sides::alone(new_player()))
    }

    /// Like [`play`](Self::play), for [`Arena::play_against`]. Include the opponent in the identity.
    ///
    /// # Errors
    ///
    /// As for those two methods.
    pub fn play_against<P: Player, O: Opponent>(
        self,
        new_player: impl Fn() -> P + Sync,
        new_opponent: impl Fn() -> O + Sync,
    ) -> Result<Summary, ArenaError> {
        self.resume(|| Sides::against(new_player(), new_opponent()))
    }

    fn resume<'a, P: Player>(
        mut self,
        new_sides: impl Fn() -> Sides<'a, P> + Sync,
    ) -> Result<Summary, ArenaError> {
        let (run, arena) = (&self.run, &self.run.arena);
        let verify = |sides: &mut Sides<'a, P>, logged: &Outcome| {
            if outcome(&sides.play(arena, logged[0], None)?) != *logged {
                return Err(FileError::NotReproduced.into());
            }
            Ok(())
        };
        parallel::for_each(
            self.to_verify.iter(),
            arena.threads(),
            &new_sides,
            verify,
            Ok,
        )?;
        if let Some(header) = &self.header {
            self.journal.append_header(header)?;
        }
        let save = |game: &GameRecord| Ok(self.journal.append(&GameLine::new(game))?);
        arena.play_rest(&run.played, run.summary.clone(), new_sides, save)
    }
}

fn check_same_games(part: &Part, arena: &Arena) -> Result<(), FileError> {
    let earlier = &part.arena;
    // In version 1, games on large boards ended at a smaller tile than they do now.
    let ends_alike = |tile| arena.stops_with(tile) || tile == Tile::MAX;
    FileError::unless_same([
        ("seed", earlier.seed == arena.seed),
        ("board or probability of a 4", earlier.rules == arena.rules),
        ("tile to stop at", earlier.stop_at == arena.stop_at),
        ("shard", earlier.shard == arena.shard),
        ("(larger) number of games", earlier.games <= arena.games),
        (
            "largest tile",
            part.summary.stopped_at().is_none_or(ends_alike),
        ),
    ])
}

fn outcome(game: &GameRecord) -> Outcome {
    [game.id.index(), game.score, game.moves()]
}

/// Takes games from both ends, so that a log whose player changed midway is noticed too.
fn sample(mut games: VecDeque<Outcome>) -> Vec<Outcome> {
    let (mut sample, mut moves) = (Vec::new(), 0);
    while !games.is_empty() && (sample.len() < VERIFIED_GAMES || moves < VERIFIED_MOVES) {
        for game in [games.pop_front(), games.pop_back()].into_iter().flatten() {
            moves += game[2];
            sample.push(game);
        }
    }
    sample
}
