//! The names of cells, found however they are typed.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::Cell;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Names {
    /// One for each cell, or none at all.
    pub(super) written: Vec<String>,
    /// By [`key`].
    cells: BTreeMap<String, Vec<Cell>>,
}

impl Names {
    pub(super) fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let written: Vec<String> = names.into_iter().map(|name| tidy(name.as_ref())).collect();
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for (index, name) in written
            .iter()
            .enumerate()
            .filter(|(_, name)| !name.is_empty())
        {
            cells.entry(key(name)).or_default().push(Cell(index));
        }
        Self { written, cells }
    }

    pub(super) fn len(&self) -> usize {
        self.written.len()
    }

    pub(super) fn of(&self, cell: Cell) -> Option<&str> {
        self.written
            .get(cell.0)
            .map(String::as_str)
            .filter(|name| !name.is_empty())
    }

    pub(super) fn find(&self, name: &str) -> Option<&[Cell]> {
        self.cells.get(&key(name)).map(Vec::as_slice)
    }

    /// Each name once, alphabetically.
    pub(super) fn distinct(&self) -> Vec<String> {
        self.cells
            .values()
            .map(|cells| self.written[cells[0].0].clone())
            .collect()
    }
}

/// Puts one space for each run of spaces and control characters, which a terminal would obey.
pub(super) fn tidy(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// What two spellings of one name have in common. Letter case, spacing, the kind of apostrophe and
/// the way an accent is encoded do not count; all other signs do, so `A+` is not `A`.
pub(super) fn key(name: &str) -> String {
    tidy(name).to_lowercase().replace('’', "'").nfc().collect()
}
