//! The default player inside a game loop of your own. Pass a number to play another seed.

use std::error::Error;

use oddsmith::engine::{Game, GameId, Player, Rules, Tile};
use oddsmith::players::DefaultPlayer;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let mut game = Game::new(Rules::STANDARD, GameId::new(seed, 0));
    let mut player = DefaultPlayer::new()?;
    player.start(game.rules(), game.id());

    let mut largest = Tile::from_value(1024)?;
    while let Some(direction) = player.choose(game.board()) {
        game.play(direction)?;
        if game.board().max_tile() > largest {
            largest = game.board().max_tile();
            println!(
                "Move {}, {direction}, makes {largest}:\n{}\n",
                game.moves(),
                game.board()
            );
        }
    }
    println!(
        "Over after {} moves with {} points:\n{}",
        game.moves(),
        game.score(),
        game.board()
    );
    Ok(())
}
