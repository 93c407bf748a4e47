//! A player with every choice made.

use oddsmith::engine::{GameId, Player, Rules};
use oddsmith::eval::Evaluator;
use oddsmith::players::TablePlayer;
use oddsmith::search::{
    AlphaBeta, Cutoff, Expectimax, Greedy, Limits, Minimax, Random, Search, Threads,
};

use super::{AnyEvaluator, SearchKind};

/// Builds one search for each thread that needs one. They share the evaluator's tables.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    /// Has every setting that changes play, since logs tell players apart by it.
    pub(crate) name: String,
    pub(crate) search: SearchKind,
    pub(crate) evaluator: AnyEvaluator,
    pub(crate) limits: Limits,
    pub(crate) cutoff: Cutoff,
    pub(crate) rules: Rules,
    /// With `--tables`, this plays in place of the search and the evaluator.
    pub(crate) tables: Option<TablePlayer>,
}

impl Recipe {
    /// A search that stays on the calling thread.
    pub(crate) fn build(&self) -> Box<dyn Search> {
        self.build_on(Threads::default())
    }

    /// A search that spreads each decision over `threads`, and knows the rules.
    pub(crate) fn build_on(&self, threads: Threads) -> Box<dyn Search> {
        if let Some(player) = &self.tables {
            let mut player = player.clone().with_threads(threads);
            player.set_limits(self.limits.clone());
            player.start(self.rules, GameId::default());
            return Box::new(player);
        }
        let mut search = match &self.evaluator {
            AnyEvaluator::Score(score) => self.search_with(score.clone(), threads),
            AnyEvaluator::Matrices(matrices) => self.search_with(matrices.clone(), threads),
            AnyEvaluator::Network(network) => self.search_with(network.clone(), threads),
        };
        search.start(self.rules, GameId::default());
        search
    }

    fn search_with(
        &self,
        evaluator: impl Evaluator + 'static,
        threads: Threads,
    ) -> Box<dyn Search> {
        let limits = self.limits.clone();
        match self.search {
            SearchKind::Random => Box::new(Random::new()),
            SearchKind::Greedy => Box::new(Greedy::new(evaluator)),
            SearchKind::Expectimax => {
                let search = Expectimax::new(evaluator, limits).with_cutoff(self.cutoff);
                Box::new(search.with_threads(threads))
            }
            SearchKind::Minimax => Box::new(Minimax::new(evaluator, limits)),
            SearchKind::AlphaBeta => {
                Box::new(AlphaBeta::new(evaluator, limits).with_threads(threads))
            }
        }
    }
}
