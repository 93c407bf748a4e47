//! The bytes of a table: its own, or those of a mapped file.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use crate::TableError;

#[derive(Debug)]
pub(super) enum Storage {
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Storage {
    pub(super) fn map(path: &Path) -> Result<Self, TableError> {
        let map = || {
            // Opening a named pipe would wait for a writer.
            if !fs::metadata(path)?.is_file() {
                return Err(io::Error::other("not a regular file"));
            }
            let file = File::open(path)?;
            // SAFETY: the map is only read, and tables are written under another name and then
            // renamed, never changed in place. `Table::open` asks the same of other programs.
            unsafe { Mmap::map(&file) }
        };
        map().map(Self::Mapped).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => TableError::Missing,
            _ => TableError::Unreadable(error),
        })
    }
}

impl Deref for Storage {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Owned(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}
