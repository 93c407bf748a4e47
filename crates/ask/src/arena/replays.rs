//! Saving the games of a run in a folder, without losing the games of another run.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oddsmith::arena::{Arena, ArenaError};
use oddsmith::base::{Destination, ErrorKind};
use oddsmith::engine::{GameId, Replay, Step};

use crate::review::MAX_REPLAY_BYTES;
use crate::{Error, Result};

/// Makes `arena` save its games in `folder`, after checking that it can.
pub(super) fn saving(arena: Arena, folder: &Path, force: bool) -> Result<Arena> {
    let size = arena.rules().size();
    if !size.fits_bitboard() {
        let feature = "saving replays";
        return Err(ArenaError::LargeBoard { feature, size }.into());
    }
    std::fs::create_dir_all(folder).map_err(|error| {
        let cause = format!("cannot create {}: {error}", folder.display());
        Error::new(ErrorKind::Io, cause)
    })?;
    Destination::new(path_of(folder, GameId::new(arena.seed(), 0)))?;
    let folder = folder.to_owned();
    Ok(arena.with_replays(move |id, replay| save(&path_of(&folder, id), &replay, force)))
}

fn path_of(folder: &Path, id: GameId) -> PathBuf {
    folder.join(format!("seed{}-game{}.vrs", id.seed(), id.index()))
}

fn save(path: &Path, replay: &Replay, force: bool) -> io::Result<()> {
    // The lock keeps a second run from writing between the check and the write.
    let file = Destination::new(path).and_then(Destination::exclusive);
    let file = file.map_err(io::Error::other)?;
    if !force && path.is_file() && !loses_nothing(path, replay) {
        let cause = format!(
            "{} exists and holds something other than this game: choose another folder for the replays, or pass --force to replace it",
            path.display()
        );
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
    }
    file.write(replay.to_bytes()).map_err(io::Error::other)
}

/// A replay does not name its player, so it may be replaced only by the same moves, or more of them.
fn loses_nothing(path: &Path, new: &Replay) -> bool {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|old| old.take(MAX_REPLAY_BYTES).read_to_end(&mut bytes));
    let untimed = |step: Step| (step.board, step.direction, step.spawn);
    let is_start_of_new = |old: Replay| {
        let start = new.steps().take(old.moves());
        old.steps().map(untimed).eq(start.map(untimed))
    };
    read.is_ok() && (bytes.is_empty() || Replay::from_bytes(&bytes).is_ok_and(is_start_of_new))
}
