//! What a solved game tells: the value of each state and action, and the action to take.

use std::fmt;

use elsa::sync::FrozenMap;

use super::fault::Fault;
use super::interval::Interval;
use super::long::{Ends, Long};
use super::lookahead::Lookahead;
use super::rules::Rules;
use super::table::Table;
use super::walk::Walk;
use super::{BigRational, Error};
use crate::Game;

pub(super) enum Values<G: Game> {
    Floats(Table<G::State>),
    Long(Box<Long<G::State, G::Action>>),
}

/// The expected payoff still to come from each state under best play, and both players' policies.
///
/// `V` is an exact fraction, or [`Bounds`](super::Bounds) on it. Whatever the opponent does, the
/// actions of Max achieve at least the value, or its lower bound. Those of Min hold it to at most
/// the value, or its upper bound.
///
/// A solution answers for every state that can follow the start, whether or not it is stored.
#[doc(alias = "Strategy", alias = "Equilibrium")]
pub struct Solution<G: Game, V = BigRational> {
    pub(super) rules: Rules<G>,
    pub(super) values: Values<G>,
    pub(super) start: (G::State, Ends),
    /// The digits that were asked for, unless the values are exact.
    pub(super) digits: Option<usize>,
    finish: fn(Ends, usize) -> V,
    /// Gives the actions that were found by looking ahead a place from which to be borrowed.
    lent: FrozenMap<G::State, Box<G::Action>>,
}

impl<G: Game> Values<G> {
    fn ends(&self, rules: &Rules<G>, state: &G::State) -> Option<Ends> {
        match self {
            Self::Floats(table) => lookahead(rules, table).value(state)?.ends(),
            Self::Long(long) => long
                .ends(state)
                .or_else(|| Walk::new(rules, &**long).value(state).ok()),
        }
    }
}

fn lookahead<'a, G: Game>(
    rules: &'a Rules<G>,
    table: &'a Table<G::State>,
) -> Lookahead<'a, G, impl Fn(&G::State) -> Option<Interval>> {
    let stored = |form: &G::State| table.value(rules.game.stage(form), form);
    Lookahead { rules, stored }
}

impl<G: Game, V> Solution<G, V> {
    pub(super) fn new(
        rules: &Rules<G>,
        values: Values<G>,
        start: &G::State,
        digits: Option<usize>,
        finish: fn(Ends, usize) -> V,
    ) -> Result<Self, Error> {
        let rules = rules.with_hints(matches!(values, Values::Floats(_)));
        let ends = values.ends(&rules, start).ok_or(Fault::UnknownState)?;
        Ok(Self {
            rules,
            values,
            start: (start.clone(), ends),
            digits,
            finish,
            lent: FrozenMap::new(),
        })
    }

    /// The value of the start.
    pub fn value(&self) -> V {
        self.finish(self.start.1.clone())
    }

    /// The value of `state`. It is `None` if the state leads to one that was not solved, or if
    /// endless rewards make its payoff infinite.
    pub fn value_of(&self, state: &G::State) -> Option<V> {
        Some(self.finish(self.values.ends(&self.rules, state)?))
    }

    /// The best action in `state`. It is `None` if no player acts there, or the state was not solved.
    ///
    /// The solution keeps each action that it lends. As a [`Player`](crate::Player) it keeps none.
    pub fn action(&self, state: &G::State) -> Option<&G::Action> {
        if let Values::Long(long) = &self.values {
            return long.action(state);
        }
        let lend = || Some(self.lent.insert(state.clone(), Box::new(self.best(state)?)));
        self.lent.get(state).or_else(lend)
    }

    /// The value of each action in `state`, its reward included, if best play follows it.
    ///
    /// The actions are in the order of the rules. Those that would have no
    /// [value](Self::value_of) are left out. Take the best one from [`action`](Self::action): in a
    /// game with cycles, an action can keep the value and yet make no progress.
    #[doc(alias = "q_values", alias = "equity")]
    pub fn action_values(&self, state: &G::State) -> Vec<(G::Action, V)> {
        let finish = |(action, ends)| (action, self.finish(ends));
        match &self.values {
            Values::Floats(table) => {
                let values = lookahead(&self.rules, table)
                    .action_values(state)
                    .into_iter();
                let ends = values.filter_map(|(action, value)| Some((action, value.ends()?)));
                ends.map(finish).collect()
            }
            Values::Long(long) => {
                let values = Walk::new(&self.rules, &**long).action_values(state);
                values.into_iter().map(finish).collect()
            }
        }
    }

    /// The states that are stored, with the start or its canonical form first.
    ///
    /// A random event right after an action in a stored state counts as part of that action, so the
    /// state between the two is not stored.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &G::State> + Clone {
        let len = match &self.values {
            Values::Floats(table) => table.len(),
            Values::Long(long) => long.len(),
        };
        (0..len).map(|number| match &self.values {
            Values::Floats(table) => table.state(number),
            Values::Long(long) => long.state(number),
        })
    }

    pub(super) fn best(&self, state: &G::State) -> Option<G::Action> {
        match &self.values {
            Values::Floats(table) => lookahead(&self.rules, table).action(state),
            Values::Long(long) => long.action(state).copied(),
        }
    }

    fn finish(&self, ends: Ends) -> V {
        (self.finish)(ends, self.digits.unwrap_or_default())
    }
}

impl<G: Game, V> Clone for Solution<G, V> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            values: match &self.values {
                Values::Floats(table) => Values::Floats(table.clone()),
                Values::Long(long) => Values::Long(long.clone()),
            },
            start: self.start.clone(),
            lent: FrozenMap::new(),
            ..*self
        }
    }
}

impl<G: Game, V: fmt::Debug> fmt::Debug for Solution<G, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("value", &self.value())
            .field("states", &self.states().len())
            .finish_non_exhaustive()
    }
}
