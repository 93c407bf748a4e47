//! Playing an arena's games with a signal to stop, reports of progress, and replays.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::{fmt, io};

use oddsmith_base::Cancel;
use oddsmith_engine::{GameId, Opponent, Player, Replay, ReplayError, Rules};

use crate::record::Turns;
use crate::stretches::Run;
use crate::{Arena, ArenaError, GameRecord, Stretches, Summary, parallel};

/// How far a [`Runner`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games that have ended, without those that a log already had.
    pub done: u64,
    /// The games that this runner has to play.
    pub total: u64,
}

type OnGame<'a> = dyn FnMut(&GameRecord) -> Result<(), ArenaError> + Send + 'a;
type OnReplay<'a> = dyn Fn(GameId, Replay) -> io::Result<()> + Send + Sync + 'a;

/// The games of an [`Arena`], ready to be played. Use it to watch a run, stop it, or keep its moves.
///
/// ```
/// # use oddsmith_engine::{Board, Direction, Player};
/// # struct FirstLegal;
/// # impl Player for FirstLegal {
/// #     fn choose(&mut self, board: &Board) -> Option<Direction> { board.legal_moves().next() }
/// # }
/// use std::ops::ControlFlow;
///
/// let summary = oddsmith_arena::Arena::new(3)?
///     .runner()
///     .with_progress(|progress| {
///         println!("{} of {}", progress.done, progress.total);
///         ControlFlow::Continue(())
///     })
///     .with_replays(|id, replay| {
///         println!("game {} began with {:?}", id.index(), replay.steps().next());
///         Ok(())
///     })
///     .play(|| FirstLegal)?;
/// assert_eq!(summary.games(), 3);
/// # Ok::<(), oddsmith_arena::ArenaError>(())
/// ```
#[must_use]
pub struct Runner<'a> {
    arena: Arena,
    /// The indices of the games that an earlier run played, which `summary` already counts.
    played: HashSet<u64>,
    summary: Summary,
    on_game: Box<OnGame<'a>>,
    on_replay: Option<Box<OnReplay<'a>>>,
    report: Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>,
    cancel: Cancel,
}

impl Arena {
    /// Plays the games. Each thread calls `new_player` once.
    ///
    /// # Errors
    ///
    /// If the player does not support the board, or fails to choose a legal move.
    pub fn play<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Summary, ArenaError> {
        self.runner().play(new_player)
    }

    /// Like [`Arena::play`], and shows each game to `on_game` as it ends, in no fixed order.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`].
    pub fn play_with<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
        on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<Summary, ArenaError> {
        self.runner().with_games(on_game).play(new_player)
    }

    /// Measures where games are lost: each game becomes a run that tries its crowded
    /// [stretches](Stretches) several times. Each thread calls `new_player` once.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`].
    pub fn stretches<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Stretches, ArenaError> {
        self.runner().stretches(new_player)
    }

    /// These games as a run that can be watched and stopped.
    pub fn runner<'a>(&self) -> Runner<'a> {
        Runner::resuming(*self, HashSet::new(), Summary::default(), |_| Ok(()))
    }
}

impl<'a> Runner<'a> {
    /// Plays the games that are not `played` yet, and has each one saved.
    pub(crate) fn resuming(
        arena: Arena,
        played: HashSet<u64>,
        summary: Summary,
        save: impl FnMut(&GameRecord) -> Result<(), ArenaError> + Send + 'a,
    ) -> Self {
        Self {
            arena,
            played,
            summary,
            on_game: Box::new(save),
            on_replay: None,
            report: Box::new(|_| ControlFlow::Continue(())),
            cancel: Cancel::new(),
        }
    }

    /// Stops the run within a move once `cancel` is raised.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Calls `report` after each game. [`ControlFlow::Break`] stops the run.
    pub fn with_progress(
        self,
        report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        let report = Box::new(report);
        Self { report, ..self }
    }

    /// Shows each game to `show` as it ends, in no fixed order.
    pub fn with_games(self, mut show: impl FnMut(&GameRecord) + Send + 'a) -> Self {
        let mut earlier = self.on_game;
        let on_game = Box::new(move |game: &GameRecord| earlier(game).map(|()| show(game)));
        Self { on_game, ..self }
    }

    /// Hands the moves of each game to `keep`, on the thread that played it. That comes before a log
    /// counts the game, so a resumed run lacks no replay.
    pub fn with_replays(
        self,
        keep: impl Fn(GameId, Replay) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self {
            on_replay: Some(Box::new(keep)),
            ..self
        }
    }

    /// Plays the games. Each thread calls `new_player` once.
    ///
    /// # Errors
    ///
    /// [`ArenaError::Cancelled`] if the run was stopped; a log then has every game that ended.
    /// Otherwise as for [`Arena::play`], or if a log or a replay cannot be written.
    pub fn play<P: Player>(self, new_player: impl Fn() -> P + Sync) -> Result<Summary, ArenaError> {
        let arena = self.arena;
        self.run(new_player, |player, index, cancel, turns| {
            GameRecord::play(player, &arena, index, cancel, turns)
        })
    }

    /// Like [`play`](Self::play), but after the two opening tiles an opponent chooses every spawn. Its
    /// time is no part of the waits. For a log, put the opponent into the player's name.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play), or if the opponent makes an illegal spawn.
    pub fn play_against<P: Player, O: Opponent>(
        self,
        new_player: impl Fn() -> P + Sync,
        new_opponent: impl Fn() -> O + Sync,
    ) -> Result<Summary, ArenaError> {
        let (arena, new_pair) = (self.arena, || (new_player(), new_opponent()));
        self.run(new_pair, |(player, opponent), index, cancel, turns| {
            GameRecord::play_against(player, Some(opponent), (&arena, index), cancel, turns)
        })
    }

    /// Has each thread make its `new_sides`, and `play_game` with them by index.
    fn run<S>(
        mut self,
        new_sides: impl Fn() -> S + Sync,
        play_game: impl Fn(&mut S, u64, &Cancel, Option<&mut Turns>) -> Result<GameRecord, ArenaError>
        + Sync,
    ) -> Result<Summary, ArenaError> {
        let arena = self.arena;
        if self.on_replay.is_some() && !arena.rules.size().fits_bitboard() {
            return Err(ArenaError::UnsupportedSize("replays", arena.rules.size()));
        }
        let mut progress = Progress {
            done: 0,
            total: arena.shard.games(arena.games) - self.summary.games(),
        };
        // `Break` ends the games on the other threads too, but must not raise the caller's signal.
        let cancel = Cancel::when(move || self.cancel.is_cancelled());
        let play = |sides: &mut S, index| {
            let mut turns = self.on_replay.as_ref().map(|_| Turns::new());
            let game = play_game(sides, index, &cancel, turns.as_mut())?;
            if let Some((keep, turns)) = self.on_replay.as_ref().zip(turns) {
                let replay = replay(arena.rules(), game.id, turns).map_err(io::Error::other);
                (replay.and_then(|replay| keep(game.id, replay))).map_err(ArenaError::Replay)?;
            }
            Ok(game)
        };
        let collect = |game: GameRecord| {
            (self.on_game)(&game)?;
            self.summary.add(&game);
            progress.done += 1;
            if (self.report)(progress).is_break() {
                cancel.cancel();
                return Err(ArenaError::Cancelled);
            }
            Ok(())
        };
        let missing = arena.indices().filter(|index| !self.played.contains(index));
        parallel::for_each(missing, arena.threads(), new_sides, play, collect)?;
        Ok(self.summary)
    }

    /// Like [`Arena::stretches`], with progress and the signal to stop. It plays no whole games, so
    /// it shows, keeps and logs none.
    ///
    /// # Errors
    ///
    /// [`ArenaError::Cancelled`] if it was stopped, and otherwise as for [`Arena::play`].
    pub fn stretches<P: Player>(
        mut self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Stretches, ArenaError> {
        let (arena, mut runs) = (self.arena, BTreeMap::new());
        if !arena.rules.size().fits_bitboard() {
            return Err(ArenaError::UnsupportedSize("stretches", arena.rules.size()));
        }
        let total = arena.shard.games(arena.games);
        let cancel = Cancel::when(move || self.cancel.is_cancelled());
        let play = |player: &mut P, index| Ok((index, Run::play(player, &arena, index, &cancel)?));
        // In the order of their indices, so that the threads change no sum.
        let collect = |(index, run)| {
            runs.insert(index, run);
            let done = runs.len() as u64;
            if (self.report)(Progress { done, total }).is_break() {
                cancel.cancel();
                return Err(ArenaError::Cancelled);
            }
            Ok(())
        };
        parallel::for_each(arena.indices(), arena.threads(), new_player, play, collect)?;
        Ok(Stretches::new(runs.into_values().collect()))
    }
}

/// The seed gives the opening, and `turns` the rest.
fn replay(rules: Rules, id: GameId, turns: Turns) -> Result<Replay, ReplayError> {
    let mut replay = Replay::of_game(rules, id, [])?;
    for (turn, wait) in turns {
        replay.push(turn.direction, turn.spawn, Some(wait))?;
    }
    Ok(replay)
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("arena", &self.arena)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
