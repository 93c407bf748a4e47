//! A small table that keeps chosen entries of a large one.

use std::collections::HashMap;
use std::io::Cursor;

use oddsmith_engine::{Bitboard, Board};

use super::{Table, TableError, writer};

impl Table {
    /// A table with only the values of these `afterstates`, which are boards just after a slide.
    ///
    /// A move to any other is worth 0 if the table is pruned, and otherwise leaves its board
    /// uncovered. Afterstates that this table lacks are skipped.
    ///
    /// # Errors
    ///
    /// [`TableError::Corrupt`] if a layer fails its checksum.
    pub fn excerpt(
        &self,
        afterstates: impl IntoIterator<Item = Board>,
    ) -> Result<Self, TableError> {
        let mut wanted = HashMap::<usize, Vec<Bitboard>>::new();
        for (after, _) in (afterstates.into_iter()).filter_map(|after| self.facing(&after)) {
            let layer = wanted.entry(self.model.layer(after)).or_default();
            layer.push(self.model.canonical(after));
        }
        let excerpt = |index| {
            let afterstates = wanted.get(&index).map_or(&[][..], Vec::as_slice);
            Ok(self.encoding.excerpt(self.layer(index)?, afterstates))
        };
        let layers = self.header.layers.clone().map(excerpt);
        let layers = layers.collect::<Result<Vec<_>, TableError>>()?;
        let mut bytes = Cursor::new(Vec::new());
        writer::join(&self.header, layers.into_iter().map(Ok), &mut bytes)
            .map_err(TableError::Unreadable)?;
        Self::from_bytes(bytes.into_inner())
    }
}
