//! The player for when none is named.

use oddsmith_engine::{Board, Direction, GameId, Player, Rules, Size};
use oddsmith_eval::{Evaluator, ScoreHeuristic, TunedFor};
use oddsmith_ntuple::{Network, ReadError};
use oddsmith_search::{
    Advice, Cutoff, Depth, Expectimax, Forecast, Limits, RatedMove, Search, SearchError, Threads,
};

use crate::{Tables, book, danger};

/// The stakes from which to look a move further.
const THRESHOLDS: &[f32] = &[0.07, 0.2];

/// Expectimax on the [bundled network](Network::bundled), deeper where the board is dangerous.
/// In crowded endgames a small book of solved values corrects it.
///
/// A move's value is a rating from 0 to 1: the network's chance to last the next 500 moves or so
/// without search, which the player itself does far more often. On any other size than 4x4 it
/// is that of the tuned score heuristic. Clones share the network.
#[derive(Clone, Debug)]
pub struct DefaultPlayer {
    standard: Expectimax<Network>,
    book: Option<Tables>,
    /// For the size that was last met.
    smaller: Option<(Size, Expectimax<ScoreHeuristic>)>,
    /// Those of the user, which hold for every size.
    limits: Option<Limits>,
    threads: Threads,
    rules: Rules,
}

impl DefaultPlayer {
    /// The cutoff that goes with [`limits_for`](Self::limits_for).
    pub const CUTOFF: Cutoff = Cutoff::one_in(50);

    /// The default player, on one thread.
    ///
    /// # Errors
    ///
    /// If there is no memory for the network.
    pub fn new() -> Result<Self, ReadError> {
        Network::bundled().map(Self::with_network)
    }

    /// The same player with another network, or with the bundled one at another vector level.
    /// Only the bundled one comes with a book.
    pub fn with_network(network: Network) -> Self {
        let limits = Self::limits_for(&network);
        Self {
            book: network.is_bundled().then(book::bundled),
            standard: Expectimax::new(network, limits).with_cutoff(Self::CUTOFF),
            smaller: None,
            limits: None,
            threads: Threads::default(),
            rules: Rules::STANDARD,
        }
    }

    /// Replaces the book by one from [`Tables::write_book`], or by none.
    #[must_use]
    pub fn with_book(self, book: Option<Tables>) -> Self {
        Self { book, ..self }
    }

    /// Spreads each deep search over `threads`, which changes no move.
    #[must_use]
    pub fn with_threads(self, threads: Threads) -> Self {
        Self {
            standard: self.standard.with_threads(threads.clone()),
            smaller: None,
            threads,
            ..self
        }
    }

    /// How far this player looks ahead with `network`: by danger if the network estimates survival,
    /// and else three moves.
    pub fn limits_for(network: &Network) -> Limits {
        danger::limits(network, THRESHOLDS)
    }

    /// The book, if one of its tables covers `board`.
    fn book_for(&self, board: &Board) -> Option<&Tables> {
        let covers = |book: &&Tables| book.moves(board, self.rules.four()).next().is_some();
        self.book.as_ref().filter(covers)
    }

    fn search_for(&mut self, size: Size) -> &mut dyn Search {
        if size == Size::STANDARD {
            return &mut self.standard;
        }
        let kept = self.smaller.take().filter(|(last, _)| *last == size);
        let smaller = kept.unwrap_or_else(|| (size, self.heuristic_search(size)));
        &mut self.smaller.insert(smaller).1
    }

    fn heuristic_search(&self, size: Size) -> Expectimax<ScoreHeuristic> {
        let simd = self.standard.evaluator().contract().simd();
        let heuristic = ScoreHeuristic::tuned(TunedFor::Expectimax, size);
        let limits = self.limits.clone().unwrap_or(danger::LEAST_DEPTH.into());
        let mut search = Expectimax::new(heuristic.with_simd(simd), limits);
        search.start(self.rules, GameId::default());
        search.with_threads(self.threads.clone())
    }
}

impl Player for DefaultPlayer {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        // A forced move needs no search, which only `choose` knows.
        if self.book_for(board).is_some()
            && board.legal_moves().count() > 1
            && let Ok(advice) = self.advise(board)
        {
            return advice.best();
        }
        self.search_for(board.size()).choose(board)
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.rules = rules;
        self.standard.start(rules, id);
        if let Some((_, search)) = &mut self.smaller {
            search.start(rules, id);
        }
    }
}

impl Search for DefaultPlayer {
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let advice = self.search_for(board.size()).advise(board)?;
        Ok(match &self.book {
            Some(book) => book::corrected(book, board, self.rules.four(), advice),
            None => advice,
        })
    }

    fn forecast(&mut self, board: &Board, rated: &RatedMove, depth: Depth) -> Forecast {
        if self.book_for(board).is_some()
            && let Ok(plain) = self.standard.advise(board)
            && let Some(searched) = plain.get(rated.direction)
            && plain.depth() == depth
            && searched.value != rated.value
        {
            let forecast = self.standard.forecast(board, searched, depth);
            return forecast.corrected("book", rated.value);
        }
        self.search_for(board.size()).forecast(board, rated, depth)
    }

    fn set_limits(&mut self, limits: Limits) {
        self.standard.set_limits(limits.clone());
        if let Some((_, search)) = &mut self.smaller {
            search.set_limits(limits.clone());
        }
        self.limits = Some(limits);
    }
}
