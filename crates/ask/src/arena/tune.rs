//! Better weights for a hand-made evaluator, found by playing games.

use std::path::PathBuf;

use oddsmith::arena::{Arena, Goal, Identity, Summary, TuneEvent, Tuner};
use oddsmith::base::Progress;
use oddsmith::eval::Weights;
use oddsmith::players::{Candidates, DescriptionError};
use serde::{Deserialize, Serialize, Serializer};
use web_time::Instant;

use super::{Statistics, in_file, target};
use crate::coach::{PlayerSettings, RuleSettings};
use crate::{Context, Error, Question, Result};

/// Which weights make this player stronger?
///
/// Each [`TuneEvent`] is reported to the context's control as the detail of a progress report.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TuneRequest {
    /// What to maximise: `score`, `win`, or the share of games that reach a tile, such as `4096`.
    pub goal: String,
    /// The number of generations.
    pub generations: u32,
    /// The number of candidates in a generation.
    pub population: u32,
    /// The number of games that each candidate plays.
    pub games: u32,
    /// The standard deviation of the first generation.
    pub step: f64,
    /// Round the weights of `score`, the starting ones too, to those that expectimax searches fastest.
    pub round: bool,
    /// The number of games that measure the weights before and after.
    pub test_games: u64,
    /// The seed of the games and of the optimiser.
    pub seed: u64,
    /// Save each generation to this file, and resume from it.
    pub checkpoint: Option<PathBuf>,
    /// The player to start from.
    pub player: PlayerSettings,
    /// The rules.
    pub rules: RuleSettings,
}

impl Default for TuneRequest {
    fn default() -> Self {
        Self {
            goal: Goal::Score.to_string(),
            generations: 30,
            population: 24,
            games: 16,
            step: 0.3,
            round: false,
            test_games: 200,
            seed: 0,
            checkpoint: None,
            player: PlayerSettings::default(),
            rules: RuleSettings::default(),
        }
    }
}

/// The result of tuning, measured on games that it never saw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TuneAnswer {
    /// The player that tuning started from.
    pub player: String,
    /// What was maximised.
    #[serde(serialize_with = "goal_name")]
    pub goal: Goal,
    /// The number of parameters.
    pub parameters: usize,
    /// The test games with the starting weights.
    pub before: Statistics,
    /// The same games with `weights`.
    pub after: Statistics,
    /// The same games with the tuned weights, if they did worse and were discarded.
    pub rejected: Option<Statistics>,
    /// The time that tuning took.
    pub seconds: f64,
    /// The tuned weights, or the starting ones if the tuned ones were rejected.
    #[serde(skip)]
    pub weights: Weights,
}

impl TuneRequest {
    /// The parsed [`goal`](Self::goal).
    ///
    /// # Errors
    ///
    /// If it is not `score`, `win` or a tile.
    pub fn parsed_goal(&self) -> Result<Goal> {
        let tile = |text: &str| target(text.parse()?);
        match self.goal.to_ascii_lowercase().as_str() {
            "score" => Ok(Goal::Score),
            "win" | "wins" | "winrate" | "win-rate" => Ok(Goal::WIN),
            text => (tile(text).map(Goal::Reach))
                .map_err(|error: Error| error.at("the goal must be score, win or a tile")),
        }
    }
}

impl Question for TuneRequest {
    type Answer = TuneAnswer;

    fn answer(&self, context: &Context) -> Result<TuneAnswer> {
        let (started, goal, rules) = (Instant::now(), self.parsed_goal()?, self.rules.rules());
        let description = self.player.description(context)?;
        let recipe = description.for_tuning(rules.size()).recipe(rules)?;
        let mut candidates = Candidates::new(recipe.clone()).map_err(|error| match error {
            DescriptionError::TunedNetwork => {
                Error::bad_input(format!("{error}; use `oddsmith train`"))
            }
            _ => error.into(),
        })?;
        if self.round {
            candidates = candidates
                .rounded()
                .map_err(|error| Error::from(error).at("--round"))?;
        }
        let test = Arena::new(self.test_games)?
            .with_seed(self.seed)
            .with_rules(rules)
            .with_threads(context.threads());
        let mut tuner = Tuner::new(test)
            .with_goal(goal)
            .with_generations(self.generations)
            .with_population(self.population)
            .with_games(self.games)
            .with_step(self.step)
            .with_control(context.control().clone());
        if let Some(path) = &self.checkpoint {
            let player = Identity::new(candidates.name(), candidates.fingerprint());
            tuner = tuner.with_checkpoint(path, player);
        }

        let on_event = |event| {
            if let TuneEvent::Resumed(number) | TuneEvent::Generation { number, .. } = event {
                let progress =
                    Progress::new("generations", number.into(), u64::from(self.generations));
                // The tuner notices a cancellation at its next move.
                let _ = context.control().report(progress.with_detail(&event));
            }
        };
        let tuned = tuner
            .tune(
                &candidates.origin(),
                |offsets| candidates.player(offsets),
                on_event,
            )
            .map_err(|error| in_file(error, self.checkpoint.as_deref()))?;
        let size = rules.size();
        let statistics = |summary: Summary| Statistics { summary, size };
        Ok(TuneAnswer {
            player: recipe.name().to_owned(),
            goal,
            parameters: tuned.parameters.len(),
            before: statistics(tuned.before),
            after: statistics(tuned.after),
            rejected: tuned.rejected.map(statistics),
            seconds: started.elapsed().as_secs_f64(),
            weights: candidates.weights(&tuned.parameters),
        })
    }
}

fn goal_name<S: Serializer>(goal: &Goal, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(goal)
}
