//! Importing the files of TDL2048+, which also lets tests choose every weight.

use std::io::Cursor;

use oddsmith_engine::{Game, GameId, Rules, Size, Symmetry};
use oddsmith_ntuple::{Network, ReadError, ShapeError};

/// An irregular weight for each entry of each table, which sums without rounding.
pub(crate) fn weight(table: usize, index: usize) -> f32 {
    (((index + 1_000_003 * table) as u32).wrapping_mul(2_654_435_761) >> 20) as f32 - 2048.0
}

/// A file with these signatures and numbers of cells, each table followed by an extra block.
pub(crate) fn file(tables: &[(u32, u16)]) -> Vec<u8> {
    file_with(tables, weight)
}

fn file_with(tables: &[(u32, u16)], weight: impl Fn(usize, usize) -> f32) -> Vec<u8> {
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
    let file = file(&[(0x06, 2), (0x1000_0006, 2)]);
    assert!(matches!(refusal(&file), ReadError::StageStarts(2)));
    let network = Network::read_with_stages(Cursor::new(file), &[16384]).unwrap();
    assert_eq!(network.shape().unwrap().to_string(), "06");
    assert_eq!(network.shape().unwrap().stages(), [16384]);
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
        ReadError::Unsupported(_)
    ));
    assert!(matches!(
        changed(16, &(1u64 << 60).to_le_bytes()),
        ReadError::Shape(_)
    ));
    // The table of `123`, with room for four cells, is not that of `0123`.
    assert!(matches!(changed(10, &[1]), ReadError::Unsupported(_)));
    let uneven = file(&[(0x01, 2), (0x1000_0002, 2)]);
    assert!(matches!(refusal(&uneven), ReadError::Unsupported(_)));
}

#[test]
fn a_claim_of_a_huge_table_is_a_truncation() {
    let mut file = file(&[(0x0123456, 2)]);
    file[10] = 7;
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

/// The file of one table in which every afterstate of some games has added its number of moves.
/// The player favours one corner, as every trained player does.
fn visited(pattern: &str, symmetries: &[Symmetry], initial: f32) -> Vec<u8> {
    let cells = Vec::from_iter(
        pattern
            .chars()
            .map(|cell| cell.to_digit(16).unwrap() as usize),
    );
    let mut weights = vec![initial; 1 << (4 * cells.len())];
    for index in 0..20 {
        let mut game = Game::new(Rules::STANDARD, GameId::new(1, index));
        let mut moves = 0.0;
        while let Some(direction) = game.board().legal_moves().next() {
            game.play(direction).unwrap();
            moves += 1.0;
            for &symmetry in symmetries {
                let tiles = game
                    .board()
                    .to_bitboard()
                    .unwrap()
                    .transformed(symmetry, Size::STANDARD)
                    .tiles();
                let digit = |high, &cell: &usize| 16 * high + usize::from(tiles[cell].exponent());
                weights[cells.iter().rfold(0, digit)] += moves;
            }
        }
    }
    let signature = u32::from_str_radix(pattern, 16).unwrap();
    file_with(&[(signature, cells.len() as u16)], |_, index| {
        weights[index]
    })
}

#[test]
fn a_single_table_shows_whether_it_was_trained_under_symmetry() {
    for (pattern, initial) in [
        ("0123", 0.0),
        ("0145", 500.0),
        ("12", 0.0),
        ("01234", 0.0),
        ("45689", -3.0),
    ] {
        let symmetric = visited(pattern, &Symmetry::ALL, initial);
        assert!(Network::read(Cursor::new(symmetric)).is_ok(), "{pattern}");
        let refusal = refusal(&visited(pattern, &Symmetry::ALL[..1], initial));
        assert!(
            refusal.to_string().contains("without symmetry"),
            "{pattern}"
        );
    }
}

#[test]
fn a_file_that_was_not_named_w_has_a_prefix() {
    let file = file(&[(0x06, 2)]);
    let fingerprint = |file: &[u8]| Network::read(Cursor::new(file)).unwrap().fingerprint();
    assert_eq!(fingerprint(&[b"w", &file[..]].concat()), fingerprint(&file));
}

#[test]
fn a_compressed_file_is_named() {
    assert!(refusal(b"\xFD7zXZ\0\0\x04").to_string().contains("`xz -d`"));
}
