//! Boards of every size against a plain reading of the rules.

use oddsmith_engine::{
    Board, BoardError, Cell, Direction, FourChance, Game, GameId, MoveError, Replay, ReplayError,
    Rules, Size, SizeError, Tile,
};
use proptest::{prelude::*, test_runner::RngSeed};

/// The line slid towards its start, and the points for that.
fn slid(line: &[u32]) -> (Vec<u32>, u32) {
    let mut tiles: Vec<u32> = line.iter().copied().filter(|&value| value > 0).collect();
    let (mut gain, mut place) = (0, 0);
    while place + 1 < tiles.len() {
        if tiles[place] == tiles[place + 1] {
            tiles[place] += tiles.remove(place + 1);
            gain += tiles[place];
        }
        place += 1;
    }
    tiles.resize(line.len(), 0);
    (tiles, gain)
}

/// The lines that a move slides, each from the wall that it slides to.
fn lines(board: &Board, direction: Direction) -> Vec<Vec<u32>> {
    let mut lines = board.rows();
    if matches!(direction, Direction::Up | Direction::Down) {
        let column = |column| lines.iter().map(|row: &Vec<u32>| row[column]).collect();
        lines = (0..board.size().columns()).map(column).collect();
    }
    if matches!(direction, Direction::Down | Direction::Right) {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    lines
}

/// Half of the boards have only tiles that a bitboard can merge.
fn boards() -> impl Strategy<Value = Board> {
    let exponent = prop_oneof![2 => Just(0), 6 => 1..=3u8, 1 => 14..=16u8];
    let side = || prop_oneof![2..=4usize, 2..=8usize];
    let exponents = prop::collection::vec(exponent, 64);
    (side(), side(), exponents, prop_oneof![Just(14), Just(16)]).prop_map(
        |(rows, columns, exponents, top)| {
            Board::from_fn(Size::new(rows, columns).unwrap(), |cell| {
                Tile::from_exponent(exponents[cell.index()].min(top)).unwrap()
            })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn slides_follow_the_rules(board in boards()) {
        for direction in Direction::ALL {
            let before = lines(&board, direction);
            let (after, gains): (Vec<_>, Vec<_>) = before.iter().map(|line| slid(line)).unzip();
            let expected = (after != before).then(|| (after, gains.iter().sum()));
            let found = board.slide(direction).unwrap().map(|slide| (lines(&slide.after, direction), slide.gain));
            prop_assert_eq!(board.legal_moves().any(|legal| legal == direction), expected.is_some());
            prop_assert_eq!(found, expected);
        }
        prop_assert_eq!(Board::from_rows(&board.rows()), Ok(board));
        prop_assert_eq!(Board::from_packed(&board.packed(), board.size()), Ok(board));
        prop_assert!(board.empty_cells().eq(board.size().cells().filter(|&cell| board.tile(cell).is_empty())));
        prop_assert_eq!(board.tile_sum(), board.rows().concat().iter().sum::<u32>());
        let fits = board.size().fits_bitboard() && board.max_tile() <= Tile::BITBOARD_MAX;
        prop_assert_eq!(board.to_bitboard().map(|bits| Board::from_bitboard(bits, board.size())), fits.then_some(board));
    }
}

#[test]
fn cells_keep_their_row_and_column() {
    let cells = Vec::from_iter(Size::new(8, 8).unwrap().cells());
    for (number, &cell) in cells.iter().enumerate() {
        assert_eq!((cell.row(), cell.column()), (number / 8, number % 8));
        assert_eq!(Cell::new(number / 8, number % 8), Some(cell));
        assert_eq!(cell.index() < 16, Size::STANDARD.contains(cell));
    }
    assert!(cells.is_sorted() && Cell::new(8, 0).is_none());
}

#[test]
fn a_large_game_goes_past_131072_and_says_when_it_is_cut_off() {
    let play = |value: u32| {
        let board = Board::from_rows(&[[value, value, 0, 0, 0], [0; 5]]).unwrap();
        let mut game = Game::from_board(board, FourChance::STANDARD, GameId::default());
        game.play(Direction::Left).unwrap();
        assert_eq!(game.score(), u64::from(2 * value));
        game
    };
    assert!(!play(65536).is_over() && !play(131_072).is_over());
    let mut capped = play(Tile::MAX.value() / 2);
    assert!(capped.is_over() && capped.is_cut_off());
    assert_eq!(capped.play(Direction::Right), Err(MoveError::CutOff));
}

#[test]
fn a_small_board_holds_no_tile_above_131072() {
    let refused = Board::from_rows(&[[262_144, 0], [0, 0]]);
    assert!(matches!(refused, Err(BoardError::TileTooLarge { .. })));
    assert!(Board::from_packed("i000", Size::new(2, 2).unwrap()).is_err());
}

#[test]
fn a_replay_refuses_a_large_board() {
    let size = Size::new(5, 2).unwrap();
    let (rules, refusal) = (
        Rules::new(size, FourChance::STANDARD),
        Err(ReplayError::UnsupportedSize(size)),
    );
    assert_eq!(Replay::of_game(rules, GameId::default(), []), refusal);
    assert_eq!(Replay::from_board(Board::empty(size)), refusal);
}

#[test]
fn sizes_end_at_8() {
    assert_eq!("8x5".parse::<Size>().unwrap().to_string(), "8x5");
    for text in ["9x8", "1x5", "5x264"] {
        assert!(matches!(
            text.parse::<Size>(),
            Err(SizeError::OutOfRange { .. })
        ));
    }
}
