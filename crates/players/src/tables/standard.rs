//! The tables that `oddsmith tables build` makes.

use std::num::NonZeroU32;

use oddsmith_engine::{FourChance, Size, Tile};
use oddsmith_solve::Problem;

/// One table of the set.
struct Recipe {
    name: &'static str,
    formation: &'static str,
    goal: u64,
    /// Where the goal has to be made, if not anywhere.
    cell: Option<usize>,
    width: u32,
}

/// The large tiles fill a 2x3 block in this order, as the bundled network is trained to keep them.
const SET: [Recipe; 4] = [
    Recipe {
        name: "four",
        formation: "xxx0 x000 0000 0000",
        goal: 256,
        // With so much room, the tile could land far from the block.
        cell: Some(5),
        width: 400_000,
    },
    Recipe {
        name: "five",
        formation: "xxx0 xx00 0000 0000",
        goal: 256,
        cell: None,
        width: 300_000,
    },
    Recipe {
        name: "five",
        formation: "xxx0 xx00 0000 0000",
        goal: 512,
        cell: None,
        width: 500_000,
    },
    Recipe {
        name: "six",
        formation: "xxx0 xxx0 0000 0000",
        goal: 512,
        cell: None,
        width: 500_000,
    },
];

impl Recipe {
    fn problem(&self, four: FourChance) -> Option<Problem> {
        let goal = Tile::from_value(self.goal).ok()?;
        let mut problem = Problem::formation(self.formation.parse().ok()?, goal, four).ok()?;
        if let Some(cell) = self.cell {
            problem = problem.on_cell(Size::STANDARD.cells().nth(cell)?).ok()?;
        }
        problem.pruned(NonZeroU32::new(self.width)?).ok()
    }
}

/// The name of each file, and what it solves.
pub(super) fn problems(four: FourChance) -> impl Iterator<Item = (String, Problem)> {
    SET.iter().map(move |recipe| {
        let problem = recipe.problem(four).expect("the constants make a problem");
        (format!("{}-{}.table", recipe.name, recipe.goal), problem)
    })
}
