//! Calls the methods of a Python game, and checks what they return.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use oddsmith::exact::{Distribution, Number, Numbers, ToPrimitive};
use oddsmith::game::{Chance, Payoff};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple};
use rustc_hash::FxHashMap;

use crate::arguments::Arguments;
use crate::error::{OrRaise, bad_type, bad_value, located};
use crate::object::Key;
use crate::{json, numbers};

/// How many lists of weights are remembered.
const MOST_SCALED: usize = 256;

/// What `turn` said of a state.
#[derive(Clone)]
pub(super) enum Phase {
    Seat(usize),
    Chance,
    /// One payoff, or one for each of three or more seats.
    Over(Rc<[Payoff]>),
}

/// The methods of a Python game.
pub(super) struct Rules<'py> {
    turn: Bound<'py, PyAny>,
    actions: Bound<'py, PyAny>,
    play: Bound<'py, PyAny>,
    events: Option<Bound<'py, PyAny>>,
    reward: Option<Bound<'py, PyAny>>,
    chance: Bound<'py, PyAny>,
    over: Bound<'py, PyAny>,
    pub(super) seats: usize,
    pub(super) endless: i64,
    /// The libraries copy actions, so they get numbers. The type is part of the key, because `True`
    /// and `1` are equal in Python.
    numbers: RefCell<FxHashMap<(usize, Key<'py>), u32>>,
    numbered: RefCell<Vec<Bound<'py, PyAny>>>,
    /// Weights as they were given, and as whole numbers. A game rolls the same few dice again and again.
    scaled: RefCell<FxHashMap<Vec<Number>, Vec<u32>>>,
}

impl<'py> Rules<'py> {
    pub(super) fn new(game: &Bound<'py, PyAny>) -> PyResult<Self> {
        static DEFINED: PyOnceLock<[Py<PyAny>; 3]> = PyOnceLock::new();
        let py = game.py();
        let import = || {
            let module = py.import("oddsmith.games")?;
            let (chance, over) = (module.getattr("CHANCE")?, module.getattr("Over")?);
            let no_reward = module.getattr("Game")?.getattr("reward")?;
            PyResult::Ok([chance, over, no_reward].map(Bound::unbind))
        };
        let [chance, over, no_reward] = DEFINED.get_or_try_init(py, import)?;
        let method = |name| {
            let missing = || bad_type("a game, with the methods turn, actions and play", game);
            game.getattr_opt(name)?.ok_or_else(missing)
        };
        let setting = |name, default: i64| match game.getattr_opt(name)? {
            Some(value) => json::read(&value).map_err(|error| located(py, error, name)),
            None => Ok(default),
        };
        // Calling the default of `Game.reward` would only cost time.
        let is_default = |method: &Bound<'py, PyAny>| {
            (method.getattr(intern!(py, "__func__"))).is_ok_and(|own| own.is(no_reward))
        };
        Ok(Self {
            turn: method(intern!(py, "turn"))?,
            actions: method(intern!(py, "actions"))?,
            play: method(intern!(py, "play"))?,
            events: game.getattr_opt(intern!(py, "events"))?,
            reward: (game.getattr_opt(intern!(py, "reward"))?).filter(|method| !is_default(method)),
            chance: chance.bind(py).clone(),
            over: over.bind(py).clone(),
            seats: setting(intern!(py, "players"), 2)?.max(2) as usize,
            endless: setting(intern!(py, "endless"), 0)?,
            scaled: RefCell::default(),
            numbers: RefCell::default(),
            numbered: RefCell::default(),
        })
    }

    pub(super) fn phase(&self, state: &Bound<'py, PyAny>) -> PyResult<Phase> {
        let turn = self.turn.call1((state,))?;
        self.read_phase(&turn)
            .map_err(|error| located(turn.py(), error, "the result of turn()"))
    }

    fn read_phase(&self, turn: &Bound<'py, PyAny>) -> PyResult<Phase> {
        if turn.is(&self.chance) {
            return Ok(Phase::Chance);
        } else if !turn.get_type().is(&self.over) {
            let seat: i64 = turn
                .extract()
                .map_err(|_| bad_type("a player, CHANCE or Over(payoff)", turn))?;
            return match usize::try_from(seat) {
                Ok(seat) if seat < self.seats => Ok(Phase::Seat(seat)),
                _ => Err(bad_value(format!(
                    "the players are 0 to {}, not {seat}",
                    self.seats - 1
                ))),
            };
        }
        let given = turn.getattr(intern!(turn.py(), "payoff"))?;
        if self.seats == 2 {
            return Ok(Phase::Over([payoff(&given)?].into()));
        }
        if !is_list(&given) || given.len()? != self.seats {
            return Err(bad_value(format!(
                "give a payoff for each of the {} players",
                self.seats
            )));
        }
        let payoffs = given.try_iter()?.map(|each| payoff(&each?));
        payoffs.collect::<PyResult<_>>().map(Phase::Over)
    }

    /// The events of a state with their weights, or its actions with a weight of 1.
    pub(super) fn moves(
        &self,
        state: &Bound<'py, PyAny>,
        phase: &Phase,
    ) -> PyResult<Vec<(u32, u32)>> {
        match phase {
            Phase::Seat(_) => self.actions(state),
            Phase::Chance => self.events(state),
            Phase::Over(_) => Ok(Vec::new()),
        }
    }

    fn actions(&self, state: &Bound<'py, PyAny>) -> PyResult<Vec<(u32, u32)>> {
        let actions = self.actions.call1((state,))?.try_iter()?;
        (actions.map(|action| Ok((self.number(action?)?, 1)))).collect()
    }

    fn events(&self, state: &Bound<'py, PyAny>) -> PyResult<Vec<(u32, u32)>> {
        let py = state.py();
        let method = self
            .events
            .as_ref()
            .ok_or_else(|| bad_value("a game with chance needs events()"))?;
        let mut given = method.call1((state,))?;
        // Looking for an attribute that is missing costs as much as the whole call.
        if !is_list(&given)
            && (given.is_instance_of::<PyDict>() || given.hasattr(intern!(py, "items"))?)
        {
            given = given.call_method0(intern!(py, "items"))?;
        }
        let in_weights = |error| located(py, error, "the weights of events()");
        let (mut events, mut weights) = (Vec::new(), Vec::new());
        for pair in given.try_iter()? {
            let pair = pair?;
            let unpaired = |_| bad_type("pairs of an event and its weight from events()", &pair);
            let (event, weight): (_, Bound<'py, PyAny>) = pair.extract().map_err(unpaired)?;
            events.push(self.number(event)?);
            weights.push(numbers::read(&weight).map_err(in_weights)?);
        }
        let mut scaled = self.scaled.borrow_mut();
        if scaled.len() == MOST_SCALED {
            scaled.clear();
        }
        let whole = match scaled.entry(weights) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let whole = whole_weights(new.key()).map_err(in_weights)?;
                new.insert(whole)
            }
        };
        Ok(events.into_iter().zip(whole.iter().copied()).collect())
    }

    pub(super) fn play(&self, state: &Bound<'py, PyAny>, action: u32) -> PyResult<Key<'py>> {
        let next = self.play.call1((state, self.action(action)))?;
        Key::new(next).map_err(|error| located(state.py(), error, "the result of play()"))
    }

    pub(super) fn reward(&self, state: &Bound<'py, PyAny>, action: u32) -> PyResult<i64> {
        let Some(method) = &self.reward else {
            return Ok(0);
        };
        let reward = method.call1((state, self.action(action)))?;
        let whole = reward.extract().or_else(|_| json::read(&reward));
        whole.map_err(|error| located(state.py(), error, "the result of reward()"))
    }

    fn number(&self, action: Bound<'py, PyAny>) -> PyResult<u32> {
        let (py, kind) = (action.py(), action.get_type_ptr() as usize);
        py.check_signals()?;
        let key = Key::new(action.clone()).map_err(|error| located(py, error, "an action"))?;
        let mut numbered = self.numbered.borrow_mut();
        Ok(*self
            .numbers
            .borrow_mut()
            .entry((kind, key))
            .or_insert_with(|| {
                numbered.push(action);
                numbered.len() as u32 - 1
            }))
    }

    pub(super) fn action(&self, number: u32) -> Bound<'py, PyAny> {
        self.numbered.borrow()[number as usize].clone()
    }

    pub(super) fn into_actions(self) -> Vec<Py<PyAny>> {
        self.numbered
            .into_inner()
            .into_iter()
            .map(Bound::unbind)
            .collect()
    }
}

fn is_list(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyTuple>() || object.is_instance_of::<PyList>()
}

fn payoff(given: &Bound<'_, PyAny>) -> PyResult<Payoff> {
    if let Ok(whole) = given.extract::<i64>() {
        return Ok(whole.into());
    }
    let value = numbers::read(given)?.to_fraction();
    match (value.numer().to_i64(), value.denom().to_u32()) {
        (Some(numerator), Some(denominator)) => Ok(Payoff::ratio(numerator, denominator)),
        _ => Err(bad_value(
            "a payoff needs a numerator of 64 bits and a denominator of 32 bits",
        )),
    }
}

fn whole_weights(numbers: &[Number]) -> PyResult<Vec<u32>> {
    let mut floats = Vec::with_capacity(numbers.len());
    let is_whole = |&weight: &f64| f64::from(weight as u32) == weight;
    if Numbers::Mixed(numbers).weigh(true, &mut floats) && floats.iter().all(is_whole) {
        return Ok(floats.iter().map(|&weight| weight as u32).collect());
    }
    let mut whole = vec![0; numbers.len()];
    for (&event, weight) in Distribution::scaled_from_numbers(numbers)
        .or_raise()?
        .whole_weights()
    {
        let too_fine = || {
            bad_value(
                "as whole numbers, they must fit in 32 bits; round them, or roll in two steps",
            )
        };
        whole[event] = weight.to_u32().ok_or_else(too_fine)?;
    }
    Ok(whole)
}

/// Reads who decides the chance events.
pub(super) fn read_chance(request: &Arguments) -> PyResult<Chance> {
    match request.get::<String>("chance")?.as_deref() {
        None | Some("random") => Ok(Chance::Random),
        Some("max") => Ok(Chance::Max),
        Some("min") => Ok(Chance::Min),
        Some(other) => Err(bad_value(format!(
            "chance is 'random', 'max' or 'min', not {other:?}"
        ))),
    }
}
