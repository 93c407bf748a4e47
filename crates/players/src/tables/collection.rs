//! The tables of one directory.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::{fs, io};

use oddsmith_engine::{Board, FourChance};
use oddsmith_solve::{Goal, MoveValues, Table, TableError};

use super::TablesError;

/// A file up to this size is verified when it is opened, which takes a few milliseconds.
const SMALL_BYTES: usize = 4 << 20;

/// The tables that a [`TablePlayer`](crate::TablePlayer) plays from. Clones share them.
///
/// No value is ever used before its checksum has been tested. Where one fails, that part of the
/// table counts as missing, and [`with_warning`](Self::with_warning) tells of it.
#[derive(Clone, Debug)]
pub struct Tables {
    members: Arc<[Member]>,
    warn: fn(&TablesError),
}

#[derive(Debug)]
struct Member {
    table: Table,
    /// Empty for a table that was handed over, and so has been verified.
    path: PathBuf,
    warned: Once,
}

impl Tables {
    /// Verifies `tables`, and takes them.
    ///
    /// # Errors
    ///
    /// If a table fails a checksum.
    pub fn new(tables: impl IntoIterator<Item = Table>) -> Result<Self, TableError> {
        let verify = |table: Table| table.verify().map(|()| (table, PathBuf::new()));
        let verified = tables.into_iter().map(verify).collect::<Result<_, _>>();
        verified.map(Self::sorted)
    }

    /// Opens every `*.table` in `directory`, whether that is the standard set, a part of it or others.
    ///
    /// Of a large file, only the header and the length are checked now, and each layer when it is
    /// first used. Call [`verify`](Self::verify) to check everything at once.
    ///
    /// # Errors
    ///
    /// If there is no table, or one is found to be damaged.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self, TablesError> {
        let directory = directory.as_ref();
        let mut paths = table_files(directory).map_err(|cause| TablesError::File {
            path: directory.into(),
            cause: TableError::Unreadable(cause),
        })?;
        paths.sort();
        if paths.is_empty() {
            return Err(TablesError::Empty(directory.into()));
        }
        let verify_if_small = |table: Table| match table.as_bytes().len() {
            ..=SMALL_BYTES => table.verify().map(|()| table),
            _ => Ok(table),
        };
        let open = |path| match Table::open(&path).and_then(verify_if_small) {
            Ok(table) => Ok((table, path)),
            Err(cause) => Err(TablesError::File { path, cause }),
        };
        let tables = paths.into_iter().map(open).collect::<Result<_, _>>();
        tables.map(Self::sorted)
    }

    fn sorted(mut tables: Vec<(Table, PathBuf)>) -> Self {
        tables.sort_by_key(|(table, _)| match table.problem().goal() {
            Goal::Score => (0, Reverse(0), false),
            Goal::Tile(tile) => (1, Reverse(tile.value()), table.problem().is_pruned()),
            _ => (2, Reverse(0), false),
        });
        let member = |(table, path)| Member {
            table,
            path,
            warned: Once::new(),
        };
        Self {
            members: tables.into_iter().map(member).collect(),
            warn: |_| (),
        }
    }

    /// Calls `warn` the first time that a look-up finds a file damaged.
    #[must_use]
    pub fn with_warning(self, warn: fn(&TablesError)) -> Self {
        Self { warn, ..self }
    }

    /// Tests every checksum now, which takes about a second for each gigabyte.
    ///
    /// # Errors
    ///
    /// If a file is damaged.
    pub fn verify(&self) -> Result<(), TablesError> {
        let verify = |member: &Member| member.table.verify().map_err(|cause| member.fault(cause));
        self.members.iter().try_for_each(verify)
    }

    /// The tables: those for the score first, and then those for a tile, the largest first.
    pub fn iter(&self) -> impl Iterator<Item = &Table> {
        self.members.iter().map(|member| &member.table)
    }

    /// Each table that covers `board` with this chance of a 4, and its values of the moves, in the
    /// order of [`iter`](Self::iter).
    pub fn moves(
        &self,
        board: &Board,
        four: FourChance,
    ) -> impl Iterator<Item = (&Table, MoveValues)> {
        let fits = move |member: &&Member| member.table.problem().rules().four() == four;
        self.members.iter().filter(fits).filter_map(|member| {
            let warn = |cause| (member.warned).call_once(|| (self.warn)(&member.fault(cause)));
            Some((
                &member.table,
                member.table.moves(board).map_err(warn).ok()??,
            ))
        })
    }

    /// The [`moves`](Self::moves) of the table with the most locked cells first, since that has had
    /// to prune least. Then comes the larger goal, and a table with a goal cell only if no tile is
    /// waiting to merge with the goal.
    pub(crate) fn by_preference(
        &self,
        board: &Board,
        four: FourChance,
    ) -> Vec<(&Table, MoveValues)> {
        let mut answers: Vec<_> = self.moves(board, four).collect();
        answers.sort_by_key(|(table, _)| {
            let problem = table.problem();
            let (Some(start), Goal::Tile(goal)) = (problem.start(), problem.goal()) else {
                return Reverse(None);
            };
            let is_awaited = board.tiles().any(|tile| tile == goal);
            let suits = problem.cell().is_some() != is_awaited;
            Reverse(Some((start.locked_cells().count(), goal, suits)))
        });
        answers
    }
}

impl Member {
    fn fault(&self, cause: TableError) -> TablesError {
        let path = self.path.clone();
        TablesError::File { path, cause }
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
