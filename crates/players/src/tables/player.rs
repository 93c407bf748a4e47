//! Moves between the tables and the search.

use oddsmith_engine::{Board, Direction, FourChance, GameId, Player, Rules, Size, Tile};
use oddsmith_eval::Explanation;
use oddsmith_ntuple::{Network, NeuralNetwork, ReadError};
use oddsmith_search::{
    Advice, Cutoff, Depth, Expectimax, Forecast, Limits, RatedMove, Search, SearchError, Threads,
};
use oddsmith_solve::{Goal, MoveValues, Table};

use super::Tables;
use crate::DefaultPlayer;
use crate::danger;

/// The risk of a move that a table does not know, if the network gives no chances.
const UNKNOWN_RISK: f64 = 0.5;
/// Above this chance, a goal that the small tiles add up to is as good as made.
const NEARLY_CERTAIN: f64 = 0.9999;

/// Plays from [`Tables`] where one covers the board, and elsewhere searches further than the
/// [`DefaultPlayer`].
///
/// A move's value comes from the table if one applies, and otherwise from the search. When the goal
/// is certain to be made, the value is the product of the two, so that the tile lands where it is
/// needed. Clones share the tables and the network.
///
/// A damaged table stops the player: [`advise`](Search::advise) returns the error, and
/// [`choose`](Player::choose) returns `None` and leaves the cause in [`fault`](Player::fault).
///
/// ```no_run
/// use oddsmith_engine::{Game, GameId, Rules};
/// use oddsmith_players::{TablePlayer, Tables};
///
/// // After `oddsmith tables build --tables tables`:
/// let mut player = TablePlayer::new(Tables::open("tables")?)?;
/// let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
/// game.play_out(&mut player)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TablePlayer {
    tables: Tables,
    /// For 4x4 boards.
    search: Expectimax<Network>,
    /// For the other sizes.
    plain: DefaultPlayer,
    four: FourChance,
    /// The damage that kept the last move from being chosen.
    fault: Option<String>,
}

/// What a table has to say about a board.
struct Verdict {
    moves: MoveValues,
    /// The goal is about to be made, and the table does not know the real large tiles.
    finishing: bool,
}

impl TablePlayer {
    /// The cutoff that goes with [`limits_for`](Self::limits_for).
    pub const CUTOFF: Cutoff = DefaultPlayer::CUTOFF;

    /// The player of `tables` and the bundled neural network, on one thread.
    ///
    /// # Errors
    ///
    /// If there is no memory for the network.
    pub fn new(tables: Tables) -> Result<Self, ReadError> {
        Ok(Self::with_network(tables, NeuralNetwork::bundled()?))
    }

    /// The same player with another network, of either kind.
    pub fn with_network(tables: Tables, network: impl Into<Network>) -> Self {
        let network = network.into();
        let limits = Self::limits_for(&network);
        Self {
            tables,
            search: Expectimax::new(network.clone(), limits).with_cutoff(Self::CUTOFF),
            plain: DefaultPlayer::with_network(network),
            fault: None,
            four: FourChance::STANDARD,
        }
    }

    /// How far this player looks ahead with `network`, where it searches.
    pub fn limits_for(network: &Network) -> Limits {
        danger::limits(network, danger::WITH_TABLES)
    }

    /// The tables that it plays from.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Spreads each deep search over `threads`, which changes no move.
    #[must_use]
    pub fn with_threads(self, threads: Threads) -> Self {
        Self {
            search: self.search.with_threads(threads.clone()),
            plain: self.plain.with_threads(threads),
            ..self
        }
    }

    /// Sets the cutoff of the search on 4x4 boards.
    #[must_use]
    pub fn with_cutoff(self, cutoff: Cutoff) -> Self {
        Self {
            search: self.search.with_cutoff(cutoff),
            ..self
        }
    }

    /// That of the first table that is a good guide on `board`.
    fn verdict(&self, board: &Board) -> Result<Option<Verdict>, SearchError> {
        let answers = self.tables.moves(board, self.four);
        let answers = answers.map_err(|error| SearchError::Source(error.to_string()))?;
        Ok(answers.into_iter().find_map(|(table, moves)| {
            let finishing = self.is_finishing(table, moves, board)?;
            Some(Verdict { moves, finishing })
        }))
    }

    /// `None` if the table is not to be trusted here.
    fn is_finishing(&self, table: &Table, moves: MoveValues, board: &Board) -> Option<bool> {
        let best = moves.best()?.1.lower_bound();
        let (Goal::Tile(goal), Some(_)) = (table.problem().goal(), table.problem().start()) else {
            return (best > 0.0).then_some(false);
        };
        let large = || board.tiles().filter(|&tile| tile >= goal).map(Tile::value);
        let small_sum = board.tile_sum() - large().sum::<u32>();
        // Equal large tiles are better brought together than held still.
        let distinct = large().sum::<u32>() == large().fold(0, |bits, value| bits | value);
        let trusted = distinct && best > 0.0 && !self.may_leave(moves, best, board);
        trusted.then_some(small_sum >= goal.value() && best > NEARLY_CERTAIN)
    }

    /// Whether a way out looks safer than the table's `best` chance. A way out is a move that the
    /// table takes for a loss: one that shifts a large tile, or leads to a board that was pruned.
    fn may_leave(&self, moves: MoveValues, best: f64, board: &Board) -> bool {
        let network = self.search.evaluator();
        if !network.estimates_survival() {
            return UNKNOWN_RISK < 1.0 - best;
        }
        let chances = danger::glance(network, danger::lowered(network, board));
        let (mut leaving, mut staying) = (0.0_f32, 0.0_f32);
        for (direction, value) in moves.iter() {
            let chance = chances[direction.index()];
            if value.lower_bound() == 0.0 {
                leaving = leaving.max(chance);
            } else {
                staying = staying.max(chance);
            }
        }
        // Among seven large tiles the network overrates every move, so it has to prefer leaving too.
        leaving > staying && danger::risk_with_search(1.0 - leaving) < 1.0 - best
    }

    /// The advice without any table.
    fn search(&mut self, board: &Board) -> Result<Advice, SearchError> {
        match board.size() {
            Size::STANDARD => self.search.advise(board),
            _ => self.plain.advise(board),
        }
    }
}

fn rated(
    board: &Board,
    value: impl Fn(Direction) -> Option<f32>,
) -> Result<Vec<RatedMove>, SearchError> {
    let mut moves = Vec::new();
    for direction in Direction::ALL {
        if let (Some(slide), Some(value)) = (board.slide(direction)?, value(direction)) {
            moves.push(RatedMove::new(direction, slide, value));
        }
    }
    Ok(moves)
}

impl Player for TablePlayer {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        self.fault = None;
        match self.advise(board) {
            Ok(advice) => advice.best(),
            Err(SearchError::Source(damage)) => {
                self.fault = Some(damage);
                None
            }
            Err(_) => self.plain.choose(board),
        }
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.four = rules.four();
        self.plain.start(rules, id);
        self.search.start(rules, id);
    }
}

impl Search for TablePlayer {
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let Some(Verdict { moves, finishing }) = self.verdict(board)? else {
            return self.search(board);
        };
        let solved = |direction| Some(moves.get(direction)?.lower_bound() as f32);
        if !finishing {
            return Ok(Advice::new(rated(board, solved)?, Depth::MIN, 0));
        }
        let searched = self.search(board)?;
        let both = |direction| Some(solved(direction)? * searched.get(direction)?.value);
        Ok(Advice::new(
            rated(board, both)?,
            searched.depth(),
            searched.nodes(),
        ))
    }

    fn forecast(&mut self, board: &Board, rated: &RatedMove, depth: Depth) -> Forecast {
        if let Ok(Some(Verdict { finishing, .. })) = self.verdict(board) {
            let source = if finishing {
                "table times search"
            } else {
                "table"
            };
            let explanation = Explanation::new(rated.value).with_term(source, rated.value);
            return Forecast::without_line(rated, explanation);
        }
        if board.size() != Size::STANDARD {
            return self.plain.forecast(board, rated, depth);
        }
        self.search.forecast(board, rated, depth)
    }

    fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits.clone());
        self.plain.set_limits(limits);
    }
}
