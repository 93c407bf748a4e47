//! The tables of one directory.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use oddsmith_engine::{Board, FourChance};
use oddsmith_solve::{Goal, MoveValues, Problem, Table, TableError};

use super::standard;

/// Tables that have passed their checksums, so that no look-up can fail. Clones share them.
#[derive(Clone, Debug)]
pub struct Tables(Arc<[Table]>);

/// Why there are no tables to play from.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    /// The directory is missing, or holds no table.
    #[error("there are no tables in {}", .0.display())]
    Empty(PathBuf),
    /// One file is missing or damaged, or the directory cannot be read.
    #[error("{}: {cause}", .path.display())]
    #[non_exhaustive]
    File {
        /// The file or directory.
        path: PathBuf,
        /// What is wrong with it.
        cause: TableError,
    },
}

impl Tables {
    /// The standard set: the name of each file, and the problem to [build](oddsmith_solve::Solver::build)
    /// it from.
    pub fn standard(four: FourChance) -> impl Iterator<Item = (String, Problem)> {
        standard::problems(four)
    }

    /// Verifies `tables`, and takes them.
    ///
    /// # Errors
    ///
    /// If a table fails a checksum.
    pub fn new(tables: impl IntoIterator<Item = Table>) -> Result<Self, TableError> {
        let verified = tables
            .into_iter()
            .map(|table| table.verify().map(|()| table));
        verified.collect::<Result<_, _>>().map(Self::sorted)
    }

    /// Opens and verifies every `*.table` in `directory`. With one of the standard set there, all of
    /// it has to be.
    ///
    /// # Errors
    ///
    /// If there is no table, or one is missing or damaged.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self, TablesError> {
        let directory = directory.as_ref();
        let mut paths = table_files(directory).map_err(|cause| TablesError::File {
            path: directory.into(),
            cause: TableError::Unreadable(cause),
        })?;
        let standard = Self::standard(FourChance::STANDARD).map(|(name, _)| directory.join(name));
        let standard: Vec<_> = standard.collect();
        if standard.iter().any(|path| paths.contains(path)) {
            paths.extend(standard);
        }
        paths.sort();
        paths.dedup();
        if paths.is_empty() {
            return Err(TablesError::Empty(directory.into()));
        }
        let open = |path| {
            let table = Table::open(&path).and_then(|table| table.verify().map(|()| table));
            table.map_err(|cause| TablesError::File { path, cause })
        };
        let tables = paths.into_iter().map(open).collect::<Result<_, _>>();
        tables.map(Self::sorted)
    }

    fn sorted(mut tables: Vec<Table>) -> Self {
        tables.sort_by_key(|table| match table.problem().goal() {
            Goal::Score => (0, Reverse(0), false),
            Goal::Tile(tile) => (1, Reverse(tile.value()), table.problem().is_pruned()),
            _ => (2, Reverse(0), false),
        });
        Self(tables.into())
    }

    /// The tables: those for the score first, and then those for a tile, the largest first.
    pub fn iter(&self) -> impl Iterator<Item = &Table> {
        self.0.iter()
    }

    /// Each table that covers `board` with this chance of a 4, and its values of the moves, in the
    /// order of [`iter`](Self::iter).
    pub fn moves(
        &self,
        board: &Board,
        four: FourChance,
    ) -> impl Iterator<Item = (&Table, MoveValues)> {
        let fitting = self
            .iter()
            .filter(move |table| table.problem().rules().four() == four);
        fitting.filter_map(|table| Some((table, table.moves(board).ok()??)))
    }
}

fn table_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    // Copying from a Mac leaves a hidden `._` file beside each real one.
    let hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("table"))
            && !hidden(path)
    });
    Ok(paths)
}
