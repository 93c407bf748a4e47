//! Saving the games of an arena run as `.vrs` replays.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use oddsmith::arena::Arena;
use oddsmith::engine::{Board, Direction, Game, GameId, Player, Replay, Rules, Size};

use crate::error::{Error, Result};
use crate::sync::lock;

/// Where the games go, if anywhere.
pub(crate) struct Replays {
    folder: Option<PathBuf>,
    arena: Arena,
    failure: Mutex<Option<Error>>,
}

impl Replays {
    pub(crate) fn new(folder: Option<&Path>, arena: Arena) -> Result<Self> {
        if let Some(folder) = folder {
            std::fs::create_dir_all(folder).map_err(|error| {
                Error::failure(format!("cannot create {}: {error}", folder.display()))
            })?;
        }
        Ok(Self {
            folder: folder.map(Path::to_owned),
            arena,
            failure: Mutex::new(None),
        })
    }

    /// `player`, saving each game with its last move: before a log can count that game as done.
    pub(crate) fn record<P: Player>(&self, player: P) -> Recorder<'_, P> {
        Recorder {
            player,
            replays: self,
            game: None,
            moves: Vec::new(),
        }
    }

    /// The outcome of the run, unless a failed write is what stopped it.
    pub(crate) fn finish<T>(self, outcome: Result<T>) -> Result<T> {
        lock(&self.failure).take().map_or(outcome, Err)
    }

    /// Saves `game` if it has ended, and says whether the run may go on.
    fn save_if_ended(&self, game: &Game, moves: &[(Direction, Option<Duration>)]) -> bool {
        let is_stopped = self
            .arena
            .stop_at()
            .is_some_and(|tile| game.board().max_tile() >= tile);
        let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| is_stopped || game.is_over())
        else {
            return true;
        };
        let path = folder.join(format!(
            "seed{}-game{}.vrs",
            game.id().seed(),
            game.id().index()
        ));
        let replay =
            Replay::of_game(game.rules(), game.id(), moves.iter().copied()).map_err(Error::failure);
        let Err(error) = replay.and_then(|replay| {
            Ok(oddsmith::base::Destination::new(&path)?.write(replay.to_bytes())?)
        }) else {
            return true;
        };
        lock(&self.failure).get_or_insert(error);
        false
    }
}

pub(crate) struct Recorder<'a, P> {
    player: P,
    replays: &'a Replays,
    /// A copy of the arena's game, which the seed makes the same.
    game: Option<Game>,
    moves: Vec<(Direction, Option<Duration>)>,
}

impl<P: Player> Player for Recorder<'_, P> {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let Some(game) = &mut self.game else {
            return self.player.choose(board);
        };
        let asked = Instant::now();
        let direction = self.player.choose(board)?;
        self.moves.push((direction, Some(asked.elapsed())));
        let may_go_on =
            game.play(direction).is_err() || self.replays.save_if_ended(game, &self.moves);
        may_go_on.then_some(direction)
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.player.start(rules, id);
        self.moves.clear();
        self.game = self.replays.folder.as_ref().map(|_| Game::new(rules, id));
        if let Some(opening) = &self.game {
            self.replays.save_if_ended(opening, &[]);
        }
    }

    fn supports(&self, size: Size) -> bool {
        self.player.supports(size)
    }
}
