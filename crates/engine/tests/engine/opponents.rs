//! An opponent may make any spawn that chance could, and no other.

use oddsmith_engine::{
    Board, Cell, Direction, FourChance, Game, GameId, LargeBoard, LargeGame, LargeOpponent,
    LargeSpawn, MoveError, Opponent, Spawn, Tile,
};

struct Always(LargeSpawn);

impl Opponent for Always {
    fn spawn(&mut self, _: &Board, _: FourChance) -> Option<Spawn> {
        let LargeSpawn { row, column, tile } = self.0;
        let cell = Cell::new(row, column)?;
        Some(Spawn { cell, tile })
    }
}

impl LargeOpponent for Always {
    fn spawn(&mut self, _: &LargeBoard, _: FourChance) -> Option<LargeSpawn> {
        Some(self.0)
    }
}

#[test]
fn an_illegal_spawn_leaves_the_game_as_it_was() {
    let board = Board::from_rows(&[[2, 2], [0, 0]]).unwrap();
    let (only_twos, id) = ("0".parse().unwrap(), GameId::default());
    let mut small = Game::from_board(board, only_twos, id);
    let mut large = LargeGame::from_board(board.into(), only_twos, id);
    let always = |row, column, tile| Always(LargeSpawn { row, column, tile });

    for mut cheat in [
        always(0, 0, Tile::TWO),
        always(2, 0, Tile::TWO),
        always(9, 0, Tile::TWO),
        always(1, 1, Tile::FOUR),
        always(1, 1, Tile::EMPTY),
    ] {
        let refused = Some(MoveError::IllegalSpawn);
        assert_eq!(
            small.play_against(Direction::Left, &mut cheat).err(),
            refused
        );
        assert_eq!(
            large.play_against(Direction::Left, &mut cheat).err(),
            refused
        );
    }

    let mut fair = always(1, 1, Tile::TWO);
    small.play_against(Direction::Left, &mut fair).unwrap();
    large.play_against(Direction::Left, &mut fair).unwrap();
    let expected = (vec![vec![4, 0], vec![0, 2]], 4, 1);
    assert_eq!(
        (small.board().rows(), small.score(), small.moves()),
        expected
    );
    assert_eq!(
        (large.board().rows(), large.score(), large.moves()),
        expected
    );
}
