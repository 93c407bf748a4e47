//! Importing the files of TDL2048+, which also lets tests choose every weight.

use std::io::Cursor;

use oddsmith_ntuple::{Network, ReadError, ShapeError};

/// An irregular weight for each entry of each table, which sums without rounding.
pub(crate) fn weight(table: usize, index: usize) -> f32 {
    (((index + 1_000_003 * table) as u32).wrapping_mul(2_654_435_761) >> 20) as f32 - 2048.0
}

/// A file with these signatures and numbers of cells, each table followed by an extra block.
pub(crate) fn file(tables: &[(u32, u16)]) -> Vec<u8> {
    let mut file = vec![0];
    file.extend((tables.len() as u32).to_le_bytes());
    for (table, &(signature, cells)) in tables.iter().enumerate() {
        let count = 1usize << (4 * cells);
        file.push(4);
        file.extend(signature.to_le_bytes());
        file.extend([cells, 0, 4].into_iter().flat_map(u16::to_le_bytes));
        file.extend((count as u64).to_le_bytes());
        file.extend((0..count).flat_map(|index| weight(table, index).to_le_bytes()));
        file.extend(b"\x02\0\x01\0\0\0\0\0\0\0xx\0\0");
    }
    file
}

fn refusal(file: &[u8]) -> ReadError {
    Network::read(Cursor::new(file)).unwrap_err()
}

#[test]
fn stages_need_their_starts() {
    let file = file(&[(0x01, 2), (0x1000_0001, 2)]);
    assert!(matches!(refusal(&file), ReadError::StageStarts(2)));
    let network = Network::read_with_stages(Cursor::new(file), &[16384]).unwrap();
    assert_eq!(network.shape().to_string(), "01");
    assert_eq!(network.shape().stages(), [16384]);
}

#[test]
fn every_cut_is_a_truncation() {
    let file = file(&[(0x0, 1), (0x5, 1)]);
    for length in 6..file.len() {
        assert!(
            matches!(refusal(&file[..length]), ReadError::Truncated),
            "{length}"
        );
    }
}

#[test]
fn what_cannot_be_imported_is_named() {
    let changed = |place: usize, bytes: &[u8]| {
        let mut file = file(&[(0x01, 2)]);
        file[place..][..bytes.len()].copy_from_slice(bytes);
        refusal(&file)
    };
    assert!(matches!(changed(14, &[8]), ReadError::Unsupported(_)));
    assert!(matches!(changed(6, b"num     "), ReadError::Unsupported(_)));
    assert!(matches!(
        changed(6, &[0x11]),
        ReadError::Shape(ShapeError::RepeatedCell(_))
    ));
    assert!(matches!(
        changed(24, &f32::NAN.to_le_bytes()),
        ReadError::Corrupt(_)
    ));
    assert!(matches!(
        changed(16, &(1u64 << 28).to_le_bytes()),
        ReadError::Shape(_)
    ));
    assert!(matches!(
        changed(16, &(1u64 << 60).to_le_bytes()),
        ReadError::Shape(_)
    ));
    let uneven = file(&[(0x01, 2), (0x1000_0002, 2)]);
    assert!(matches!(refusal(&uneven), ReadError::Unsupported(_)));
}

#[test]
fn a_claim_of_a_huge_table_is_a_truncation() {
    let mut file = file(&[(0x0123456, 2)]);
    file[16..24].copy_from_slice(&(1u64 << 28).to_le_bytes());
    assert!(matches!(refusal(&file), ReadError::Truncated));
}

#[test]
fn weights_without_symmetry_are_refused() {
    for images in [[(0x012, 3), (0x048, 3)], [(0x45, 2), (0xab, 2)]] {
        assert!(
            refusal(&file(&images))
                .to_string()
                .contains("without symmetry")
        );
    }
}

#[test]
fn a_compressed_file_is_named() {
    assert!(refusal(b"\xFD7zXZ\0\0\x04").to_string().contains("`xz -d`"));
}
