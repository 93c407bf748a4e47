//! Searches and matches in a Python game.

use std::ops::RangeInclusive;
use std::time::Duration;

use oddsmith::game::{AlphaBeta, Analysis, Evaluator, Game, Limits, Match, Mcts, Minimax, Player};
use oddsmith::game::{Random, Rng, Standing, Win};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::rules::{Rules, read_chance};
use super::seated::{Seated, State};
use crate::arguments::{Arguments, missing};
use crate::error::{OrRaise, bad_type, bad_value, located};
use crate::json;
use crate::object::Key;
use crate::watch::{CONTEXT, attempt, watched};

/// Calls `$function` for the number of seats, which the libraries need as a constant.
macro_rules! for_seats {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match $rules.seats {
            2 => $function(Seated::<2>::new($rules), to_depth, $($argument),*),
            3 => $function(Seated::<3>::new($rules), only_for_two, $($argument),*),
            4 => $function(Seated::<4>::new($rules), only_for_two, $($argument),*),
            5 => $function(Seated::<5>::new($rules), only_for_two, $($argument),*),
            6 => $function(Seated::<6>::new($rules), only_for_two, $($argument),*),
            _ => Err(bad_value("a game can have at most 6 players")),
        }
    };
}

/// A Python function that estimates the payoff of a state.
struct Estimate<'py>(Bound<'py, PyAny>);

fn finite(value: PyResult<Bound<'_, PyAny>>) -> PyResult<f32> {
    let value = value?;
    match value.extract::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(number) => Err(bad_value(format!(
            "evaluate() must return a finite number, not {number}"
        ))),
        Err(_) => Err(bad_type("a number from evaluate()", &value)),
    }
}

impl<'py, const SEATS: usize> Evaluator<Seated<'_, 'py, SEATS>> for Estimate<'py> {
    fn evaluate(&self, state: &State<'py>) -> f32 {
        attempt(|| finite(self.0.call1((state.object(),)))).unwrap_or(0.0)
    }

    fn evaluate_seat(&self, state: &State<'py>, seat: usize) -> f32 {
        let state = state.object();
        let call = || match SEATS {
            2 => self.0.call1((state,)),
            _ => self.0.call1((state, seat)),
        };
        attempt(|| finite(call())).unwrap_or(0.0)
    }
}

/// A Python function from a state to an action.
struct Callback<'py>(Bound<'py, PyAny>);

impl<'a, 'py, const SEATS: usize> Player<Seated<'a, 'py, SEATS>> for Callback<'py> {
    fn choose(
        &mut self,
        game: &Seated<'a, 'py, SEATS>,
        state: &State<'py>,
        _: &mut Rng,
    ) -> Option<u32> {
        attempt(|| {
            let choice = self.0.call1((state.object(),))?;
            // An equal action of another type, such as an integer of NumPy, means the same.
            for action in game.actions(state) {
                if game.rules.action(action).eq(&choice)? {
                    return Ok(action);
                }
            }
            let state = state.object().repr()?;
            Err(bad_value(format!(
                "a player chose {}, which is not legal in {state}",
                choice.repr()?
            )))
        })
    }
}

/// Any kind of search.
trait Engine<'a, G: Game> {
    fn analyse(
        &mut self,
        state: &G::State,
        limits: &Limits,
        each: bool,
    ) -> Vec<Analysis<G::Action>>;
    fn player(self: Box<Self>, limits: Limits) -> Box<dyn Player<G> + 'a>;
}

macro_rules! engines {
    ($($search:ty),*) => {$(
        impl<'a, G: Game + 'a, E: Evaluator<G> + 'a> Engine<'a, G> for $search {
            fn analyse(&mut self, state: &G::State, limits: &Limits, each: bool) -> Vec<Analysis<G::Action>> {
                if each { self.search_each(state, limits) } else { vec![self.search(state, limits)] }
            }

            fn player(self: Box<Self>, limits: Limits) -> Box<dyn Player<G> + 'a> {
                Box::new(self.into_player(limits))
            }
        }
    )*};
}

engines!(AlphaBeta<G, E>, Minimax<G, E>, Mcts<G, Random, E>);

type Built<'a, G> = PyResult<Box<dyn Engine<'a, G> + 'a>>;

/// Builds a search to a depth, which does not compile for three or more seats.
type ToDepth<'a, 'py, G> = fn(G, &Arguments<'py>) -> Built<'a, G>;

fn to_depth<'a, 'py>(
    game: Seated<'a, 'py, 2>,
    settings: &Arguments<'py>,
) -> Built<'a, Seated<'a, 'py, 2>> {
    let evaluate = settings
        .object("evaluate")
        .ok_or_else(|| missing("evaluate"))?;
    let game = game.remembering();
    let (chance, range) = (read_chance(settings)?, range(settings)?.into_iter());
    Ok(if settings.required::<String>("method")? == "Minimax" {
        let search = Minimax::new(game, Estimate(evaluate)).with_chance(chance);
        Box::new(range.fold(search, Minimax::with_range))
    } else {
        let search = AlphaBeta::new(game, Estimate(evaluate)).with_chance(chance);
        Box::new(range.fold(search, AlphaBeta::with_range))
    })
}

fn only_for_two<'a, G: Game>(_: G, _: &Arguments) -> Built<'a, G> {
    Err(bad_value(
        "AlphaBeta and Minimax need one or two players; use Mcts for more",
    ))
}

fn range(settings: &Arguments) -> PyResult<Option<RangeInclusive<f32>>> {
    settings.with("payoff_range", |ends| {
        match json::read::<(f32, f32)>(ends)? {
            (low, high) if low < high && (high - low).is_finite() => Ok(low..=high),
            _ => Err(bad_value("give the lowest payoff and then a higher one")),
        }
    })
}

fn engine<'a, 'py, const SEATS: usize>(
    game: Seated<'a, 'py, SEATS>,
    to_depth: ToDepth<'a, 'py, Seated<'a, 'py, SEATS>>,
    settings: &Arguments<'py>,
) -> Built<'a, Seated<'a, 'py, SEATS>> {
    if settings.required::<String>("method")? != "Mcts" {
        return to_depth(game, settings);
    }
    let mut search = Mcts::new(game);
    search = (settings.get("seed")?.into_iter()).fold(search, Mcts::with_seed);
    search = (range(settings)?.into_iter()).fold(search, Mcts::with_range);
    search = (settings.get("exploration")?.into_iter()).fold(search, Mcts::with_exploration);
    let length = settings.get("rollout_length")?;
    Ok(match settings.object("evaluate") {
        Some(evaluate) => {
            let search = search.with_evaluator(Estimate(evaluate));
            Box::new(length.into_iter().fold(search, Mcts::with_rollout_length))
        }
        None => Box::new(length.into_iter().fold(search, Mcts::with_rollout_length)),
    })
}

fn limits(settings: &Arguments) -> PyResult<Limits> {
    let time = settings.with("time", |time| {
        Duration::try_from_secs_f64(json::read(time)?).map_err(bad_value)
    })?;
    let nodes = settings.get("nodes")?.or(settings.get("simulations")?);
    let mut limits = match (settings.get::<u8>("depth")?, nodes, time) {
        (Some(depth), ..) => Limits::depth(depth),
        (_, Some(nodes), _) => Limits::nodes(nodes),
        (.., Some(time)) => Limits::time(time),
        _ => return Err(bad_value("a search needs a limit, such as `time`")),
    };
    limits = nodes.into_iter().fold(limits, Limits::with_nodes);
    limits = time.into_iter().fold(limits, Limits::with_time);
    Ok(limits.with_abort(CONTEXT.control().clone()))
}

fn analyse<'a, 'py, const SEATS: usize>(
    game: Seated<'a, 'py, SEATS>,
    to_depth: ToDepth<'a, 'py, Seated<'a, 'py, SEATS>>,
    state: &State<'py>,
    settings: &Arguments<'py>,
    each: bool,
) -> PyResult<Vec<Analysis<u32>>> {
    Ok(engine(game, to_depth, settings)?.analyse(state, &limits(settings)?, each))
}

/// The analysis of a state, or one for `each` of its actions.
#[pyfunction]
pub(crate) fn search<'py>(
    game: &Bound<'py, PyAny>,
    state: Bound<'py, PyAny>,
    settings: Arguments<'py>,
    each: bool,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let rules = &Rules::new(game)?;
    let state = State::new(rules, Key::new(state)?)?;
    let found = watched(|_| for_seats!(rules, analyse(&state, &settings, each)))?;
    let fields = |found: &Analysis<u32>| {
        let best = found.best().map(|action| rules.action(action));
        let line = Vec::from_iter(found.line().iter().map(|&action| rules.action(action)));
        (
            best,
            found.value(),
            line,
            found.depth(),
            found.nodes(),
            found.is_exact(),
        )
            .into_pyobject(game.py())
    };
    found.iter().map(fields).collect()
}

fn standings<'a, 'py, const SEATS: usize>(
    game: Seated<'a, 'py, SEATS>,
    to_depth: ToDepth<'a, 'py, Seated<'a, 'py, SEATS>>,
    start: State<'py>,
    players: &[Bound<'py, PyAny>],
    request: &Arguments<'py>,
) -> PyResult<Vec<Standing>> {
    let player = |given: &Bound<'py, PyAny>| -> PyResult<Box<dyn Player<_> + 'a>> {
        if given.is_instance_of::<PyDict>() {
            let settings = given.extract()?;
            Ok(engine(game.clone(), to_depth, &settings)?.player(limits(&settings)?))
        } else if given.is_callable() {
            Ok(Box::new(Callback(given.clone())))
        } else if given.is_instance_of::<PyString>() && given.eq("random")? {
            Ok(Box::new(Random))
        } else {
            Err(bad_type(
                "'random', a function or a search as a player",
                given,
            ))
        }
    };
    let mut players = players.iter().map(player).collect::<PyResult<Vec<_>>>()?;
    let win = request.with("win", |win| match win.extract::<String>() {
        Ok(word) if word == "highest" => Ok(Win::Highest),
        _ => json::read(win).map(Win::Above),
    })?;
    let mut contest = Match::new(game, start, win.ok_or_else(|| missing("win"))?)
        .with_seed(request.or_default("seed")?)
        .with_random_opening(request.or_default("random_opening")?)
        .with_control(CONTEXT.control().clone());
    contest = (request.get("step_limit")?.into_iter()).fold(contest, Match::with_step_limit);
    let rounds = request.required("rounds")?;
    if let [only] = &mut players[..] {
        return contest
            .play(rounds, [&mut **only])
            .map(Vec::from)
            .or_raise();
    }
    let Ok(seated) = <&mut [_; SEATS]>::try_from(&mut players[..]) else {
        return Err(bad_value(format!(
            "give {SEATS} players, or one for all the seats"
        )));
    };
    let seated = seated
        .each_mut()
        .map(|player| &mut **player as &mut dyn Player<_>);
    contest.play(rounds, seated).map(Vec::from).or_raise()
}

/// Plays a match, and returns the fields of each player's standing.
#[pyfunction]
pub(crate) fn play<'py>(
    game: &Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    players: Vec<Bound<'py, PyAny>>,
    request: Arguments<'py>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (py, rules) = (game.py(), &Rules::new(game)?);
    let start = Key::new(start).map_err(|error| located(py, error, "start"))?;
    let start = State::new(rules, start)?;
    let all = watched(|_| for_seats!(rules, standings(start, &players, &request)))?;
    let fields = |standing: &Standing| {
        let ends = |interval: oddsmith::game::Interval| (interval.low, interval.high);
        (
            standing.wins(),
            standing.draws(),
            standing.losses(),
            standing.win_rate(),
            ends(standing.win_interval()),
            standing.mean_payoff(),
            standing.payoff_interval().map(ends),
        )
            .into_pyobject(py)
    };
    all.iter().map(fields).collect()
}
