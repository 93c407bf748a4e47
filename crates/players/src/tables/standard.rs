//! The standard set of tables, and how it is built.

use std::fs;
use std::num::NonZeroU32;
use std::path::Path;

use oddsmith_engine::{Board, Cell, FourChance, Size, Tile};
use oddsmith_ntuple::{Network, NeuralNetwork};
use oddsmith_solve::{Problem, Solver, Table};

use super::{Tables, TablesError, finish};

/// One table of the set.
struct Entry {
    name: &'static str,
    /// The tiles that typically stand on its locked cells.
    typical: &'static str,
    goal: u64,
    /// Where the goal has to be made, if no tile is waiting to merge with it.
    cell: Option<usize>,
    width: u32,
}

/// The large tiles fill a 2x3 block row by row, as the bundled networks are trained to keep them. On
/// the way to 65536 a seventh joins the top row.
const SET: [Entry; 8] = [
    Entry::new("five", "ba90870000000000", 128, 400_000),
    Entry::new("five", "cba0980000000000", 256, 500_000),
    Entry::new("five", "dcb0a90000000000", 512, 900_000),
    Entry::new("six", "cba0987000000000", 128, 400_000),
    Entry::new("six", "dcb0a98000000000", 256, 1_000_000),
    Entry::new("six", "edc0ba9000000000", 512, 1_500_000),
    Entry {
        cell: Some(3),
        ..Entry::new("seventh", "fed0cba000000000", 512, 400_000)
    },
    Entry::new("seven", "fed9cba000000000", 512, 500_000),
];

impl Entry {
    const fn new(name: &'static str, typical: &'static str, goal: u64, width: u32) -> Self {
        Self {
            name,
            typical,
            goal,
            cell: None,
            width,
        }
    }

    /// The file's name, what it solves, and the typical board.
    fn parts(&self, four: FourChance) -> (String, Problem, Board) {
        let parse = || {
            let formation = self
                .typical
                .replace(|digit| digit != '0', "x")
                .parse()
                .ok()?;
            let goal = Tile::from_value(self.goal).ok()?;
            let mut problem = Problem::formation(formation, goal, four).ok()?;
            if let Some(cell) = self.cell {
                problem = problem.on_cell(Cell::from_index(cell)?).ok()?;
            }
            let typical = Board::from_packed(self.typical, Size::STANDARD).ok()?;
            Some((problem.pruned(NonZeroU32::new(self.width)?).ok()?, typical))
        };
        let (problem, typical) = parse().expect("the constants make a problem");
        (
            format!("{}-{}.table", self.name, self.goal),
            problem,
            typical,
        )
    }
}

impl Tables {
    /// The standard set: the name of each file, and its problem.
    ///
    /// A plain [`Solver::build`] makes usable tables of these. [`Tables::build`] makes stronger ones,
    /// which know where their goal is needed.
    pub fn standard(four: FourChance) -> impl Iterator<Item = (String, Problem)> {
        let parts = SET.iter().map(move |entry| entry.parts(four));
        parts.map(|(name, problem, _)| (name, problem))
    }

    /// Builds the standard set in `directory`, and returns its size in bytes. Files that are whole
    /// and up to date are kept, and a build that was stopped resumes.
    ///
    /// `solver` brings the memory limit, the threads and the control. `announce` is
    /// given the name of each file before it is built.
    ///
    /// # Errors
    ///
    /// If the solver is cancelled or a file cannot be written. Also, before any table is begun, if one
    /// needs too much memory or would replace a file that is not a table.
    pub fn build(
        directory: impl AsRef<Path>,
        four: FourChance,
        mut solver: Solver,
        mut announce: impl FnMut(&str),
    ) -> Result<u64, TablesError> {
        let directory = directory.as_ref();
        let unwritable = |cause| TablesError::Directory {
            path: directory.into(),
            cause,
        };
        Self::standard(four).try_for_each(|(_, problem)| solver.check_problem(&problem))?;
        fs::create_dir_all(directory).map_err(unwritable)?;
        Self::standard(four).try_for_each(|(name, _)| solver.check_path(directory.join(name)))?;
        let mut bytes = 0;
        for (name, problem, typical) in SET.iter().map(|entry| entry.parts(four)) {
            let path = directory.join(&name);
            let is_whole = |table: Table| *table.problem() == problem && table.verify().is_ok();
            if !Table::open(&path).is_ok_and(is_whole) {
                announce(&name);
                let network = Network::from(NeuralNetwork::bundled()?);
                let worth = move |after| finish::worth(&network, &typical, four, after);
                solver = solver.with_finish(worth);
                solver.build(&problem, &path)?;
            }
            bytes += fs::metadata(&path).map_err(unwritable)?.len();
        }
        Ok(bytes)
    }
}
