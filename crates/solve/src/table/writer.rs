//! Joins solved layers into a table.

use std::io::{self, Seek, Write};

use super::header::{Entry, Header};
use crate::SolveError;
use crate::scratch::{Item, Scratch};

/// The outer error is that of `scratch`, and the inner one that of `out`.
pub(crate) fn write(
    header: &Header,
    scratch: &Scratch,
    out: &mut (impl Write + Seek),
) -> Result<io::Result<()>, SolveError> {
    let mut directory = Vec::new();
    let mut written = out.write_all(&vec![0; Header::size(header.layers.len())]);
    for index in header.layers.clone() {
        let bytes = (scratch.get(Item::Solved(index))).ok_or(SolveError::DamagedWork)?;
        directory.push(Entry {
            length: bytes.len() as u64,
            checksum: crc32fast::hash(&bytes),
        });
        written = written.and_then(|()| out.write_all(&bytes));
    }
    Ok(written
        .and_then(|()| out.rewind())
        .and_then(|()| out.write_all(&header.to_bytes(&directory))))
}
