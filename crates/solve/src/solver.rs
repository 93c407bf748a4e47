//! The way in to the solver.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use num_rational::BigRational;
use oddsmith_base::{Cancel, Destination, WriteError};
use oddsmith_engine::{Bitboard, Simd};

use crate::finish::Finish;
use crate::layer::Space;
use crate::memory::{self, Estimate};
use crate::run::Run;
use crate::scratch::Scratch;
use crate::table::{self, Encoding, Header};
use crate::{Goal, Problem, Progress, Solution, SolveError, Table, fractions};

/// Solves a [`Problem`] by retrograde analysis: it finds the reachable boards by rising tile sum,
/// and then values them from the end of the game backwards.
///
/// It works on the threads of rayon's current pool. Neither their number nor the instruction set
/// changes a bit of the result.
#[doc(alias = "retrograde analysis")]
pub struct Solver<'a> {
    memory: u64,
    simd: Simd,
    finish: Option<Finish>,
    cancel: Cancel,
    report: Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>,
}

impl<'a> Solver<'a> {
    /// The memory limit of a new solver: 4 GiB.
    pub const DEFAULT_MEMORY: u64 = 4 << 30;

    /// A solver with the default memory limit and the best instructions of this CPU.
    pub fn new() -> Self {
        Self {
            memory: Self::DEFAULT_MEMORY,
            simd: Simd::detect(),
            finish: None,
            cancel: Cancel::new(),
            report: Box::new(|_| ControlFlow::Continue(())),
        }
    }

    /// Limits the memory. A solve that clearly needs more is refused before it starts, and one that
    /// turns out to need more ends when it does.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Limits the instruction set.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Counts making the goal of a [pruned](Problem::pruned) formation as only a share of a win,
    /// which `worth` gives for the board just after that move. Its locked cells hold 32768. If
    /// the formation is its own mirror image, `worth` must be the same for both images of a board.
    ///
    /// Without this, a table is as content to make its tile in a dead end as beside the tile that it
    /// has to merge with. The values stay lower bounds on the chance of the goal. A table does not
    /// store the shares: [`Table::moves`] gives 1 for a move that makes the goal.
    #[must_use]
    pub fn with_finish(self, worth: impl Fn(Bitboard) -> f64 + Send + Sync + 'static) -> Self {
        let finish = Some(Finish(Arc::new(worth)));
        Self { finish, ..self }
    }

    /// Calls `report` after each layer. [`ControlFlow::Break`] stops the solve.
    #[must_use]
    pub fn with_progress(
        self,
        report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        Self {
            report: Box::new(report),
            ..self
        }
    }

    /// Stops after the layer in hand once `cancel` is raised. A stopped build resumes.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The value of the start, in double precision.
    ///
    /// # Errors
    ///
    /// If the problem is too large or does not fit the memory, or the solve is stopped.
    pub fn solve(&mut self, problem: &Problem) -> Result<Solution, SolveError> {
        let mut scratch = Scratch::in_memory();
        let header = self.run(problem, &mut scratch, None, |run| run.in_floats())?;
        Ok(header.solution)
    }

    /// The value of a whole game on at most six cells, as a fraction.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), and for any other problem.
    pub fn solve_exactly(&mut self, problem: &Problem) -> Result<BigRational, SolveError> {
        if problem.rules().size().cells().len() > fractions::MAX_CELLS {
            return Err(SolveError::NoFractions);
        }
        if problem.goal() == Goal::Forced {
            // That pass only ever compares whole numbers.
            let tile = self.solve(problem)?.value().lower_bound() as u32;
            return Ok(BigRational::from_integer(tile.into()));
        }
        self.run(problem, &mut Scratch::in_memory(), None, |run| {
            run.in_fractions()
        })
    }

    /// The values of all boards, as a table in memory.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn table(&mut self, problem: &Problem) -> Result<Table, SolveError> {
        let mut scratch = Scratch::in_memory();
        let header = self.solve_layers(problem, &mut scratch)?;
        // The layers and the table that joins them exist side by side.
        memory::check(2 * scratch.bytes_in_memory(), self.memory)?;
        let mut bytes = Cursor::new(Vec::new());
        table::write(&header, &scratch, &mut bytes).expect("memory keeps every layer");
        Ok(Table::from_bytes(bytes.into_inner()).expect("the table has just been written"))
    }

    /// Writes the table of `problem` to `path`, for [`Table::open`].
    ///
    /// The layers wait in the directory `path.partial`, so only a few are in memory. A build that is
    /// stopped, killed or out of disk resumes from there, and `path` is replaced only by a whole table.
    /// An earlier file keeps its permissions, and any link to it.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if a write fails or another build of `path` is running.
    pub fn build(
        &mut self,
        problem: &Problem,
        path: impl AsRef<Path>,
    ) -> Result<Solution, SolveError> {
        let path = path.as_ref();
        self.check_build(problem)?;
        let unwritable = |error| match error {
            WriteError::Busy { .. } => SolveError::Busy(Scratch::directory_of(path)),
            error => SolveError::io(path)(error.into()),
        };
        let destination = Destination::new(path).and_then(Destination::exclusive);
        let destination = destination.map_err(unwritable)?;
        if destination.file().is_none() {
            return Err(SolveError::io(path)(io::Error::other("not a regular file")));
        }
        let finish = self.finish.as_ref().map_or("", |_| " with finishes");
        let work = format!("{problem:?}{finish}");
        let mut scratch = Scratch::beside(path, &work)?;
        let mut built = self.build_in(problem, &mut scratch, &destination);
        if let Err(SolveError::DamagedWork) = built {
            // A loss of power can leave work files that never reached the disk.
            scratch.discard()?;
            scratch = Scratch::beside(path, &work)?;
            built = self.build_in(problem, &mut scratch, &destination);
        }
        if let Ok(_) | Err(SolveError::DamagedWork | SolveError::TooLarge) = built {
            scratch.discard()?;
        }
        built
    }

    fn build_in(
        &mut self,
        problem: &Problem,
        scratch: &mut Scratch,
        destination: &Destination,
    ) -> Result<Solution, SolveError> {
        let header = self.solve_layers(problem, scratch)?;
        let written = destination.write_with(|file| table::write(&header, scratch, file));
        written.map_err(|error| match io::Error::from(error).downcast() {
            Ok(damaged_work) => damaged_work,
            Err(cause) => SolveError::io(destination.path())(cause),
        })?;
        Ok(header.solution)
    }

    /// Makes the checks with which [`Solver::build`] begins, and nothing more.
    pub fn check_build(&self, problem: &Problem) -> Result<(), SolveError> {
        memory::check(self.estimate(problem)?.bytes(true), self.memory)
    }

    fn estimate(&self, problem: &Problem) -> Result<Estimate, SolveError> {
        if self.finish.is_some() && !problem.is_pruned() {
            return Err(SolveError::NotPruned);
        }
        Estimate::new(problem)
    }

    fn solve_layers(
        &mut self,
        problem: &Problem,
        scratch: &mut Scratch,
    ) -> Result<Header, SolveError> {
        self.run(problem, scratch, Some(Encoding::new(problem)), |run| {
            run.in_floats()
        })
    }

    fn run<T>(
        &mut self,
        problem: &Problem,
        scratch: &mut Scratch,
        encoding: Option<Encoding>,
        passes: impl FnOnce(Run) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let estimate = self.estimate(problem)?;
        memory::check(estimate.bytes(scratch.is_lasting()), self.memory)?;
        passes(Run {
            space: &Space::new(problem, self.finish.clone(), self.simd),
            estimate,
            memory: self.memory,
            scratch,
            encoding,
            cancel: &self.cancel,
            report: &mut self.report,
        })
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.memory)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}
