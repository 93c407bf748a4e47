//! Seeded games.

use oddsmith_engine::{Board, Direction, FourChance, Game, GameId, MoveError, Player, Rules, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct FirstLegal;

impl Player for FirstLegal {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        board.legal_moves().next()
    }
}

#[test]
fn a_seeded_game_never_changes() {
    let mut game = Game::new(Rules::STANDARD, GameId::new(42, 3));
    game.play_out(&mut FirstLegal).unwrap();
    assert_eq!(
        (game.board().packed().as_str(), game.score(), game.moves()),
        ("5121765361314312", 1720, 175)
    );
}

#[test]
fn openings_follow_the_documented_mapping() {
    for index in 0..100 {
        let mut key = [0; 32];
        key[..2].copy_from_slice(&[0x34, 0x12]);
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(index);
        let mut below =
            |bound: usize| ((u64::from(words.next_u32()) * bound as u64) >> 32) as usize;
        let (mut expected, mut empty) = ([0; 16], (0..16).collect::<Vec<_>>());
        for _ in 0..2 {
            let cell = empty.remove(below(empty.len()));
            expected[cell] = if below(10) < 1 { 4 } else { 2 };
        }
        let game = Game::new(Rules::STANDARD, GameId::new(0x1234, index));
        assert_eq!(game.board().rows().concat(), expected);
    }
}

#[test]
fn opening_tiles_have_the_right_chances() {
    const GAMES: u64 = 100_000;
    let (mut by_fours, mut by_cell) = ([0; 3], [0; 16]);
    for index in 0..GAMES {
        let board = *Game::new(Rules::STANDARD, GameId::new(5, index)).board();
        by_fours[(board.tile_sum() as usize - 4) / 2] += 1;
        for (count, tile) in by_cell.iter_mut().zip(board.tiles()) {
            *count += u32::from(!tile.is_empty());
        }
    }
    let cells = by_cell.into_iter().zip([0.125; 16]);
    for (count, chance) in by_fours.into_iter().zip([0.81, 0.18, 0.01]).chain(cells) {
        let deviation = f64::sqrt(chance * (1.0 - chance) / GAMES as f64);
        assert!((f64::from(count) / GAMES as f64 - chance).abs() < 4.0 * deviation);
    }
}

#[test]
fn the_chance_of_a_four_is_a_parameter() {
    for (chance, sum) in [("0", 4), ("1", 8)] {
        let rules = Rules::new(Size::new(2, 3).unwrap(), chance.parse().unwrap());
        assert!((0..50).all(|i| Game::new(rules, GameId::new(0, i)).board().tile_sum() == sum));
    }
}

#[test]
fn an_illegal_move_spawns_scores_and_draws_nothing() {
    let board = "1200000000000000".parse().unwrap();
    let mut game = Game::from_board(board, FourChance::STANDARD, GameId::new(9, 0));
    let mut untouched = game.clone();
    assert_eq!(
        game.play(Direction::Left),
        Err(MoveError::Illegal(Direction::Left))
    );
    assert_eq!((*game.board(), game.score(), game.moves()), (board, 0, 0));
    game.play_out(&mut FirstLegal).unwrap();
    untouched.play_out(&mut FirstLegal).unwrap();
    assert_eq!(
        (game.board(), game.score()),
        (untouched.board(), untouched.score())
    );
}

#[test]
fn the_last_move_can_win() {
    let rows = [
        [1024, 1024, 8, 16],
        [32, 64, 32, 64],
        [8, 16, 8, 16],
        [32, 64, 32, 64],
    ];
    let board = Board::from_rows(&rows).unwrap();
    let mut game = Game::from_board(board, FourChance::STANDARD, GameId::default());
    assert!(!game.is_won());
    game.play(Direction::Left).unwrap();
    assert!(game.is_won() && game.is_over());
    assert_eq!(game.score(), 2048);
}
