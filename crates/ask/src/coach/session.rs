//! The state behind an interactive game: its rules, its players and its solved tables.

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use oddsmith::engine::{Board, Direction, Game, GameId, Rules, Size};
use oddsmith::players::{Adviser, Description, EvaluatorChoice, Recipe, SearchKind};
use oddsmith::search::{Depth, Search};
use oddsmith::solve::Table;
use serde::Serialize;
use web_time::Instant;

use super::pool::{Pool, lock};
use super::steps::check_size;
use super::{
    AdviceOptions, Advised, Hint, Move, Moved, NewGame, PlayerSettings, Position, Run, Scale,
};
use crate::review::Judge;
use crate::{Context, Error, Result};

/// The name of the player that a session is made with.
const COACH: &str = "coach";

/// The players beside the coach, with their labels and depths. They all use the score heuristic.
const OTHERS: [(SearchKind, &str, u32); 4] = [
    (SearchKind::Expectimax, "Planner (3 moves ahead)", 3),
    (SearchKind::AlphaBeta, "Cautious (expects the worst)", 4),
    (SearchKind::Greedy, "Hasty (1 move ahead)", 1),
    (SearchKind::Random, "Random", 1),
];

const MAX_RUN_MOVES: u64 = 1000;

/// A run of moves ends after this long, so that a display stays responsive.
const RUN_TIME: Duration = Duration::from_millis(40);

/// Answers the steps of interactive games on boards up to 4x4, such as those of the page.
///
/// It keeps no game, so any number of games and threads can share one. A search that the context's
/// control cancels answers from the last depth that it completed.
pub struct Session {
    rules: Rules,
    players: Vec<(MenuEntry, Pool)>,
    perfect_tables: HashMap<Size, Mutex<Option<Arc<Table>>>>,
    seed: u64,
    games: AtomicU64,
}

/// A player that a request may name.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MenuEntry {
    /// Its name in requests.
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
}

impl Session {
    /// A session whose hints come from `coach`, and whose new tiles follow from `seed`. A player
    /// is built when it is first needed; call [`recipe`](Self::recipe) to check the coach before that.
    ///
    /// # Errors
    ///
    /// If the board is larger than 4x4, or the coach's settings are invalid.
    pub fn new(coach: &PlayerSettings, rules: Rules, seed: u64, context: &Context) -> Result<Self> {
        check_size(rules.size())?;
        let entry =
            |name, label, player| (MenuEntry { name, label }, Pool::new(player, rules.four()));
        let mut players = vec![entry(
            COACH,
            "Coach (strongest)",
            coach.description(context)?,
        )];
        let by_score =
            (Description::new().with_evaluator(EvaluatorChoice::score())).with_simd(context.simd());
        players.extend(OTHERS.map(|(search, label, depth)| {
            let player = by_score.clone().with_search(search);
            entry(
                search.name(),
                label,
                player.with_depth(Depth::clamped(depth)),
            )
        }));
        let quick = Size::all().filter(|&size| Judge::solves_quickly(size));
        Ok(Self {
            rules,
            players,
            perfect_tables: quick.map(|size| (size, Mutex::default())).collect(),
            seed,
            games: AtomicU64::new(0),
        })
    }

    /// The rules of a new game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The players that a request may name, with the coach first.
    pub fn menu(&self) -> Vec<MenuEntry> {
        self.players.iter().map(|player| player.0).collect()
    }

    /// The coach on boards of `size`.
    ///
    /// # Errors
    ///
    /// If it does not support them.
    pub fn recipe(&self, size: Size) -> Result<Arc<Recipe>> {
        self.pool(None)?.recipe(size)
    }

    /// The table of perfect play for `size`, if that is quick to solve. The
    /// first call solves it, which takes up to a few seconds.
    ///
    /// # Errors
    ///
    /// If the work is cancelled.
    pub fn perfect_table(&self, size: Size, context: &Context) -> Result<Option<Arc<Table>>> {
        let Some(mut slot) = self.perfect_tables.get(&size).map(lock) else {
            return Ok(None);
        };
        if slot.is_none() {
            let rules = Rules::new(size, self.rules.four());
            *slot = Some(Judge::perfect_table(rules, context)?.into());
        }
        Ok(slot.clone())
    }

    /// Whether the named `player` plays boards of `size` from a [perfect table](Self::perfect_table).
    pub fn plays_perfectly(&self, player: Option<&str>, size: Size) -> bool {
        player.is_none_or(|name| name == COACH) && self.perfect_tables.contains_key(&size)
    }

    /// The opening of a new game.
    ///
    /// # Errors
    ///
    /// If the board is larger than 4x4.
    pub fn new_game(&self, request: NewGame) -> Result<Position> {
        let rules = Rules::new(request.size.unwrap_or(self.rules.size()), self.rules.four());
        Position::of(Game::new(rules, self.fresh_id()).board())
    }

    /// Makes one move.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the board is larger than 4x4.
    pub fn make_move(&self, request: Move) -> Result<Moved> {
        let mut game = self.game_from(request.board.0);
        let turn = game.play(request.direction)?;
        let turns = Vec::from_iter((!request.follow).then(|| turn.into()));
        Moved::new(&game, &request.board.0, turn, turns)
    }

    /// Values every move. On a small board, the coach's values are those of perfect play, so that they
    /// agree with a review.
    ///
    /// # Errors
    ///
    /// If there is no such player, or it does not support the board.
    pub fn hint(&self, request: &Hint, context: &Context) -> Result<Advised> {
        let (board, player) = (request.board.0, request.player.as_deref());
        self.with_adviser(player, board.size(), context, |mut adviser, recipe| {
            let options = AdviceOptions::default();
            let mut advised = Advised::find(board, (&mut adviser, recipe), &options, context)?;
            if adviser.basis(&board).is_exact() {
                (advised.exact, advised.scale) = (true, Scale::Points);
            }
            Ok(advised)
        })
    }

    /// Lets a player make some moves. It makes at least one, and stops early after 40 ms.
    ///
    /// # Errors
    ///
    /// As for [`hint`](Self::hint), or if the game is over or the number of moves is out of range.
    pub fn run(&self, request: &Run, context: &Context) -> Result<Moved> {
        if !(1..=MAX_RUN_MOVES).contains(&request.moves) {
            return Err(Error::over_limit(format!(
                "a run has 1 to {MAX_RUN_MOVES} moves, not {}",
                request.moves
            )));
        }
        let (mut game, player) = (self.game_from(request.board.0), request.player.as_deref());
        if game.is_over() {
            return Err(Error::bad_input("the game is over"));
        }
        self.with_adviser(player, game.board().size(), context, |mut player, _| {
            let (started, mut turns) = (Instant::now(), Vec::new());
            loop {
                let before = *game.board();
                let turn = game.play(game.choice_of(&mut player)?)?;
                turns.push(turn.into());
                if (request.until).is_some_and(|tile| game.board().max_tile() >= tile)
                    || game.moves() == request.moves
                    || game.is_over()
                    || started.elapsed() > RUN_TIME
                {
                    return Moved::new(&game, &before, turn, turns);
                }
            }
        })
    }

    /// The move that the coach's search chooses, or `None` if the game is over.
    ///
    /// # Errors
    ///
    /// If the coach does not support the board or cannot choose, or a move would merge two of the
    /// largest tiles.
    pub fn choose(&self, board: Board, context: &Context) -> Result<Option<Direction>> {
        for direction in Direction::ALL {
            board.slide(direction)?;
        }
        let game = self.game_from(board);
        (self.pool(None)?).with(board.size(), game.id(), context, |search, _| {
            let choice = (!game.is_over()).then(|| game.choice_of(search));
            Ok(choice.transpose()?)
        })
    }

    fn with_adviser<T>(
        &self,
        player: Option<&str>,
        size: Size,
        context: &Context,
        work: impl FnOnce(Adviser<'_, &mut Box<dyn Search>>, &Recipe) -> Result<T>,
    ) -> Result<T> {
        check_size(size)?;
        let table = match self.plays_perfectly(player, size) {
            true => self.perfect_table(size, context)?,
            false => None,
        };
        (self.pool(player)?).with(size, self.fresh_id(), context, |search, recipe| {
            let reviewer = Judge::new(recipe, table.as_deref()).reviewer();
            work(reviewer.adviser(search), recipe)
        })
    }

    fn pool(&self, name: Option<&str>) -> Result<&Pool> {
        let name = name.unwrap_or(COACH);
        let found = self.players.iter().find(|(entry, _)| entry.name == name);
        found.map(|(_, pool)| pool).ok_or_else(|| {
            let names = Vec::from_iter(self.players.iter().map(|(entry, _)| entry.name));
            Error::bad_input(format!(
                "`{name}` is not a player: the players are {}",
                names.join(", ")
            ))
        })
    }

    fn game_from(&self, board: Board) -> Game {
        Game::from_board(board, self.rules.four(), self.fresh_id())
    }

    /// A stream of random numbers that no other request has.
    fn fresh_id(&self) -> GameId {
        GameId::new(self.seed, self.games.fetch_add(1, Relaxed))
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Session").field("rules", &self.rules)).finish_non_exhaustive()
    }
}
