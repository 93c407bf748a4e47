//! A game as the solver sees it: who decides each state, and among which moves.

use std::sync::Arc;

use super::fault::Fault;
use crate::{Canonical, Chance, Game, Payoff, Turn};

pub(super) type Strategy<G> = Arc<dyn Fn(&<G as Game>::State) -> <G as Game>::Action + Send + Sync>;

/// How the values of a state's moves combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Max,
    Min,
    Mean,
}

/// What a move does to the value of the state that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) weight: u32,
    pub(super) reward: i64,
    /// If the players are swapped in the stored state, the total from which its value is taken.
    pub(super) swap: Option<i64>,
}

pub(super) struct Rules<G: Game> {
    pub(super) game: Arc<G>,
    pub(super) chance: Chance,
    /// The fixed strategies of Max and Min.
    pub(super) strategies: [Option<Strategy<G>>; 2],
    pub(super) uses_hints: bool,
    /// The user's name for this version of the rules.
    pub(super) label: Arc<str>,
}

impl<G: Game> Rules<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game: Arc::new(game),
            chance: Chance::Random,
            strategies: [None, None],
            uses_hints: true,
            label: "".into(),
        }
    }

    pub(super) fn with_hints(&self, uses_hints: bool) -> Self {
        Self {
            uses_hints,
            ..self.clone()
        }
    }

    /// The role of a state in which the game is not over.
    #[inline]
    pub(super) fn role(&self, turn: Turn) -> Role {
        match (turn, self.chance) {
            (Turn::Max, _) | (Turn::Chance, Chance::Max) => Role::Max,
            (Turn::Min, _) | (Turn::Chance, Chance::Min) => Role::Min,
            _ => Role::Mean,
        }
    }

    #[inline]
    pub(super) fn is_random(&self, state: &G::State) -> bool {
        self.chance == Chance::Random && self.game.turn(state) == Turn::Chance
    }

    #[inline]
    pub(super) fn payoff(&self, state: &G::State, result: i64) -> Payoff {
        self.game.payoff(state, result, 0)
    }

    pub(super) fn endless(&self) -> Payoff {
        self.game.endless().into()
    }

    /// Calls `visit` with each move that can be made in `state`, and its weight.
    #[inline(always)]
    pub(super) fn moves<E: From<Fault>>(
        &self,
        state: &G::State,
        turn: Turn,
        mut visit: impl FnMut(G::Action, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        match turn {
            Turn::Over(_) => {}
            Turn::Chance => {
                for (event, weight) in self.game.events(state) {
                    if weight > 0 {
                        visit(event, weight)?;
                    }
                }
            }
            Turn::Max | Turn::Min => {
                let fixed = match &self.strategies[usize::from(turn == Turn::Min)] {
                    Some(strategy) => self.follow(strategy, state)?,
                    None => None,
                };
                for action in self.game.actions(state) {
                    if fixed.is_none_or(|fixed| fixed == action) {
                        visit(action, 1)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The action of a fixed strategy, which is asked only where there is a choice.
    #[inline(never)]
    fn follow(&self, strategy: &Strategy<G>, state: &G::State) -> Result<Option<G::Action>, Fault> {
        if self.game.actions(state).into_iter().nth(1).is_none() {
            return Ok(None);
        }
        let chosen = strategy(state);
        let mut legal = self.game.actions(state).into_iter();
        match legal.any(|action| action == chosen) {
            true => Ok(Some(chosen)),
            false => Err(Fault::IllegalAction),
        }
    }

    #[inline]
    pub(super) fn is_stored(&self, state: &G::State) -> bool {
        !self.uses_hints || self.game.is_stored(state)
    }

    /// Whether a random event after an action in `state` counts as part of that action, so that the
    /// state between the two is not stored whatever the hint says.
    #[inline]
    pub(super) fn absorbs_events(&self, state: &G::State, role: Role) -> bool {
        role != Role::Mean && self.is_stored(state)
    }

    /// A fixed strategy, or a player who controls chance, may break the symmetries of the game.
    #[inline]
    pub(super) fn canonical(&self, state: &G::State) -> Canonical<G::State> {
        match (self.uses_hints, self.chance, &self.strategies) {
            (true, Chance::Random, [None, None]) => self.game.canonical(state),
            _ => Canonical::Itself,
        }
    }

    /// The state under which `state` is stored, and the total if that swaps the players.
    pub(super) fn form(&self, state: &G::State) -> (G::State, Option<i64>) {
        match self.is_stored(state).then(|| self.canonical(state)) {
            None | Some(Canonical::Itself) => (state.clone(), None),
            Some(Canonical::Same(form)) => (form, None),
            Some(Canonical::Swapped { state, total }) => (state, Some(total)),
        }
    }

    /// A start that would not be stored has no stage of its own, and comes before all others.
    pub(super) fn first_stage(&self, start: &G::State) -> u64 {
        match self.is_stored(start) {
            true => self.game.stage(start),
            false => 0,
        }
    }
}

impl<G: Game> Clone for Rules<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            strategies: self.strategies.clone(),
            label: self.label.clone(),
            ..*self
        }
    }
}
