//! Heading straight for the target is not always best: optimal play with two dice, and with fate.

use oddsmith::ring::{Board, Cell, Choice, Policy, Result, Walk};

fn main() -> Result<()> {
    let board = Board::from_toml(include_str!("boards/talisman-delays.toml"))?;
    let (from, to) = (board.cell("Village")?, board.cell("Graveyard")?);
    let walk = Walk::new(board.clone(), "2d6".parse()?, [to])?;

    println!("From the Village to the Graveyard, two spaces on, with 2d6\n");
    for (name, policy) in [
        ("always the nearer landing", Policy::Nearest),
        ("optimal", Policy::Optimal { rerolls: 0 }),
        ("optimal, with 1 fate", Policy::Optimal { rerolls: 1 }),
        ("optimal, with 3 fate", Policy::Optimal { rerolls: 3 }),
    ] {
        let turns = walk.clone().with_policy(policy).duration(from)?;
        println!("{name:<26}{:>6.2} turns on average", turns.mean);
    }

    println!("\nWith 1 fate, the best use of some rolls:\n");
    let walk = walk.with_policy(Policy::Optimal { rerolls: 1 });
    let name = |cell: Cell| board.name(cell).unwrap_or_default();
    for faces in [[1, 1], [1, 2], [2, 2], [2, 3], [3, 4], [6, 6]] {
        match walk.advise(from, &faces)?.best() {
            Choice::Move(step) => println!(
                "{faces:?}  {} to the {}",
                step.direction,
                name(step.landing)
            ),
            Choice::Reroll { face, .. } => println!("{faces:?}  re-roll the {face}"),
            other => println!("{faces:?}  {other:?}"),
        }
    }
    Ok(())
}
