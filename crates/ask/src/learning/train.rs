//! Training a network of either kind, with checkpoints.

use std::path::PathBuf;
use std::time::Duration;

use oddsmith::base::{Destination, Progress};
use oddsmith::engine::FourChance;
use oddsmith::ntuple::{Method, Network, Settings, Tally, TrainError, Trainer};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::NetworkSettings;
use super::checkpoints::Checkpoints;
use crate::{Context, Error, Question, Result};

const MAX_GAMES: u64 = 1_000_000_000_000;

/// Trains a network by self-play, and writes it to a file. Asked again after an interruption, it
/// resumes from its checkpoint.
///
/// The context's control gets reports of `"games"`, whose detail is a [`TrainingEvent`].
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Train {
    /// What to train, and how.
    pub network: NetworkSettings,
    /// The length of the whole run, including the games of a checkpoint.
    pub games: u64,
    /// Where to write the weights.
    pub out: PathBuf,
    /// Whether to write 16-bit weights.
    #[serde(default)]
    pub quantise: bool,
    /// Quantises, and rounds the least used weights until the file has at most this many bytes.
    pub max_bytes: Option<u64>,
    /// A checkpoint that is kept after the run. The default is `OUT.checkpoint`, which is not.
    pub checkpoint: Option<PathBuf>,
    /// The time between checkpoints. The default is 10 seconds, or more if they are large.
    pub checkpoint_every: Option<Duration>,
    /// Whether `out` and the checkpoint may replace files of another kind.
    #[serde(default)]
    pub force: bool,
}

/// What has just happened in a [`Train`] run.
#[derive(Clone, Debug)]
pub enum TrainingEvent {
    /// The run was resumed from a checkpoint.
    Resumed,
    /// A round with these totals was played.
    Round(Box<Tally>),
    /// A checkpoint was due, and this is the learning curve so far.
    Checkpoint(Vec<Tally>),
}

/// The answer to [`Train`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trained {
    /// Whether the network is neural.
    pub neural: bool,
    /// The probability of a 4 that it was trained with.
    pub four: FourChance,
    /// The games of the whole run.
    pub games: u64,
    /// The moves of the whole run.
    pub moves: u64,
    /// The time since the request, without that for writing the weights.
    pub seconds: f64,
    /// The moves played in that time, for each second.
    pub moves_per_second: f64,
    /// The games that came from a checkpoint.
    pub resumed_games: u64,
    /// The mean score in the last tenth of the run, if that had whole games.
    pub mean_score: Option<f64>,
    /// The totals of the last tenth of the run.
    #[serde(skip)]
    pub latest: Tally,
    /// The learning curve.
    #[serde(skip)]
    pub curve: Vec<Tally>,
}

impl Question for Train {
    type Answer = Trained;

    fn answer(&self, context: &Context) -> Result<Trained> {
        let started = Instant::now();
        let source = self.network.source()?;
        let settings = self.settings(source.as_ref())?;
        let is_replaceable = |head: &[u8]| self.force || Network::recognises(head);
        let out = Destination::new(&self.out)?
            .sparing(self.network.source_path())?
            .only_over("a network", is_replaceable)?
            .exclusive()?;
        let mut checkpoints = Checkpoints::new(self, &out)?;
        let trainer = match (checkpoints.resume(&settings, source.as_ref())?, source) {
            (Some(trainer), _) => {
                self.report(&trainer, &TrainingEvent::Resumed, context);
                trainer
            }
            (None, Some(source)) => Trainer::with_settings(settings)?.starting_from(&source)?,
            (None, None) => Trainer::with_settings(settings)?,
        };
        let mut trainer =
            (trainer.with_simd(context.simd())).with_control(context.control().without_progress());
        let before = trainer.total();
        self.train(&mut trainer, &mut checkpoints, context)?;
        let seconds = started.elapsed().as_secs_f64();

        let (total, curve) = (trainer.total(), trainer.curve().to_vec());
        let network = match self.max_bytes {
            Some(bytes) => trainer.pruned(bytes)?,
            None if self.quantise => trainer.into_network().quantised()?,
            None => trainer.into_network(),
        };
        out.write_with(|file| network.write(file))?;
        checkpoints.finish();

        let mut latest = Tally::default();
        (curve.iter().rev().take(curve.len().div_ceil(10))).for_each(|&span| latest += span);
        Ok(Trained {
            neural: network.is_neural(),
            four: self.network.four.unwrap_or(FourChance::STANDARD),
            games: total.games(),
            moves: total.moves(),
            seconds,
            moves_per_second: (total.moves() - before.moves()) as f64 / seconds,
            resumed_games: before.games(),
            mean_score: latest.mean_score(),
            latest,
            curve,
        })
    }
}

impl Train {
    /// Where the checkpoint goes. By default there is none if `out` is a device or a pipe.
    pub fn checkpoint_path(&self) -> Option<PathBuf> {
        let is_file = || Destination::new(&self.out).is_ok_and(|out| out.file().is_some());
        (self.checkpoint.clone())
            .or_else(|| is_file().then(|| self.out.with_added_extension("checkpoint")))
    }

    fn settings(&self, source: Option<&Network>) -> Result<Settings> {
        if self.games > MAX_GAMES {
            return Err(Error::over_limit(format_args!(
                "a run has at most {MAX_GAMES} games"
            )));
        }
        match self.network.resolve(self.games, source)? {
            Settings::Plain(_, _, options)
                if self.max_bytes.is_some() && options.method != Method::Tc =>
            {
                Err(TrainError::NothingToPruneBy.into())
            }
            settings => Ok(settings),
        }
    }

    fn train(
        &self,
        trainer: &mut Trainer,
        checkpoints: &mut Checkpoints,
        context: &Context,
    ) -> Result<()> {
        let threads = context.threads();
        while let left @ 1.. = self.games.saturating_sub(trainer.total().games()) {
            if checkpoints.is_due() {
                checkpoints.save(trainer)?;
                self.report(
                    trainer,
                    &TrainingEvent::Checkpoint(trainer.curve().to_vec()),
                    context,
                );
            }
            let round = trainer.train(left.min(trainer.round(threads)), threads);
            if let Err(TrainError::Cancelled(_)) = round {
                checkpoints.save(trainer)?;
            }
            self.report(trainer, &TrainingEvent::Round(round?.into()), context);
        }
        if checkpoints.is_kept() {
            checkpoints.save(trainer)?;
        }
        Ok(())
    }

    fn report(&self, trainer: &Trainer, event: &TrainingEvent, context: &Context) {
        let progress = Progress::new("games", trainer.total().games(), self.games);
        // The trainer notices a cancellation.
        let _ = context.control().report(progress.with_detail(event));
    }
}
