//! Moves between the tables and the search.

use oddsmith_engine::{Board, Direction, FourChance, GameId, Player, Rules, Size};
use oddsmith_eval::Explanation;
use oddsmith_ntuple::{Network, ReadError};
use oddsmith_search::{
    Advice, Cutoff, Depth, Expectimax, Forecast, Limits, RatedMove, Search, SearchError, Threads,
};
use oddsmith_solve::{Goal, MoveValues, Table};

use super::Tables;
use super::steering::Steering;
use crate::{DefaultPlayer, danger};

/// The stakes from which to look a move further. The tables leave time for more than the default
/// player does.
const THRESHOLDS: &[f32] = &[0.05, 0.17];
/// While the small tiles sum to less, moves that shift a large tile are often forced and easily undone.
/// A table takes them for losses.
const LEAST_SUM: u32 = 24;
/// Beyond this risk, the way out is likely to be one that the table does not know.
const MOST_RISK: f32 = 0.5;
/// Above this chance, a goal that the small tiles add up to is as good as made.
const NEARLY_CERTAIN: f64 = 0.97;

/// Plays from [`Tables`] where one covers the board, and elsewhere searches further than the
/// [`DefaultPlayer`], steering towards the formation that has the fewest locked cells.
///
/// A move's value is that of the table, or else the search's. In the last moves before a goal it is their
/// product, so that the tile lands where it is needed. Clones share the tables and the network.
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
    /// `None` without a table of a formation.
    steered: Option<Expectimax<Steering>>,
    plain: DefaultPlayer,
    network: Network,
    four: FourChance,
}

/// What a table has to say about a board.
struct Verdict {
    moves: MoveValues,
    /// The goal is about to be made, and the table does not know where it is needed.
    finishing: bool,
}

impl TablePlayer {
    /// The cutoff that goes with [`limits_for`](Self::limits_for).
    pub const CUTOFF: Cutoff = DefaultPlayer::CUTOFF;

    /// The player of `tables` and the bundled network, on one thread.
    ///
    /// # Errors
    ///
    /// If there is no memory for the network.
    pub fn new(tables: Tables) -> Result<Self, ReadError> {
        Ok(Self::with_network(tables, Network::bundled()?))
    }

    /// The same player with another network.
    pub fn with_network(tables: Tables, network: Network) -> Self {
        let formations = tables.iter().filter_map(|table| table.problem().start());
        let formation = formations.min_by_key(|formation| formation.locked_cells().count());
        let steered = formation.map(|formation| {
            let limits = Self::limits_for(&network);
            Expectimax::new(Steering::new(network.clone(), formation), limits)
                .with_cutoff(Self::CUTOFF)
        });
        Self {
            tables,
            steered,
            plain: DefaultPlayer::with_network(network.clone()),
            network,
            four: FourChance::STANDARD,
        }
    }

    /// How far this player looks ahead with `network`, where it searches.
    pub fn limits_for(network: &Network) -> Limits {
        danger::limits(network, THRESHOLDS)
    }

    /// The tables that it plays from.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Spreads each deep search over `threads`, which changes no move.
    #[must_use]
    pub fn with_threads(self, threads: Threads) -> Self {
        Self {
            steered: self
                .steered
                .map(|search| search.with_threads(threads.clone())),
            plain: self.plain.with_threads(threads),
            ..self
        }
    }

    /// Sets the cutoff of the steered search.
    #[must_use]
    pub fn with_cutoff(self, cutoff: Cutoff) -> Self {
        Self {
            steered: self.steered.map(|search| search.with_cutoff(cutoff)),
            ..self
        }
    }

    fn verdict(&self, board: &Board) -> Option<Verdict> {
        let mut answers = self.tables.moves(board, self.four);
        answers.find_map(|(table, moves)| self.trusted(table, moves, board))
    }

    fn trusted(&self, table: &Table, moves: MoveValues, board: &Board) -> Option<Verdict> {
        let best = moves.best()?.1.lower_bound();
        let (Goal::Tile(goal), Some(_)) = (table.problem().goal(), table.problem().start()) else {
            let finishing = false;
            return (best > 0.0).then_some(Verdict { moves, finishing });
        };
        let large = || {
            board
                .tiles()
                .filter(|&tile| tile >= goal)
                .map(|tile| tile.value())
        };
        let small_sum = board.tile_sum() - large().sum::<u32>();
        // Equal large tiles are better brought together than held still.
        let distinct = large().sum::<u32>() == large().fold(0, |bits, value| bits | value);
        // To a table, leaving its formation is as bad as losing, so it risks the game to stay in it.
        let risk_of_search = danger::risk_of_search(&self.network, board);
        let is_safer =
            1.0 - best as f32 <= risk_of_search.map_or(MOST_RISK, |risk| risk.min(MOST_RISK));
        (distinct && small_sum >= LEAST_SUM && is_safer).then_some(Verdict {
            moves,
            finishing: small_sum >= goal.value() && best > NEARLY_CERTAIN,
        })
    }

    fn search(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let Some(search) = self
            .steered
            .as_mut()
            .filter(|_| board.size() == Size::STANDARD)
        else {
            return self.plain.advise(board);
        };
        let symmetry = search.evaluator().facing(board);
        let advice = search.advise(&board.transformed(symmetry))?;
        let value = |direction| Some(advice.get(symmetry.direction(direction))?.value);
        Ok(Advice::new(
            rated(board, value)?,
            advice.depth(),
            advice.nodes(),
        ))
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
        match self.advise(board) {
            Ok(advice) => advice.best(),
            Err(_) => self.plain.choose(board),
        }
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.four = rules.four();
        self.plain.start(rules, id);
        if let Some(search) = &mut self.steered {
            search.start(rules, id);
        }
    }
}

impl Search for TablePlayer {
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let Some(Verdict { moves, finishing }) = self.verdict(board) else {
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
        if let Some(Verdict { finishing, .. }) = self.verdict(board) {
            let source = if finishing {
                "table times search"
            } else {
                "table"
            };
            let explanation = Explanation::new(rated.value).with_term(source, rated.value);
            return Forecast::without_line(rated, explanation);
        }
        let Some(search) = (self.steered.as_mut()).filter(|_| board.size() == Size::STANDARD)
        else {
            return self.plain.forecast(board, rated, depth);
        };
        // The steered search saw the board turned to face its formation.
        let (symmetry, mut turned) = (search.evaluator().facing(board), *rated);
        turned.direction = symmetry.direction(rated.direction);
        turned.after = rated.after.transformed(symmetry);
        let forecast = search.forecast(&board.transformed(symmetry), &turned, depth);
        forecast.transformed(symmetry.inverse())
    }

    fn set_limits(&mut self, limits: Limits) {
        if let Some(search) = &mut self.steered {
            search.set_limits(limits.clone());
        }
        self.plain.set_limits(limits);
    }
}
