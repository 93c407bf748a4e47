//! Solves a Python game. Its rules are first copied into a table, so that the solver needs no GIL.

use std::ops::Range;

use oddsmith::game::solve::{Error, Solver};
use oddsmith::game::{Game, Payoff, Turn};
use oddsmith::markov::limits::{MAX_GAME_STATES, MAX_GAME_TRANSITIONS};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::rules::{Phase, Rules, read_chance};
use crate::arguments::Arguments;
use crate::error::{bad_value, exception};
use crate::numbers::Exact;
use crate::watch::{detached, watched};

struct Node {
    turn: Turn,
    payoff: Payoff,
    edges: Range<u32>,
}

struct Edge {
    action: u32,
    weight: u32,
    next: u32,
    reward: i64,
}

/// A game whose states and actions are the indices of its nodes and edges.
struct Table {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    endless: i64,
}

impl Game for Table {
    type State = u32;
    type Action = u32;

    fn turn(&self, &state: &u32) -> Turn {
        self.nodes[state as usize].turn
    }

    fn actions(&self, &state: &u32) -> impl IntoIterator<Item = u32> {
        self.nodes[state as usize].edges.clone()
    }

    fn events(&self, state: &u32) -> impl IntoIterator<Item = (u32, u32)> {
        (self.actions(state).into_iter()).map(|edge| (edge, self.edges[edge as usize].weight))
    }

    fn play(&self, _: &u32, edge: u32) -> u32 {
        self.edges[edge as usize].next
    }

    fn reward(&self, _: &u32, edge: u32) -> i64 {
        self.edges[edge as usize].reward
    }

    fn endless(&self) -> i64 {
        self.endless
    }

    fn payoff(&self, &state: &u32, result: i64, _: usize) -> Payoff {
        match self.nodes[state as usize] {
            Node {
                turn: Turn::Over(_),
                payoff,
                ..
            } => payoff,
            _ => result.into(),
        }
    }
}

fn check(what: &'static str, count: usize, limit: usize) -> PyResult<()> {
    if count > limit {
        return Err(exception(Error::TooLarge {
            what,
            limit: limit as u64,
        }));
    }
    Ok(())
}

/// Lists all that follows `start`, and records the index of each state in `indices`.
fn tabulate<'py>(
    rules: &Rules<'py>,
    start: Bound<'py, PyAny>,
    indices: &Bound<'py, PyDict>,
    max_states: usize,
) -> PyResult<Table> {
    indices.set_item(&start, 0)?;
    let (mut states, mut nodes, mut edges) = (vec![start], Vec::new(), Vec::new());
    while let Some(state) = states.get(nodes.len()).cloned() {
        let phase = rules.phase(&state)?;
        let actions = rules.moves(&state, &phase)?;
        let (turn, payoff) = match phase {
            Phase::Over(payoffs) => (Turn::Over(0), payoffs[0]),
            Phase::Chance => (Turn::Chance, 0.into()),
            Phase::Seat(seat) => ([Turn::Max, Turn::Min][seat], 0.into()),
        };
        let first = edges.len() as u32;
        for (action, weight) in actions.into_iter().filter(|&(_, weight)| weight > 0) {
            let (after, reward) = (
                rules.play(&state, action)?.object,
                rules.reward(&state, action)?,
            );
            let next = match indices.get_item(&after)? {
                Some(known) => known.extract()?,
                None => {
                    indices.set_item(&after, states.len())?;
                    states.push(after);
                    states.len() as u32 - 1
                }
            };
            edges.push(Edge {
                action,
                weight,
                next,
                reward,
            });
        }
        check("states", states.len(), max_states.min(MAX_GAME_STATES))?;
        check("transitions", edges.len(), MAX_GAME_TRANSITIONS)?;
        nodes.push(Node {
            turn,
            payoff,
            edges: first..edges.len() as u32,
        });
    }
    Ok(Table {
        nodes,
        edges,
        endless: rules.endless,
    })
}

type Values = dyn for<'py> Fn(Python<'py>, u32) -> PyResult<Bound<'py, PyAny>> + Send + Sync;

/// The values and the best actions of a game, by the indices of its states.
#[pyclass(frozen, module = "oddsmith._native")]
pub(crate) struct Solved {
    values: Box<Values>,
    policy: Vec<Option<u32>>,
    actions: Vec<Py<PyAny>>,
}

#[pymethods]
impl Solved {
    fn value<'py>(&self, py: Python<'py>, state: u32) -> PyResult<Bound<'py, PyAny>> {
        (self.values)(py, state)
    }

    /// A list with the best action, which is empty if no player acts.
    fn action(&self, state: usize) -> Vec<&Py<PyAny>> {
        let best = self.policy.get(state).copied().flatten();
        Vec::from_iter(best.map(|action| &self.actions[action as usize]))
    }
}

/// The solution, and a dict from each state to its index.
#[pyfunction]
pub(crate) fn solve<'py>(
    game: &Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    request: Arguments<'py>,
) -> PyResult<(Solved, Bound<'py, PyDict>)> {
    let (py, rules) = (game.py(), Rules::new(game)?);
    if rules.seats > 2 {
        return Err(bad_value("only games for one or two players can be solved"));
    }
    let (digits, chance) = (request.get("digits")?, read_chance(&request)?);
    let (indices, max_states) = (
        PyDict::new(py),
        request.get("max_states")?.unwrap_or(usize::MAX),
    );
    let table = watched(|_| tabulate(&rules, start, &indices, max_states))?;
    let (values, policy) = detached(py, |context| {
        let actions = Vec::from_iter(table.edges.iter().map(|edge| edge.action));
        let states = 0..table.nodes.len() as u32;
        let solver = Solver::new(std::sync::Arc::new(table))
            .with_chance(chance)
            .with_control(context.control().clone());
        macro_rules! erased {
            ($solution:expr) => {{
                let solution = $solution;
                let best = |state| solution.action(&state).map(|&edge| actions[edge as usize]);
                let policy = states.map(best).collect();
                let values: Box<Values> =
                    Box::new(move |py, state| solution.value_of(&state).to_python(py));
                (values, policy)
            }};
        }
        Ok(match digits {
            None => erased!(solver.exact(&0)?),
            Some(digits) => erased!(solver.bounds(&0, digits)?),
        })
    })?;
    let actions = rules.into_actions();
    Ok((
        Solved {
            values,
            policy,
            actions,
        },
        indices,
    ))
}
