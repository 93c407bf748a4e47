//! The chance of landing on a given space of Talisman's outer region, by distance and turns.

use oddsmith::markov::{BigRational, ToPrimitive};
use oddsmith::ring::{Cell, Result, Ring, Walk};

const TURNS: usize = 5;

fn percent(chance: &BigRational) -> String {
    format!("{:.2}%", 100.0 * chance.to_f64().unwrap_or(f64::NAN))
}

fn main() -> Result<()> {
    let walk = Walk::new(Ring::new(24)?, "d6".parse()?, [Cell(0)])?;

    println!("24 cells, one d6, best play: the probability of having landed by turn\n");
    let heading: String = (1..=TURNS).map(|turn| format!("{turn:>9}")).collect();
    println!("distance{heading}");
    let table = walk.table(&walk.starts_by_distance(), TURNS)?;
    for (distance, row) in table.iter().enumerate().skip(1) {
        let cells: String = row[1..]
            .iter()
            .map(|chance| format!("{:>9}", percent(chance)))
            .collect();
        println!("{distance:>8}{cells}");
    }

    let exact = &walk.within(Cell(4), 3)?[3];
    let estimate = &walk.independent_estimate(Cell(4), 3)?[3];
    println!("\nFrom 1 to 6 cells away, within three turns:");
    println!("  the true chance         {exact} = {}", percent(exact));
    println!(
        "  the published estimate  {estimate} = {}",
        percent(estimate)
    );
    println!(
        "The estimate takes the turns as independent, but landing on one turn rules out the next."
    );
    Ok(())
}
