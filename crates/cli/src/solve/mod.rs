//! `oddsmith solve`: the exact value of a small board or a formation.

mod memory;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Instant;

use oddsmith::engine::{Cell, Direction};
use oddsmith::solve::{BigRational, Formation, Goal, Problem, Solution, SolveError, Value};
use serde_json::json;

pub(crate) use self::memory::{MemoryArg, STEPS};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::table::Table;
use crate::{exact, files, output};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("board").required(true).args(["size", "formation"]))]
pub(crate) struct Args {
    /// What to play for: score, a tile such as 512, or forced (the tile that no spawns can prevent)
    #[arg(long, value_name = "score|TILE|forced", default_value = "score")]
    goal: Goal,
    /// A 4x4 board in packed notation, with x for a large tile that must stay where it is
    #[arg(long, value_name = "BOARD")]
    formation: Option<Formation>,
    /// The cell on which the formation's goal has to be made, from 0 to 15 [default: any]
    #[arg(long, value_name = "N", conflicts_with = "size", value_parser = parse_cell)]
    cell: Option<Cell>,
    /// Count the formation's most cluttered boards as lost; the chances become lower bounds
    #[arg(long, conflicts_with = "size")]
    prune: bool,
    /// How many boards --prune keeps for each tile sum [default: 400000]
    #[arg(long, value_name = "N", requires = "prune")]
    width: Option<NonZeroU32>,
    /// Give the value as a fraction (2x2, 2x3 and 3x2)
    #[arg(long, conflicts_with = "formation")]
    exact: bool,
    /// Write the table of all boards; a build that was killed resumes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    rules: RuleArgs,
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Memory { .. } => Self::input(format!("{error} (see --memory)")),
            SolveError::TooLarge | SolveError::NoFractions => Self::input(error),
            _ => Self::failure(error),
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let problem = args.problem()?;
    if let Some(path) = &args.out
        && (files::is_stdin(path) || files::claim_any(path)?.file().is_none())
    {
        return Err(Error::input(
            "a table goes to a file, not to standard output or a device",
        ));
    }
    let (started, progress) = (Instant::now(), Progress::new(STEPS, "steps"));
    let mut solver = args.memory.solver(context, &progress);
    let fraction = (args.exact.then(|| solver.solve_exactly(&problem))).transpose()?;
    let solution = match &args.out {
        Some(path) => solver.build(&problem, path)?,
        None => solver.solve(&problem)?,
    };
    drop(solver);
    drop(progress);
    if !context.json {
        return output::line(describe(&problem, &solution, fraction.as_ref()));
    }
    let mut fields = json!({
        "states": solution.states(),
        "afterstates": solution.afterstates(),
        "value": match (fraction, problem.goal()) {
            (Some(fraction), _) => json!(fraction.to_string()),
            (None, Goal::Forced) => json!(solution.value().lower_bound() as u32),
            (None, _) => json!(solution.value().lower_bound()),
        },
        "pruned": problem.is_pruned(),
        "seconds": started.elapsed().as_secs_f64(),
    });
    if problem.start().is_some() {
        let chance = |way| Some(solution.moves()?.get(way)?.lower_bound());
        fields["moves"] = Direction::ALL
            .map(|way| (way.name(), chance(way)))
            .into_iter()
            .collect();
    }
    output::json(&fields)
}

impl Args {
    fn problem(&self) -> Result<Problem> {
        let Some(formation) = self.formation else {
            return Problem::game(self.rules.rules(), self.goal).map_err(Error::input);
        };
        let Goal::Tile(tile) = self.goal else {
            return Err(Error::input(
                "a formation needs a tile for its goal, such as --goal 64",
            ));
        };
        let mut problem = Problem::formation(formation, tile, self.rules.rules().four());
        if let Some(cell) = self.cell {
            problem = problem.and_then(|problem| problem.on_cell(cell));
        }
        if self.prune {
            let width = self.width.unwrap_or(Problem::USUAL_WIDTH);
            problem = problem.and_then(|problem| problem.pruned(width));
        }
        problem.map_err(Error::input)
    }
}

fn describe(problem: &Problem, solution: &Solution, fraction: Option<&BigRational>) -> String {
    let number = solution.value().lower_bound();
    let mut text = match problem.goal() {
        Goal::Score => format!("Best mean score: {number:.9}"),
        Goal::Forced => format!("Largest tile that can be forced: {number}"),
        goal => format!("Best chance of {goal}: {}", chance(solution.value())),
    };
    if let Some(fraction) = fraction {
        text += &format!("\nExactly: {}", exact::fraction(fraction));
    }
    if let Some(moves) = solution.moves() {
        let mut table = Table::new(["move", "chance"]);
        for direction in Direction::ALL {
            let value = moves.get(direction).map_or("illegal".to_owned(), chance);
            table.row([direction.to_string(), value]);
        }
        text += &format!("\n\n{table}\n");
    }
    let (states, afterstates) = (solution.states(), solution.afterstates());
    format!("{text}\n{states} states and {afterstates} afterstates, up to symmetry")
}

fn chance(value: Value) -> String {
    match value {
        Value::Exact(chance) => format!("{:.7}%", 100.0 * chance),
        Value::AtLeast(chance) => format!("at least {:.3}%", (1e5 * chance).floor() / 1e3),
    }
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text.trim().parse().ok().and_then(Cell::from_index);
    cell.ok_or("expected a cell from 0 to 15, counted row by row from the top left")
}
