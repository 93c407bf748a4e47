//! When a run saves its state, and which saved state it may resume.

use std::fs;
use std::time::Duration;

use oddsmith::base::Destination;
use oddsmith::ntuple::{Network, ReadError, Settings, Trainer};
use web_time::Instant;

use super::Train;
use crate::{Error, Result};

/// The shortest time between checkpoints, unless the request sets one.
const LEAST_PAUSE: Duration = Duration::from_secs(10);
/// The pause is at least this many times as long as the last save, which keeps saving under 2% of a run.
const PAUSE_PER_SAVE: u32 = 50;

#[derive(Debug)]
pub(super) struct Checkpoints<'a> {
    request: &'a Train,
    /// `None` if it would be a device or a pipe, which cannot be read back.
    file: Option<Destination>,
    pause: Duration,
    saved: Instant,
    /// The games in the file, once this run has resumed or written it.
    saved_games: Option<u64>,
}

impl<'a> Checkpoints<'a> {
    pub(super) fn new(request: &'a Train, out: &Destination) -> Result<Self> {
        let claim = |path| {
            let is_replaceable =
                |head: &[u8]| request.force || Trainer::recognises_checkpoint(head);
            Destination::new(path)?
                .sparing(
                    [out.path()]
                        .into_iter()
                        .chain(request.network.source_path()),
                )?
                .only_over("a checkpoint", is_replaceable)?
                .exclusive()
        };
        let file = request.checkpoint_path().map(claim).transpose()?;
        Ok(Self {
            request,
            file: file.filter(|file| file.file().is_some()),
            pause: request.checkpoint_every.unwrap_or(LEAST_PAUSE),
            saved: Instant::now(),
            saved_games: None,
        })
    }

    /// The trainer that an earlier run left, if any. It is refused if it contradicts the request.
    pub(super) fn resume(
        &mut self,
        settings: &Settings,
        source: Option<&Network>,
    ) -> Result<Option<Trainer>> {
        let Some(path) = self
            .file
            .as_ref()
            .map(Destination::path)
            .filter(|path| path.is_file())
        else {
            return Ok(None);
        };
        let mut trainer = match Trainer::resume(path) {
            Ok(trainer) => trainer,
            // The claim has accepted this file, so it is empty or may be replaced.
            Err(ReadError::Foreign | ReadError::NotACheckpoint | ReadError::Compressed(_)) => {
                return Ok(None);
            }
            Err(error) => return Err(Error::from(error).at(path.display())),
        };
        if let (true, Settings::Plain(_, _, options), Settings::Plain(..)) =
            (self.is_kept(), settings, trainer.settings())
        {
            trainer.set_alpha(options.alpha)?;
        }
        if let Some(conflict) = self.conflict(&trainer, settings, source) {
            let message =
                format_args!("this checkpoint {conflict}, or delete it to start a new run");
            return Err(Error::bad_input(message).at(path.display()));
        }
        self.saved_games = Some(trainer.total().games());
        Ok(Some(trainer))
    }

    fn conflict(
        &self,
        trainer: &Trainer,
        settings: &Settings,
        source: Option<&Network>,
    ) -> Option<String> {
        let games = trainer.total().games();
        if trainer.settings() != *settings {
            return Some("is from a run with other settings; repeat those".into());
        } else if games > self.request.games {
            return Some(format!("already has {games} games; raise --games"));
        }
        let conflict = match (trainer.started_from(source), source) {
            (Some(true), _) | (None, None) => return None,
            (Some(false), Some(_)) => {
                "is from a run that did not begin with the weights of --from; repeat that run's command"
            }
            (Some(false), None) => {
                "is from a run that began with the weights of a network; repeat its --from"
            }
            (None, Some(_)) => {
                "is too old to record whether it began with the weights of --from; to resume it, replace --from by the flags that describe its network"
            }
        };
        Some(conflict.into())
    }

    pub(super) fn is_due(&self) -> bool {
        self.saved.elapsed() >= self.pause
    }

    /// Whether the checkpoint outlives the run.
    pub(super) fn is_kept(&self) -> bool {
        self.request.checkpoint.is_some()
    }

    pub(super) fn save(&mut self, trainer: &Trainer) -> Result<()> {
        let (started, games) = (Instant::now(), trainer.total().games());
        if let Some(file) = self
            .file
            .as_ref()
            .filter(|_| games > self.saved_games.unwrap_or(0))
        {
            file.write_with(|out| trainer.write_checkpoint(out))?;
            self.saved_games = Some(games);
        }
        let fitting = LEAST_PAUSE.max(started.elapsed() * PAUSE_PER_SAVE);
        self.pause = self.request.checkpoint_every.unwrap_or(fitting);
        self.saved = Instant::now();
        Ok(())
    }

    /// Ends a run whose output has been written.
    pub(super) fn finish(self) {
        if let (Some(file), Some(_), false) = (&self.file, self.saved_games, self.is_kept()) {
            // If the file stays, the next run with these settings resumes from it.
            let _ = fs::remove_file(file.path());
        }
    }
}
