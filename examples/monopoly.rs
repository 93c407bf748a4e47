//! Where the rolls of a Monopoly player end in the long run, the most visited cell first.

use oddsmith::markov::Decimal;
use oddsmith::ring::{Board, Result, Walk, ratio};

fn main() -> Result<()> {
    let board = Board::preset("monopoly").expect("it is built in");
    let shares = Walk::roaming(board.clone())?.shares(board.cell("Go")?)?;

    let mut ranked: Vec<_> = board.ring().cells().zip(shares).collect();
    ranked.sort_by(|(_, a), (_, b)| b.cmp(a));
    for (cell, share) in ranked {
        let percent = share * ratio(100, 1);
        println!("{:<26}{:.4}%", board.label(cell), Decimal(&percent));
    }
    Ok(())
}
