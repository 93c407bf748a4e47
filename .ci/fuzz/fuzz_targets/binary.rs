//! Networks, training checkpoints, weights of TDL2048+, and tables.
//!
//! The checksums are corrected first, or hardly any changed file would get past them.

#![no_main]

use std::io::Cursor;

use oddsmith::engine::{Game, GameId};
use oddsmith::ntuple::{Network, Trainer};
use oddsmith::solve::Table;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    if Table::recognises(&bytes) {
        seal_table(&mut bytes);
        if let Ok(table) = Table::from_bytes(bytes) {
            let _ = table.verify();
            let game = Game::new(table.problem().rules(), GameId::new(0, 0));
            let _ = table.moves(game.board());
        }
        return;
    }
    if bytes.starts_with(b"oddsmith") && bytes.len() >= 36 {
        let (header, body) = bytes.split_at_mut(36);
        header[20..28].copy_from_slice(&(body.len() as u64).to_le_bytes());
        header[28..32].copy_from_slice(&checksum(body));
        let sum = checksum(&header[..32]);
        header[32..].copy_from_slice(&sum);
    }
    if Network::read(Cursor::new(&bytes)).is_ok() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let _ = Trainer::resume(&file);
    }
});

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// The header has 104 bytes, then the length and the checksum of each layer, and then its own checksum.
fn seal_table(bytes: &mut [u8]) -> Option<()> {
    let layers = u32::from_le_bytes(bytes.get(16..20)?.try_into().ok()?) as usize;
    let (header, mut body) = bytes.split_at_mut_checked(104 + 12 * layers + 4)?;
    let (header, end) = header.split_last_chunk_mut()?;
    for entry in header[104..].chunks_mut(12) {
        let layer;
        (layer, body) = body.split_at_mut_checked(usize::from_le_bytes(*entry.first_chunk()?))?;
        entry[8..].copy_from_slice(&checksum(layer));
    }
    *end = checksum(header);
    Some(())
}
