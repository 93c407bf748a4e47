//! An opponent may make any spawn that chance could, and no other.

use oddsmith_engine::{
    Board, Cell, Direction, FourChance, Game, GameId, MoveError, Opponent, Spawn, Tile,
};

struct Always(Option<Spawn>);

impl Opponent for Always {
    fn spawn(&mut self, _: &Board, _: FourChance) -> Option<Spawn> {
        self.0
    }
}

#[test]
fn an_illegal_spawn_leaves_the_game_as_it_was() {
    let board = Board::from_rows(&[[2, 2], [0, 0]]).unwrap();
    let (only_twos, id) = ("0".parse().unwrap(), GameId::default());
    let mut game = Game::from_board(board, only_twos, id);
    let always =
        |row, column, tile| Always(Cell::new(row, column).map(|cell| Spawn { cell, tile }));

    for mut cheat in [
        always(0, 0, Tile::TWO),
        always(2, 0, Tile::TWO),
        always(9, 0, Tile::TWO),
        always(1, 1, Tile::FOUR),
        always(1, 1, Tile::EMPTY),
    ] {
        let refused = Some(MoveError::IllegalSpawn);
        assert_eq!(
            game.play_against(Direction::Left, &mut cheat).err(),
            refused
        );
    }

    let mut fair = always(1, 1, Tile::TWO);
    game.play_against(Direction::Left, &mut fair).unwrap();
    let expected = (vec![vec![4, 0], vec![0, 2]], 4, 1);
    assert_eq!((game.board().rows(), game.score(), game.moves()), expected);
}
