//! The request for a review.

use oddsmith::engine::{Replay, Rules};
use serde::Deserialize;

use super::{Judge, ReviewAnswer};
use crate::coach::{PlayerSettings, RuleSettings};
use crate::{Context, Error, Question, Result};

/// Which moves of this game were mistakes?
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    /// The game. It is deserialised from the text of a replay.
    pub replay: Replay,
    /// List only this many mistakes, the costliest first.
    pub top: Option<usize>,
    /// Solve the board for exact verdicts. That is the default on boards of up to 8 cells, unless a
    /// search or an evaluator is chosen.
    #[serde(default)]
    pub exact: bool,
    /// The player that makes the estimates.
    #[serde(default)]
    pub player: PlayerSettings,
    /// The rules of the game. If the probability of a 4 is left out, the game must fit 0.1.
    #[serde(default)]
    pub rules: RuleSettings,
}

impl Question for ReviewRequest {
    type Answer = ReviewAnswer;

    fn answer(&self, context: &Context) -> Result<ReviewAnswer> {
        let size = self.replay.board().size();
        if let Some(asked) = self.rules.size.filter(|&asked| asked != size) {
            let cause = format!("the replay's board is {size}, not {asked}");
            return Err(Error::bad_input(cause));
        }
        let rules = Rules::new(size, self.rules.rules().four());
        let recipe = self.player.description(context)?.recipe(rules)?;
        let is_default = self.player.search.is_none() && self.player.eval.is_none();
        let solves = self.exact || is_default && Judge::solves_quickly(size);
        let table = solves.then(|| Judge::perfect_table(rules, context));
        let table = table.transpose()?;
        Judge::new(&recipe, table.as_ref())
            .with_stated_four(self.rules.four.is_some())
            .review(self.replay.clone(), self.top, context)
    }
}
