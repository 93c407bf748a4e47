//! Logs of runs: one line a game, written as it ends.

mod lines;
mod report;

use std::collections::HashSet;
use std::path::Path;

use oddsmith_engine::Player;

use self::lines::{FORMAT, GameLine, Header};
pub use self::report::{Comparison, Report, Run};
use crate::journal::{Entry, Journal};
use crate::{Arena, ArenaError, FileError, GameRecord, Runner, Summary};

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
/// Log::open(&path, Arena::new(10)?, "first legal")?.play(|| FirstLegal, |_| {})?;
///
/// let longer = Log::open(&path, Arena::new(30)?, "first legal")?;
/// assert_eq!(longer.summary().games(), 10);
/// assert_eq!(longer.play(|| FirstLegal, |_| {})?.games(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Log {
    arena: Arena,
    journal: Journal,
    played: HashSet<u64>,
    summary: Summary,
}

impl Log {
    /// Creates the log at `path`, or reads the games that it already has.
    ///
    /// `player` names the player in reports. Put every setting into it that changes play: it is all
    /// that keeps two players' games from being mixed. The run may have more games than before.
    ///
    /// # Errors
    ///
    /// If the file is no log, is damaged, is in use, or belongs to another run.
    pub fn open(path: impl AsRef<Path>, arena: Arena, player: &str) -> Result<Self, FileError> {
        let (mut played, mut summary, mut planned) = (HashSet::new(), Summary::default(), 0);
        let mut journal = Journal::open(path.as_ref(), FORMAT, |reader| {
            while let Some(entry) = reader.next::<Header, GameLine>()? {
                match entry {
                    Entry::Header(header) => {
                        let earlier = header.arena().map_err(|cause| reader.corrupt(cause))?;
                        FileError::unless_same([
                            ("player", header.player == player),
                            ("seed", earlier.seed == arena.seed),
                            ("board or chance of a 4", earlier.rules == arena.rules),
                            ("tile to stop at", earlier.stop_at == arena.stop_at),
                            ("shard", earlier.shard == arena.shard),
                            ("(larger) number of games", earlier.games <= arena.games),
                        ])?;
                        planned = earlier.games.max(planned);
                    }
                    Entry::Record(line) => {
                        let game = line.record(&arena).map_err(|cause| reader.corrupt(cause))?;
                        if !played.insert(game.id.index()) {
                            return Err(reader.corrupt(lines::repeated(&game, &arena)));
                        }
                        summary.add(&game);
                    }
                }
            }
            Ok(())
        })?;
        if planned < arena.games {
            journal.append_header(&Header::new(&arena, player))?;
        }
        Ok(Self {
            arena,
            journal,
            played,
            summary,
        })
    }

    /// The games that the file already has.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Plays the other games as [`Arena::play_with`] does, and sums up old and new together.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`], or if a write fails. The file then keeps every game before it.
    pub fn play<P: Player>(
        self,
        new_player: impl Fn() -> P + Sync,
        on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<Summary, ArenaError> {
        self.runner().with_games(on_game).play(new_player)
    }

    /// The other games as a run that can be watched and stopped.
    pub fn runner<'a>(mut self) -> Runner<'a> {
        let save = move |game: &GameRecord| Ok(self.journal.append(&GameLine::new(game))?);
        Runner::resuming(self.arena, self.played, self.summary, save)
    }
}
