//! How many turns Talisman's Crown of Command is from the Village under best play, by Strength and Craft.

use oddsmith::ring::{Board, Result, Walk};

const VALUES: [i64; 5] = [3, 5, 7, 9, 12];

fn main() -> Result<()> {
    let talisman = Board::preset("talisman").expect("it is built in");
    let (village, crown) = (
        talisman.cell("Village")?,
        talisman.cell("Crown of Command")?,
    );

    println!("Mean turns from the Village to the Crown of Command\n");
    print!("{:>11}", "Craft");
    VALUES.iter().for_each(|craft| print!("{craft:>9}"));
    for strength in VALUES {
        print!("\nStrength {strength:>2}");
        for craft in VALUES {
            let board = talisman
                .clone()
                .with_values([("strength", strength), ("craft", craft)])?;
            let turns = Walk::on(board, [crown])?.duration(village)?;
            print!("{:>9.2}", turns.mean);
        }
    }
    println!();
    Ok(())
}
