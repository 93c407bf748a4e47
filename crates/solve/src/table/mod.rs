//! Solved values in a file. The format is laid down in docs/solving.md.

mod encoding;
mod error;
mod header;
mod lookup;
mod storage;
mod writer;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

pub(crate) use encoding::Encoding;
pub use error::TableError;
pub(crate) use header::Header;
use storage::Storage;
pub(crate) use writer::write;

use crate::model::Model;
use crate::{Problem, Solution};

/// The values of all boards of a [`Problem`], made by a [`Solver`](crate::Solver).
///
/// Opening a file reads only its header. Each layer is mapped into memory, and checked against its
/// checksum when it is first used.
#[doc(alias = "tablebase")]
pub struct Table {
    header: Header,
    model: Model,
    encoding: Encoding,
    layers: Vec<StoredLayer>,
    storage: Storage,
}

struct StoredLayer {
    span: Range<usize>,
    checksum: u32,
    intact: OnceLock<bool>,
}

impl Table {
    /// Opens a table file.
    ///
    /// The file is mapped into memory, so it must not be overwritten in place while the table is
    /// open, as `cp` does: that can give wrong values or crash the program. A new build is safe,
    /// and so is `mv`, since they give the name to another file.
    ///
    /// # Errors
    ///
    /// If the file is missing, unreadable, no table, of a later version, truncated or corrupt.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Self::new(Storage::map(path.as_ref())?)
    }

    /// Takes the contents of a table file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::new(Storage::Owned(bytes))
    }

    fn new(storage: Storage) -> Result<Self, TableError> {
        let (header, directory) = Header::read(&storage)?;
        let mut end = Header::size(directory.len()) as u64;
        let place = |entry: header::Entry| {
            let start = end;
            end = end.saturating_add(entry.length);
            StoredLayer {
                span: start as usize..end as usize,
                checksum: entry.checksum,
                intact: OnceLock::new(),
            }
        };
        let layers = directory.into_iter().map(place).collect();
        match storage.len() as u64 {
            found if found < end => Err(TableError::Truncated),
            found if found > end => Err(TableError::Corrupt),
            _ => Ok(Self {
                model: Model::new(&header.problem),
                encoding: Encoding::new(&header.problem),
                header,
                layers,
                storage,
            }),
        }
    }

    /// What was solved.
    pub const fn problem(&self) -> &Problem {
        &self.header.problem
    }

    /// The value of the start, and the size of the solve.
    pub const fn solution(&self) -> &Solution {
        &self.header.solution
    }

    /// The contents of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.storage
    }

    /// Checks every layer now. Once this has passed, no look-up fails.
    ///
    /// # Errors
    ///
    /// [`TableError::Corrupt`] if a layer fails its checksum.
    pub fn verify(&self) -> Result<(), TableError> {
        let indices = self.header.layers.clone().into_par_iter();
        indices.try_for_each(|index| self.layer(index).map(drop))
    }

    /// The bytes of a layer; none if it is not in the table.
    fn layer(&self, index: usize) -> Result<&[u8], TableError> {
        let Some(layer) = (self.layers).get(index.wrapping_sub(self.header.layers.start)) else {
            return Ok(&[]);
        };
        let bytes = &self.storage[layer.span.clone()];
        let intact = (layer.intact).get_or_init(|| crc32fast::hash(bytes) == layer.checksum);
        intact.then_some(bytes).ok_or(TableError::Corrupt)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({}, {} bytes)", self.problem(), self.storage.len())
    }
}
