//! A Python game as the searches and matches take it.
//!
//! They ask about one state many times, which is free in Rust but costs a call each time in Python.
//! So the answers are remembered.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use oddsmith::game::{Game, Payoff, Turn};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use super::rules::{Phase, Rules};
use crate::object::Key;
use crate::watch::{attempt, has_failed};

/// How many results of `play` a search remembers. It forgets them all when it has this many.
const MOST_SUCCESSORS: usize = 4096;

/// A state with what the rules have said of it.
#[derive(Clone)]
pub(super) struct State<'py>(Rc<Known<'py>>);

struct Known<'py> {
    key: Key<'py>,
    phase: Phase,
    /// The actions or the events, with their weights.
    moves: OnceCell<Vec<(u32, u32)>>,
}

impl<'py> State<'py> {
    pub(super) fn new(rules: &Rules<'py>, key: Key<'py>) -> PyResult<Self> {
        let phase = rules.phase(&key.object)?;
        Ok(Self::in_phase(key, phase))
    }

    fn in_phase(key: Key<'py>, phase: Phase) -> Self {
        let moves = OnceCell::new();
        Self(Rc::new(Known { key, phase, moves }))
    }

    pub(super) fn object(&self) -> &Bound<'py, PyAny> {
        &self.0.key.object
    }

    fn moves(&self, rules: &Rules<'py>) -> impl Iterator<Item = (u32, u32)> + use<'_, 'py> {
        let ask = || attempt(|| rules.moves(self.object(), &self.0.phase)).unwrap_or_default();
        self.0.moves.get_or_init(ask).iter().copied()
    }
}

impl PartialEq for State<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl Eq for State<'_> {}

impl Hash for State<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.key.hash(hasher);
    }
}

/// The rules for this many seats. After an exception, every game ends at once.
#[derive(Clone)]
pub(super) struct Seated<'a, 'py, const SEATS: usize> {
    pub(super) rules: &'a Rules<'py>,
    successors: Option<RefCell<FxHashMap<(State<'py>, u32), State<'py>>>>,
}

impl<'a, 'py, const SEATS: usize> Seated<'a, 'py, SEATS> {
    pub(super) fn new(rules: &'a Rules<'py>) -> Self {
        let successors = None;
        Self { rules, successors }
    }

    /// Also remembers the results of `play`, which suits a search that deepens over the same lines.
    pub(super) fn remembering(self) -> Self {
        let successors = Some(RefCell::default());
        Self { successors, ..self }
    }

    fn successor(&self, state: &State<'py>, action: u32) -> State<'py> {
        let next = attempt(|| State::new(self.rules, self.rules.play(state.object(), action)?));
        next.unwrap_or_else(|| State::in_phase(state.0.key.clone(), Phase::Over([].into())))
    }
}

impl<'py, const SEATS: usize> Game for Seated<'_, 'py, SEATS> {
    type State = State<'py>;
    type Action = u32;
    const SEATS: usize = SEATS;

    fn turn(&self, state: &State<'py>) -> Turn {
        match state.0.phase {
            Phase::Seat(1) if SEATS == 2 => Turn::Min,
            Phase::Seat(_) => Turn::Max,
            Phase::Chance => Turn::Chance,
            Phase::Over(_) => Turn::Over(0),
        }
    }

    fn actions(&self, state: &State<'py>) -> impl IntoIterator<Item = u32> {
        state.moves(self.rules).map(|(action, _)| action)
    }

    fn events(&self, state: &State<'py>) -> impl IntoIterator<Item = (u32, u32)> {
        state.moves(self.rules)
    }

    fn play(&self, state: &State<'py>, action: u32) -> State<'py> {
        let Some(successors) = self.successors.as_ref().filter(|_| !has_failed()) else {
            return self.successor(state, action);
        };
        let mut successors = successors.borrow_mut();
        if successors.len() == MOST_SUCCESSORS {
            successors.clear();
        }
        let known = successors.entry((state.clone(), action));
        (known.or_insert_with(|| self.successor(state, action))).clone()
    }

    fn reward(&self, state: &State<'py>, action: u32) -> i64 {
        attempt(|| self.rules.reward(state.object(), action)).unwrap_or(0)
    }

    fn endless(&self) -> i64 {
        self.rules.endless
    }

    fn seat(&self, state: &State<'py>) -> usize {
        match state.0.phase {
            Phase::Seat(seat) => seat,
            _ => 0,
        }
    }

    fn payoff(&self, state: &State<'py>, result: i64, seat: usize) -> Payoff {
        match &state.0.phase {
            Phase::Over(payoffs) if seat < payoffs.len() => payoffs[seat],
            _ => result.into(),
        }
    }
}
