//! Slides with known answers.

use oddsmith_engine::{Bitboard, Board, BoardError, Direction, NibbleOrder, Size, Tile};

#[test]
fn slides_match_the_original_game() {
    let mut checked = 0;
    for line in include_str!("../data/slides.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let mut fields = line.split_whitespace();
        let board: Board = fields.next().unwrap().parse().unwrap();
        for (direction, expected) in Direction::ALL.into_iter().zip(fields) {
            let slide = board.slide(direction).unwrap();
            let found = slide.map_or("-".into(), |s| format!("{}+{}", s.after.packed(), s.gain));
            assert_eq!(found, expected, "{board:?} {direction}");
            checked += 1;
        }
    }
    assert_eq!(checked, 1600);
}

#[test]
fn a_tile_merges_once_and_the_pair_at_the_wall_first() {
    for (row, direction, after, gain) in [
        ([8, 8, 16, 0], Direction::Left, [16, 16, 0, 0], 16),
        ([2, 2, 2, 2], Direction::Right, [0, 0, 4, 4], 8),
        ([0, 4, 4, 4], Direction::Right, [0, 0, 4, 8], 8),
        (
            [32768, 32768, 0, 0],
            Direction::Left,
            [65536, 0, 0, 0],
            65536,
        ),
        (
            [65536, 0, 0, 65536],
            Direction::Left,
            [131072, 0, 0, 0],
            131072,
        ),
    ] {
        let slide = Board::from_rows(&[row, [0; 4]])
            .unwrap()
            .slide(direction)
            .unwrap()
            .unwrap();
        assert_eq!(
            (slide.after.rows()[0].as_slice(), slide.gain),
            (after.as_slice(), gain)
        );
    }
}

#[test]
fn two_of_the_largest_tiles_refuse_to_merge() {
    let board = Board::from_rows(&[[131072, 131072], [0, 0]]).unwrap();
    assert_eq!(
        board.slide(Direction::Left),
        Err(BoardError::Overflow {
            direction: Direction::Left,
            tile: Tile::STANDARD_MAX
        })
    );
    assert_eq!(
        board
            .slide(Direction::Down)
            .unwrap()
            .unwrap()
            .after
            .max_tile(),
        Tile::STANDARD_MAX
    );
}

#[test]
fn both_nibble_orders_name_the_same_board() {
    let board: Board = "1234000000000000".parse().unwrap();
    assert_eq!(board.rows()[0], [2, 4, 8, 16]);
    for (bits, order) in [
        (0x1234 << 48, NibbleOrder::TopLeftHigh),
        (0x4321, NibbleOrder::TopLeftLow),
    ] {
        assert_eq!(
            Board::from_bitboard(Bitboard::from_u64(bits, order), Size::STANDARD),
            board
        );
        assert_eq!(board.to_bitboard().unwrap().to_u64(order), bits);
    }
}
