//! Solves the Royal Game of Ur, and advises on a position.
//!
//! ```text
//! cargo run --release --example ur -- [PIECES [ROLL MOVER OPPONENT]]
//! cargo run --release --example ur -- 3 2 0,4,6 0,8,15
//! ```
//!
//! Each side has from 1 to 7 pieces, and 3 by default. A position lists the square of each piece,
//! with 0 for one that waits and 15 for one that is home.

#[path = "ur/rules.rs"]
mod rules;

use std::error::Error;

use oddsmith::game::solve::Solver;
use rules::{HOME, Position, SHARED, Side, Ur};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let pieces = arguments.first().map_or(Some(3), |text| number(text, 7));
    let pieces = pieces
        .filter(|&pieces| pieces > 0)
        .ok_or("each side has from 1 to 7 pieces")?;
    let game = Ur { pieces };
    let position = match arguments.get(1..) {
        None | Some([]) => Position {
            roll: Some(4),
            ..game.start()
        },
        Some([roll, mover, opponent]) => Position {
            mover: side(mover, pieces)?,
            opponent: side(opponent, pieces)?,
            light_moves: true,
            roll: Some(number(roll, 4).ok_or("a roll is from 0 to 4")?),
        },
        _ => return Err("usage: ur [PIECES [ROLL MOVER OPPONENT]]".into()),
    };
    if position.mover.board & position.opponent.board & SHARED != 0 {
        return Err("squares 5 to 12 are shared, and each holds one piece".into());
    }

    let solver = Solver::new(&game)
        .parallel()
        .with_max_memory(16_000_000_000);
    let solution = solver.bounds(&game.start(), 6)?;
    println!(
        "Ur with {pieces} pieces has {} positions.",
        solution.states().len()
    );
    println!(
        "The first player wins with a probability in {}.",
        solution.value()
    );

    let best = solution
        .action(&position)
        .ok_or("no game leads to a move in that position")?;
    println!(
        "After a roll of {}, the best move is {best:?}.",
        position.roll.unwrap_or(0)
    );
    for (action, value) in solution.action_values(&position) {
        println!("  {action:?} wins with a probability in {value}");
    }
    Ok(())
}

fn number(text: &str, most: u8) -> Option<u8> {
    text.trim().parse().ok().filter(|&number| number <= most)
}

fn side(text: &str, pieces: u8) -> Result<Side, String> {
    let mut side = Side::default();
    if text.split(',').count() != usize::from(pieces) {
        return Err(format!(
            "{text} must list {pieces} squares, separated by commas"
        ));
    }
    for square in text.split(',') {
        match number(square, HOME).ok_or("a square is from 0 to 15")? {
            0 => side.waiting += 1,
            HOME => side.home += 1,
            square if side.board & 1 << square == 0 => side.board |= 1 << square,
            square => return Err(format!("square {square} cannot hold two pieces")),
        }
    }
    Ok(side)
}
