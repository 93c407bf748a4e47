//! How long a game of snakes and ladders takes, on the board of Althoen, King and Schilling (1993).

use std::collections::HashMap;

use oddsmith::markov::{Chain, Distribution, Result, ratio};

const FINISH: u8 = 100;

#[rustfmt::skip]
const JUMPS: [(u8, u8); 19] = [
    (1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100),
    (16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78),
];

fn main() -> Result<()> {
    let (die, jumps) = (Distribution::uniform(1..=6)?, HashMap::from(JUMPS));
    let game = Chain::explore([0], 101, |&square| {
        die.map(|roll| match square + roll {
            past if past > FINISH => square,
            landing => *jumps.get(&landing).unwrap_or(&landing),
        })
    })?;

    let finished = |&square: &u8| square == FINISH;
    let turns = game.step_moments(finished)?;
    println!(
        "Mean turns  {:.4}, or exactly\n{}",
        turns.mean.start(),
        turns.mean.start()
    );
    println!("Variance    {:.4}", turns.variance.start());
    for percent in [50, 90, 99] {
        if let Some(turns) = game.quantile(&0, finished, &ratio(percent, 100))? {
            println!("{percent}% of games are over within {turns} turns");
        }
    }
    Ok(())
}
