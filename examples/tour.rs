//! Both main jobs in a few lines: exact odds on a ring, and a game of 2048 won without help.

use std::error::Error;
use std::time::Instant;

use oddsmith::engine::{Game, GameId, Rules};
use oddsmith::eval::Matrices;
use oddsmith::ring::{Cell, Ring, Walk};
use oddsmith::search::{AlphaBeta, Depth};

fn main() -> Result<(), Box<dyn Error>> {
    println!("Talisman: 24 spaces, one d6, and a target four spaces away\n");
    let walk = Walk::new(Ring::new(24)?, "d6".parse()?, [Cell(4)])?;
    for (turn, chance) in walk.within(Cell(0), 5)?.iter().enumerate().skip(1) {
        println!("  there by turn {turn}: {chance}");
    }
    println!("  turns on average: {}", walk.duration(Cell(0))?.mean);

    println!("\n2048: alpha-beta on the weight matrices, six moves ahead\n");
    let mut player = AlphaBeta::new(Matrices::untuned(), Depth::new(6)?);
    let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
    let started = Instant::now();
    game.play_until(&mut player, Game::is_won)?;
    println!("{}\n", game.board());
    if !game.is_won() {
        return Err("the game was lost".into());
    }
    println!(
        "Won after {} moves with {} points, in {:.1?}.",
        game.moves(),
        game.score(),
        started.elapsed()
    );
    Ok(())
}
