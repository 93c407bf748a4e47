//! Reading a log as the parts of runs that it holds.

use std::collections::HashSet;
use std::io::BufRead;

use super::lines::{GameLine, Header, Section};
use crate::journal::{Entry, Reader};
use crate::{Arena, FileError, GameRecord, Identity, Summary};

/// The consecutive games of one player in one shard of a run. A log has one part, unless several
/// logs were joined end to end.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) player: Identity,
    /// It has the largest number of games of any header.
    pub(super) arena: Arena,
    pub(super) played: HashSet<u64>,
    pub(super) summary: Summary,
}

impl Part {
    pub(super) fn new(player: Identity, arena: Arena) -> Self {
        Self {
            player,
            arena,
            played: HashSet::new(),
            summary: Summary::default(),
        }
    }

    /// Reads every part, and shows each game to `on_game` on the way.
    pub(super) fn read_all(
        reader: &mut Reader<impl BufRead>,
        mut on_game: impl FnMut(&GameRecord),
    ) -> Result<Vec<Self>, FileError> {
        let (mut parts, mut current) = (Vec::<Self>::new(), None);
        while let Some(entry) = reader.next::<Header, GameLine>()? {
            match (entry, parts.last_mut().zip(current.as_ref())) {
                (Entry::Header(header), last) => {
                    let section = header.section().map_err(|cause| reader.corrupt(cause))?;
                    match last {
                        Some((part, _)) if part.is_continued_by(&section) => {
                            part.player = section.player.clone();
                            part.arena.games = section.arena.games.max(part.arena.games);
                        }
                        _ => parts.push(Self::new(section.player.clone(), section.arena.clone())),
                    }
                    current = Some(section);
                }
                (Entry::Record(line), Some((part, section))) => {
                    let game = line
                        .record(section)
                        .map_err(|cause| reader.corrupt(cause))?;
                    if !part.played.insert(game.id.index()) {
                        return Err(part.repeats(game.id.index()));
                    }
                    part.summary.add(&game);
                    on_game(&game);
                }
                (Entry::Record(_), None) => break,
            }
        }
        Ok(parts)
    }

    /// Adds the games of another part of the same run.
    pub(super) fn merge(&mut self, other: Self) -> Result<(), FileError> {
        if let Some(&game) = other.played.intersection(&self.played).min() {
            return Err(other.repeats(game));
        }
        self.arena.games = self.arena.games.max(other.arena.games);
        self.summary.merge(&other.summary);
        self.played.extend(other.played);
        Ok(())
    }

    fn is_continued_by(&self, next: &Section) -> bool {
        let games = |arena: &Arena| (arena.rules, arena.seed, arena.stop_at, arena.shard);
        let is_adopted = next.adopts && self.player == next.player.name().into();
        games(&self.arena) == games(&next.arena) && (self.player == next.player || is_adopted)
    }

    fn repeats(&self, game: u64) -> FileError {
        let shard = self.arena.shard;
        FileError::Repeated { shard, game }
    }
}
