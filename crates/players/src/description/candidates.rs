//! The players that tuning tries: one recipe, with its hand-made weights moved.

use oddsmith_eval::{Tunable, Weights};
use oddsmith_search::{Random, Search};

use super::error::DescriptionError;
use super::evaluator::Compiled;
use super::recipe::{Kind, Recipe};
use super::search::SearchKind;

/// Turns an optimiser's vectors into players. A vector holds [offsets](Tunable) from the weights of
/// a [`Recipe`], so all zeros is that player itself.
#[derive(Clone, Debug)]
pub struct Candidates {
    recipe: Recipe,
    start: Weights,
    is_rounded: bool,
}

impl Candidates {
    /// The neighbours of `recipe`.
    ///
    /// # Errors
    ///
    /// If it plays at random, or by a network.
    pub fn new(recipe: Recipe) -> Result<Self, DescriptionError> {
        let start = match (&recipe.kind, recipe.evaluator.weights()) {
            (Kind::Plain(SearchKind::Random, _), _) => return Err(DescriptionError::NothingToTune),
            (Kind::Plain(..), Some(weights)) => weights,
            _ => return Err(DescriptionError::TunedNetwork),
        };
        Ok(Self {
            recipe,
            start,
            is_rounded: false,
        })
    }

    /// [Rounds](oddsmith_eval::ScoreWeights::rounded) every candidate to the weights that expectimax
    /// searches fastest.
    ///
    /// # Errors
    ///
    /// Unless the evaluator is the score heuristic.
    pub fn rounded(mut self) -> Result<Self, DescriptionError> {
        self.is_rounded = matches!(self.start, Weights::Score(_));
        (self.is_rounded.then_some(self)).ok_or(DescriptionError::RoundedMatrices)
    }

    /// The name under which a checkpoint keeps the run.
    pub fn name(&self) -> String {
        self.recipe.name.clone() + if self.is_rounded { ", rounded" } else { "" }
    }

    /// The [fingerprint](Recipe::fingerprint) of the player that tuning starts from.
    pub fn fingerprint(&self) -> u64 {
        self.recipe.fingerprint()
    }

    /// The vector to start from: a zero for each parameter.
    pub fn origin(&self) -> Vec<f64> {
        vec![0.0; self.start.parameter_count()]
    }

    /// The weights at `offsets`.
    pub fn weights(&self, offsets: &[f64]) -> Weights {
        match self.start.adjusted(offsets) {
            Weights::Score(score) if self.is_rounded => Weights::Score(score.rounded()),
            weights => weights,
        }
    }

    /// The player at `offsets`. Where the weights are too large to add up it plays at random, which
    /// turns the optimiser away from them.
    pub fn player(&self, offsets: &[f64]) -> Box<dyn Search> {
        let mut recipe = self.recipe.clone();
        let simd = recipe.evaluator.as_dyn().contract().simd();
        match Compiled::hand_made(&self.weights(offsets), recipe.rules.size(), simd) {
            Ok(evaluator) => recipe.evaluator = evaluator,
            Err(_) => return Box::new(Random::new()),
        }
        recipe.build()
    }
}
