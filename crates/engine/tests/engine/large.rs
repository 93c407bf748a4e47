//! Large boards against a plain reading of the rules, and against the small ones.

use oddsmith_engine::{
    Direction, FourChance, Game, GameId, LargeBoard, LargeGame, LargeSize, MoveError, Rules, Size,
    SizeError, Tile,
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
fn lines(board: &LargeBoard, direction: Direction) -> Vec<Vec<u32>> {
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

fn boards() -> impl Strategy<Value = LargeBoard> {
    let exponent = prop_oneof![2 => Just(0), 6 => 1..=3u8, 1 => 15..=16u8];
    (2..=8usize, 2..=8usize, prop::collection::vec(exponent, 64)).prop_map(
        |(rows, columns, exponents)| {
            LargeBoard::from_fn(LargeSize::new(rows, columns).unwrap(), |row, column| {
                Tile::from_exponent(exponents[8 * row + column]).unwrap()
            })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn slides_follow_the_rules(board in boards()) {
        for direction in Direction::ALL {
            let before = lines(&board, direction);
            let (after, gains): (Vec<_>, Vec<_>) = before.iter().map(|line| slid(line)).unzip();
            let expected = (after != before).then(|| (after, gains.iter().sum()));
            let found = board.slide(direction).map(|slide| (lines(&slide.after, direction), slide.gain));
            prop_assert_eq!(board.legal_moves().any(|legal| legal == direction), expected.is_some());
            prop_assert_eq!(found, expected);
        }
        prop_assert_eq!(LargeBoard::from_rows(&board.rows()), Ok(board));
        prop_assert_eq!(board.empty_cells().len(), board.tiles().filter(|tile| tile.is_empty()).count());
    }
}

#[test]
fn a_seed_gives_the_same_game_as_on_a_small_board() {
    for (size, index) in Size::all().zip(0..) {
        let rules = Rules::new(size, "0.3".parse().unwrap());
        let id = GameId::new(5, index);
        let (mut small, mut large) = (Game::new(rules, id), LargeGame::new(rules, id));
        while let Some(direction) = small.board().legal_moves().next() {
            small.play(direction).unwrap();
            large.play(direction).unwrap();
            assert_eq!(large.board().to_board(), Some(*small.board()));
        }
        assert!(large.is_over());
        assert_eq!(
            (large.score(), large.moves()),
            (small.score(), small.moves())
        );
    }
}

#[test]
fn the_game_ends_at_131072() {
    let board = LargeBoard::from_rows(&[[65536, 65536, 65536, 65536, 0], [0; 5]]).unwrap();
    let mut game = LargeGame::from_board(board, FourChance::STANDARD, GameId::default());
    game.play(Direction::Left).unwrap();
    assert_eq!(
        (game.score(), game.board().max_tile()),
        (262_144, Tile::MAX)
    );
    assert!(game.is_over());
    assert_eq!(game.play(Direction::Left), Err(MoveError::Finished));
}

#[test]
fn sizes_end_at_8_and_small_ones_still_at_4() {
    assert_eq!("8x5".parse::<LargeSize>().unwrap().to_string(), "8x5");
    for text in ["9x8", "1x5", "5x264"] {
        let refused = text.parse::<LargeSize>();
        assert!(matches!(refused, Err(SizeError::OutOfLargeRange { .. })));
    }
    assert!(matches!(
        "5x5".parse::<Size>(),
        Err(SizeError::OutOfRange { .. })
    ));
}
