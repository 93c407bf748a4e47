//! Finds the stored states of a game, and refuses a game that cannot fit before any of it is solved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use oddsmith_base::Progress;
use rustc_hash::FxHashSet;

use super::fault::Fault;
use super::program::{MAX_MOVES, MAX_STATES, Size};
use super::rules::{Role, Step};
use super::table::Table;
use super::walk::{Fold, Walk};
use super::workers::Shared;
use super::{Error, Solver};
use crate::{Game, Payoff};

/// So many states are looked up together.
const LOOKUPS: usize = 512;

/// What the search for states learns about a game.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    /// The moves from all stored states to the next, those of unstored states included.
    pub(super) moves: u64,
    pub(super) has_unstored: bool,
    pub(super) has_merged: bool,
}

/// What one chunk of states leads to.
pub(super) struct Found<S> {
    new: Vec<(u64, S)>,
    size: Size,
    is_linked: bool,
    has_unstored: bool,
    has_merged: bool,
}

impl<G: Game> Solver<G> {
    pub(super) fn explore(&self, start: &G::State) -> Result<(Table<G::State>, Census), Error> {
        let (mut table, mut census) = (Table::new(), Census::default());
        let (start, _) = self.rules.form(start);
        let first = self.rules.first_stage(&start);
        table.insert(first, start);
        let mut pending = BinaryHeap::from([Reverse((first, 0))]);
        let mut largest_program = 0;
        while let Some(Reverse((_, index))) = pending.pop() {
            let (mut done, mut size) = (0, Size::default());
            while done < table.stages[index].states.len() {
                let batch = self.workers.batch(done, table.stages[index].states.len());
                done = batch.end;
                for found in (self.workers.discover)(&self.share(&table, index), batch, discover)? {
                    for (key, state) in found.new {
                        pending.extend(table.insert(key, state).map(|stage| Reverse((key, stage))));
                    }
                    size.add(found.size);
                    table.stages[index].is_linked |= found.is_linked;
                    census.has_unstored |= found.has_unstored;
                    census.has_merged |= found.has_merged;
                }
                if table.stages[index].is_linked {
                    largest_program = size.bytes().max(largest_program);
                    within("moves in one stage", size.moves, MAX_MOVES)?;
                }
                within(
                    "states",
                    table.len() as u64,
                    self.max_states.min(MAX_STATES) as u64,
                )?;
                if table.bytes() + largest_program > self.max_memory {
                    return Err(Error::OutOfMemory {
                        limit: self.max_memory,
                        advice: advice(&table, census, largest_program),
                    });
                }
                self.control
                    .report(Progress::new("states found", table.len() as u64, None))?;
            }
            census.moves += size.moves;
        }
        table.seal();
        Ok((table, census))
    }
}

pub(super) fn within(what: &'static str, amount: u64, limit: u64) -> Result<(), Error> {
    match amount <= limit {
        true => Ok(()),
        false => Err(Error::TooLarge { what, limit }),
    }
}

fn advice<S: Eq + std::hash::Hash>(table: &Table<S>, census: Census, program: u64) -> &'static str {
    match (
        program > table.bytes(),
        census.has_unstored,
        census.has_merged,
    ) {
        (true, true, _) => {
            "most of it holds the transitions of one stage, so split the game into more stages with `Game::stage`, or raise `with_max_memory`"
        }
        (true, false, _) => {
            "store only the states between turns with `Game::is_stored`, and split the game into more stages with `Game::stage`, or raise `with_max_memory`"
        }
        (false, false, _) => {
            "store only the states between turns with `Game::is_stored`, or raise `with_max_memory`"
        }
        (false, true, false) => {
            "merge equivalent states with `Game::canonical`, or raise `with_max_memory`"
        }
        (false, true, true) => {
            "make the states smaller or store fewer of them with `Game::is_stored`, or raise `with_max_memory`"
        }
    }
}

fn discover<G: Game>(
    shared: &Shared<'_, G>,
    states: &[G::State],
) -> Result<Found<G::State>, Error> {
    let found = Found {
        new: Vec::new(),
        size: Size {
            states: states.len() as u64,
            ..Size::default()
        },
        is_linked: false,
        has_unstored: false,
        has_merged: false,
    };
    let listed = FxHashSet::default();
    let mut walk = Walk::new(
        shared.rules,
        Discover {
            shared,
            found,
            listed,
            met: Vec::new(),
        },
    );
    shared.control.check()?;
    for state in states {
        walk.value(state)?;
    }
    walk.fold.list_new();
    let mut found = walk.fold.found;
    // Every game has unstored chance states, so look at what the hint says about the next states.
    found.has_unstored = states
        .first()
        .is_some_and(|state| leads_to_unstored(shared, state));
    Ok(found)
}

fn leads_to_unstored<G: Game>(shared: &Shared<'_, G>, state: &G::State) -> bool {
    let (rules, mut leads) = (shared.rules, false);
    let listed = rules.moves::<Fault>(state, rules.game.turn(state), |action, _| {
        leads |= !rules.is_stored(&rules.game.play(state, action));
        Ok(())
    });
    listed.is_ok() && leads
}

struct Discover<'a, G: Game> {
    shared: &'a Shared<'a, G>,
    found: Found<G::State>,
    listed: FxHashSet<G::State>,
    /// The stored states to look up, with their stages.
    met: Vec<(u64, G::State)>,
}

impl<G: Game> Discover<'_, G> {
    #[inline(never)]
    fn list_new(&mut self) {
        let numbers = self.shared.table.find_all(&self.met);
        for ((key, form), number) in self.met.drain(..).zip(numbers) {
            if number.is_none() && self.listed.insert(form.clone()) {
                self.found.new.push((key, form));
            }
        }
    }
}

impl<G: Game> Fold<G::State> for Discover<'_, G> {
    type Value = ();
    type Node = ();

    #[inline]
    fn stored(&mut self, form: G::State) -> Result<(), Fault> {
        let Shared { rules, stage, .. } = self.shared;
        let key = rules.game.stage(&form);
        if key < stage.key {
            return Err(Fault::EarlierStage);
        }
        self.found.is_linked |= key == stage.key;
        self.met.push((key, form));
        if self.met.len() == LOOKUPS {
            self.list_new();
        }
        Ok(())
    }

    fn merged(&mut self, _: G::State) {
        self.found.has_merged = true;
    }

    fn payoff(&mut self, _: Payoff) {
        self.found.size.constants += 1;
    }

    fn open(&mut self, _: Role) {}

    fn add(&mut self, (): &mut (), (): (), _: Step) {
        self.found.size.moves += 1;
    }

    fn close(&mut self, (): ()) {
        self.found.size.nodes += 1;
    }
}
