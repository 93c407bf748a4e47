//! Bad input gets an error that names the cause.

use oddsmith_engine::{
    Board, BoardError, Cell, FourChance, ParseBoardError, Size, SizeError, Tile, TileError,
};

#[test]
fn a_tile_is_a_power_of_two() {
    let error = Board::from_rows(&[[2, 63], [0, 0]]).unwrap_err();
    assert_eq!(error, BoardError::Tile(TileError::NotPowerOfTwo(63)));
    assert!(error.to_string().contains("63") && error.to_string().contains("power of two"));
    assert_eq!(Tile::from_value(1), Err(TileError::NotPowerOfTwo(1)));
    assert_eq!(Tile::from_value(1 << 26), Err(TileError::TooLarge(1 << 26)));
}

#[test]
fn a_board_is_a_rectangle_of_two_to_eight() {
    assert_eq!(
        "9x4".parse::<Size>(),
        Err(SizeError::OutOfRange {
            rows: 9,
            columns: 4
        })
    );
    assert_eq!(
        "four".parse::<Size>(),
        Err(SizeError::Malformed("four".into()))
    );
    let ragged = Board::from_rows(&[vec![2, 2, 2], vec![2, 2]]);
    assert_eq!(
        ragged,
        Err(BoardError::Ragged {
            row: 2,
            found: 2,
            expected: 3
        })
    );
}

#[test]
fn a_cell_lies_on_the_board() {
    let (cell, size) = (Cell::new(0, 2).unwrap(), Size::new(2, 2).unwrap());
    assert_eq!(
        Board::empty(size).with_tile(cell, Tile::TWO),
        Err(BoardError::OffBoard { cell, size })
    );
    assert_eq!(Cell::from_index(16), None);
}

#[test]
fn packed_notation_has_one_exponent_a_cell() {
    let size = Size::STANDARD;
    assert_eq!(
        Board::from_packed("001203412567bZ98", size),
        Err(ParseBoardError::Character('Z'))
    );
    assert_eq!(
        Board::from_packed("0012", size),
        Err(ParseBoardError::Length { size, found: 4 })
    );
}

#[test]
fn a_chance_lies_between_zero_and_one() {
    for text in [
        "1.5",
        "-0.1",
        "1/0",
        "101%",
        "",
        ".",
        "nan",
        "0.00000000000000000000001",
    ] {
        assert!(
            text.parse::<FourChance>()
                .unwrap_err()
                .to_string()
                .contains(text)
        );
    }
}
