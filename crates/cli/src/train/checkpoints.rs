//! When and where training saves its state.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use oddsmith::base::Destination;
use oddsmith::ntuple::{Network, Objective, Shape, TrainOptions, Trainer};

use crate::error::{Error, Result};
use crate::{files, output};

/// The shortest time between checkpoints, unless the user sets one.
const LEAST_PAUSE: Duration = Duration::from_secs(10);
/// The pause is at least this many times as long as the last save, which keeps saving under 2% of a run.
const PAUSE_PER_SAVE: u32 = 50;

#[derive(Debug, clap::Args)]
pub(super) struct CheckpointArgs {
    /// Keep the state of training here, also after the end [default: OUT.checkpoint, until then]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints, such as 5m [default: 10s, or longer if they are large]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    checkpoint_every: Option<Duration>,
}

#[derive(Debug)]
pub(super) struct Checkpoints {
    /// `None` if it would be a device or a pipe, which cannot be read back.
    file: Option<Destination>,
    kept: bool,
    fixed_pause: Option<Duration>,
    pause: Duration,
    saved: Instant,
    saved_games: u64,
}

impl Checkpoints {
    pub(super) fn new(args: &CheckpointArgs, out: &Destination) -> Result<Self> {
        let beside_out = out
            .file()
            .map(|_| out.path().with_added_extension("checkpoint"));
        let file = match args.checkpoint.clone().or(beside_out) {
            Some(path) => Some(files::claim_any(&path)?.exclusive()?),
            None => None,
        };
        Ok(Self {
            file: file.filter(|file| file.file().is_some()),
            kept: args.checkpoint.is_some(),
            fixed_pause: args.checkpoint_every,
            pause: args.checkpoint_every.unwrap_or(LEAST_PAUSE),
            saved: Instant::now(),
            saved_games: 0,
        })
    }

    /// The trainer that an earlier run left, if any. That run must have had these settings, and have
    /// begun from `source` if one is given. A named checkpoint may go on at another rate.
    pub(super) fn resume(
        &mut self,
        settings: (&Shape, Objective, &TrainOptions),
        source: Option<&Network>,
    ) -> Result<Option<Trainer>> {
        let Some(path) = self.path().filter(|path| path.is_file()) else {
            return Ok(None);
        };
        let mut trainer =
            Trainer::resume(path).map_err(|error| Error::input(error).at(path.display()))?;
        if self.kept {
            trainer.set_alpha(settings.2.alpha).map_err(Error::input)?;
        }
        if (trainer.shape(), trainer.objective(), trainer.options()) != settings {
            let cause = "this checkpoint is of a run with other settings; \
                         repeat those, or delete it to start afresh";
            return Err(Error::input(cause).at(path.display()));
        }
        match source.map_or(Some(true), |source| trainer.started_from(source)) {
            Some(true) => {}
            Some(false) => {
                let cause = "this checkpoint is of a run that did not begin with the weights of \
                             --from; name another checkpoint, or delete it to start afresh";
                return Err(Error::input(cause).at(path.display()));
            }
            None => output::message(format_args!(
                "warning: {} is too old to say which weights it began with; going on from it, \
                 and not from --from",
                path.display()
            )),
        }
        self.saved_games = trainer.total().games();
        Ok(Some(trainer))
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(Destination::path)
    }

    pub(super) fn is_due(&self) -> bool {
        self.saved.elapsed() >= self.pause
    }

    pub(super) fn save(&mut self, trainer: &Trainer) -> Result {
        let (started, games) = (Instant::now(), trainer.total().games());
        if let Some(file) = self.file.as_ref().filter(|_| games != self.saved_games) {
            file.write_with(|out| trainer.write_checkpoint(out))?;
        }
        let fitting = LEAST_PAUSE.max(started.elapsed() * PAUSE_PER_SAVE);
        self.pause = self.fixed_pause.unwrap_or(fitting);
        (self.saved, self.saved_games) = (Instant::now(), games);
        Ok(())
    }

    /// Whether the checkpoint outlives the run.
    pub(super) fn is_kept(&self) -> bool {
        self.kept
    }

    /// Ends a run whose output has been written.
    pub(super) fn tidy(self) {
        if let Some(path) = self.path().filter(|_| !self.kept) {
            // A short run never wrote one.
            let _ = fs::remove_file(path);
        }
    }
}
