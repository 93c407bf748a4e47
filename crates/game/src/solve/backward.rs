//! Bounds the value of every stored state, from the last stage to the first.

use oddsmith_base::Progress;
use oddsmith_markov::games::Components;

use super::compile::compile;
use super::cycles::{IMPRECISE, Iteration};
use super::interval::Interval;
use super::lookahead::Evaluate;
use super::program::Program;
use super::table::Table;
use super::walk::Walk;
use super::workers::{CHUNK, Shared};
use super::{Error, Solver};
use crate::Game;

/// Each step of play in a cycle widens the bounds by two margins. The first attempt assumes that
/// play has at most this many.
const GUESSED_STEPS: f64 = 512.0;
const ATTEMPTS: usize = 3;

impl<G: Game> Solver<G> {
    /// Fills the table with intervals at most `10^-digits` wide, spending at most `patience` sweeps
    /// on a component.
    pub(super) fn fill(
        &self,
        table: &mut Table<G::State>,
        digits: usize,
        patience: usize,
    ) -> Result<(), Error> {
        // The rest is left for rounding to decimals. Division gives the same float everywhere.
        let allowed = (0..digits).fold(0.9, |width, _| width / 10.0);
        let mut margin = allowed / (2.0 * GUESSED_STEPS);
        for _ in 0..ATTEMPTS {
            let (mut width, mut has_cycles) = (0.0, false);
            for index in (0..table.stages.len()).rev() {
                match table.stages[index].is_linked {
                    true => has_cycles |= self.iterate(table, index, margin, patience)?,
                    false => self.evaluate(table, index)?,
                }
                let stage = &table.stages[index];
                let values = &table.values[stage.first..][..stage.states.len()];
                width = values.iter().map(|value| value.width()).fold(0.0, f64::max);
                if width > allowed {
                    break;
                }
            }
            if width <= allowed {
                return Ok(());
            } else if !has_cycles {
                break;
            }
            // Earlier stages have yet to add their share.
            margin *= allowed / width / 32.0;
        }
        Err(Error::Unproved(IMPRECISE))
    }

    /// Solves a stage that leads only to later ones.
    fn evaluate(&self, table: &mut Table<G::State>, index: usize) -> Result<(), Error> {
        let (first, len) = (table.stages[index].first, table.stages[index].states.len());
        let mut done = 0;
        while done < len {
            let batch = self.workers.batch(done, len);
            for values in (self.workers.evaluate)(&self.share(table, index), batch, evaluate)? {
                table.values[first + done..][..values.len()].copy_from_slice(&values);
                done += values.len();
            }
            self.report(table, first + len - done)?;
        }
        Ok(())
    }

    /// Solves a stage whose states lead to each other, and says whether it has a cycle.
    fn iterate(
        &self,
        table: &mut Table<G::State>,
        index: usize,
        margin: f64,
        patience: usize,
    ) -> Result<bool, Error> {
        let (first, len) = (table.stages[index].first, table.stages[index].states.len());
        let blocks = (self.workers.compile)(&self.share(table, index), 0..len, compile)?;
        let program = Program::new(blocks, first);
        let [own, copy] = program.bytes();
        let spare = self.max_memory.saturating_sub(table.bytes() + own);
        let components = Components::new((0..len).map(|state| program.successors(state)));
        let mut iteration = Iteration {
            margin,
            patience,
            most_copied: (len as f64 * spare as f64 / copy as f64) as usize,
            pool: self.workers.pool.as_deref(),
            control: &self.control,
            scratch: Vec::new(),
            places: Vec::new(),
        };
        let (mut done, mut reported, mut has_cycles) = (0, 0, false);
        for (members, is_cyclic) in components.iter() {
            if is_cyclic {
                iteration.solve(&program, members, &mut table.values)?;
            } else {
                let state = members[0] as usize;
                table.values[first + state] =
                    program.enclose(state, &table.values, &mut iteration.scratch);
            }
            (done, has_cycles) = (done + members.len(), has_cycles | is_cyclic);
            if done == len || done - reported >= 32 * CHUNK {
                reported = done;
                self.report(table, first + len - done)?;
            }
        }
        Ok(has_cycles)
    }

    fn report(&self, table: &Table<G::State>, unsolved: usize) -> Result<(), Error> {
        let (done, total) = ((table.len() - unsolved) as u64, table.len() as u64);
        Ok(self
            .control
            .report(Progress::new("states solved", done, total))?)
    }
}

fn evaluate<G: Game>(shared: &Shared<'_, G>, states: &[G::State]) -> Result<Vec<Interval>, Error> {
    shared.control.check()?;
    let stored = |form: &G::State| shared.table.value(shared.rules.game.stage(form), form);
    let mut walk = Walk::new(shared.rules, Evaluate(stored));
    states.iter().map(|state| Ok(walk.value(state)?)).collect()
}
