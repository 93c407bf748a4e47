//! A described player of boards up to 8x8, with every choice made.

use oddsmith_engine::LargeRules;
use oddsmith_eval::LargeHeuristic;
use oddsmith_search::LargeSearch;

/// What a [`Description`](super::Description) comes to on a large board.
#[derive(Clone, Debug)]
pub struct LargeRecipe {
    pub(super) name: String,
    pub(super) rules: LargeRules,
    pub(super) search: LargeSearch<LargeHeuristic>,
}

impl LargeRecipe {
    /// Every setting that changes play, such as `expectimax score depth auto`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules that the searches assume.
    pub fn rules(&self) -> LargeRules {
        self.rules
    }

    /// A search of its own for one thread.
    pub fn build(&self) -> LargeSearch<LargeHeuristic> {
        self.search.clone()
    }
}
