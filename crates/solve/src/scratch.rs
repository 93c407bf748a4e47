//! Where a solve keeps the layers that it is not working on.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::SolveError;

const EXTENSION: &str = "work";
/// What a killed build of version 0.1.0 leaves in the work directory.
const OLD_LOCK: &str = "lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    /// What the other items belong to.
    Identity,
    /// The boards of a layer.
    Reached(usize),
    /// A layer as the table holds it.
    Solved(usize),
    /// How far the backward pass has come.
    Checkpoint,
    /// A file while it is being written.
    Draft,
}

#[derive(Debug)]
pub(crate) enum Scratch {
    Memory(HashMap<Item, Vec<u8>>),
    /// A file for each item, which ends in a checksum. They outlive a killed process.
    Disk {
        directory: PathBuf,
    },
}

impl Scratch {
    pub(crate) fn in_memory() -> Self {
        Self::Memory(HashMap::new())
    }

    pub(crate) fn directory_of(table: &Path) -> PathBuf {
        table.with_added_extension("partial")
    }

    /// The work directory of `table`, with what an earlier build of the same `work` left there.
    /// The caller holds the lock on `table`.
    pub(crate) fn beside(table: &Path, work: &str) -> Result<Self, SolveError> {
        let directory = Self::directory_of(table);
        match fs::create_dir(&directory) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
                return Err(SolveError::io(table)(cause));
            }
            _ => {}
        }
        let mut scratch = Self::Disk { directory };
        let identity = format!("oddsmith-solve {} {work}", env!("CARGO_PKG_VERSION"));
        if scratch.get(Item::Identity).as_deref() != Some(identity.as_bytes()) {
            scratch.clear()?;
            scratch.put(Item::Identity, identity.into_bytes())?;
        }
        Ok(scratch)
    }

    pub(crate) fn is_lasting(&self) -> bool {
        matches!(self, Self::Disk { .. })
    }

    pub(crate) fn bytes_in_memory(&self) -> u64 {
        match self {
            Self::Memory(items) => items.values().map(|bytes| bytes.len() as u64).sum(),
            Self::Disk { .. } => 0,
        }
    }

    /// `None` if the item is missing or damaged.
    pub(crate) fn get(&self, item: Item) -> Option<Vec<u8>> {
        match self {
            Self::Memory(items) => items.get(&item).cloned(),
            Self::Disk { directory, .. } => {
                let mut bytes = fs::read(path(directory, item)).ok()?;
                let (body, checksum) = bytes.split_last_chunk()?;
                let intact = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
                bytes.truncate(body.len());
                intact.then_some(bytes)
            }
        }
    }

    pub(crate) fn put(&mut self, item: Item, mut bytes: Vec<u8>) -> Result<(), SolveError> {
        match self {
            Self::Memory(items) => {
                bytes.shrink_to_fit();
                items.insert(item, bytes);
                Ok(())
            }
            Self::Disk { directory, .. } => {
                // A kill must not cost the earlier checkpoint, hence the draft. Waiting for the disk
                // is not needed: the checksum tells if a loss of power has left the file unfinished.
                bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
                let (draft, target) = (path(directory, Item::Draft), path(directory, item));
                let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &target));
                written.map_err(SolveError::io(target))
            }
        }
    }

    pub(crate) fn remove(&mut self, item: Item) {
        match self {
            Self::Memory(items) => drop(items.remove(&item)),
            // What stays now goes when the build ends.
            Self::Disk { directory, .. } => drop(fs::remove_file(path(directory, item))),
        }
    }

    /// Removes every item, and no file of anyone else's.
    fn clear(&self) -> Result<(), SolveError> {
        let Self::Disk { directory, .. } = self else {
            return Ok(());
        };
        let clear = || {
            for entry in fs::read_dir(directory)? {
                let path = entry?.path();
                if path
                    .extension()
                    .is_some_and(|extension| extension == EXTENSION)
                {
                    fs::remove_file(path)?;
                }
            }
            Ok(())
        };
        clear().map_err(SolveError::io(directory))
    }

    /// Removes the work directory.
    pub(crate) fn discard(self) -> Result<(), SolveError> {
        self.clear()?;
        if let Self::Disk { directory } = self {
            let _ = fs::remove_file(directory.join(OLD_LOCK));
            // This fails only if someone else has put files there, and those may stay.
            let _ = fs::remove_dir(&directory);
        }
        Ok(())
    }
}

fn path(directory: &Path, item: Item) -> PathBuf {
    let name = match item {
        Item::Identity => "identity".to_owned(),
        Item::Reached(layer) => format!("reached-{layer}"),
        Item::Solved(layer) => format!("solved-{layer}"),
        Item::Checkpoint => "checkpoint".to_owned(),
        Item::Draft => "draft".to_owned(),
    };
    directory.join(name).with_extension(EXTENSION)
}
