//! Follows the rules from one state, through the states that are not stored, to those that are.

use rustc_hash::FxHashMap;

use super::fault::Fault;
use super::rules::{Role, Rules, Step};
use crate::{Canonical, Game, Payoff, Turn};

/// The most unstored states that one walk may meet.
const MAX_STATES: usize = 1 << 22;

/// The most unstored states in a row. The walk recurses, and this is also how it notices a cycle.
const MAX_DEPTH: usize = 512;

/// The most bytes in the states of one such row, so that large states leave room on the stack.
const MAX_PATH_BYTES: usize = 1 << 16;

/// What a walk computes, from the leaves up.
pub(super) trait Fold<S> {
    type Value: Clone;
    /// A state whose moves are being combined.
    type Node;

    fn stored(&mut self, form: S) -> Result<Self::Value, Fault>;
    /// Sees each state for which a canonical form stands in.
    fn merged(&mut self, _state: S) {}
    fn payoff(&mut self, payoff: Payoff) -> Self::Value;
    fn open(&mut self, role: Role) -> Self::Node;
    fn add(&mut self, node: &mut Self::Node, next: Self::Value, step: Step);
    /// Is called only after at least one [`add`](Self::add).
    fn close(&mut self, node: Self::Node) -> Self::Value;
}

pub(super) struct Walk<'a, G: Game, F: Fold<G::State>> {
    rules: &'a Rules<G>,
    pub(super) fold: F,
    unstored: FxHashMap<G::State, F::Value>,
}

impl<'a, G: Game, F: Fold<G::State>> Walk<'a, G, F> {
    pub(super) fn new(rules: &'a Rules<G>, fold: F) -> Self {
        Self {
            rules,
            fold,
            unstored: FxHashMap::default(),
        }
    }

    /// The value of `state` from its moves, even if it is stored itself.
    pub(super) fn value(&mut self, state: &G::State) -> Result<F::Value, Fault> {
        self.unstored.clear();
        self.expand(state, 0)
    }

    /// The value of each move that a player can choose in `state`, where it has one.
    pub(super) fn action_values(&mut self, state: &G::State) -> Vec<(G::Action, F::Value)> {
        self.unstored.clear();
        let turn = self.rules.game.turn(state);
        let (role, mut values) = (self.rules.role(turn), Vec::new());
        if role == Role::Mean {
            return values;
        }
        let absorbs = self.rules.absorbs_events(state, role);
        let listed = self.rules.moves::<Fault>(state, turn, |action, _| {
            let mut node = self.fold.open(role);
            if let Ok((next, step)) = self.step(state, (action, 1), absorbs, 0) {
                self.fold.add(&mut node, next, step);
                values.push((action, self.fold.close(node)));
            }
            Ok(())
        });
        listed.map_or_else(|_| Vec::new(), |()| values)
    }

    #[inline(never)]
    fn expand(&mut self, state: &G::State, depth: usize) -> Result<F::Value, Fault> {
        let rules = self.rules;
        let turn = rules.game.turn(state);
        if let Turn::Over(result) = turn {
            return Ok(self.fold.payoff(rules.payoff(state, result)));
        }
        let role = rules.role(turn);
        let absorbs = depth == 0 && rules.absorbs_events(state, role);
        let (mut node, mut is_stuck) = (self.fold.open(role), true);
        rules.moves(
            state,
            turn,
            #[inline(always)]
            |action, weight| {
                let (next, step) = self.step(state, (action, weight), absorbs, depth)?;
                self.fold.add(&mut node, next, step);
                is_stuck = false;
                Ok::<_, Fault>(())
            },
        )?;
        Ok(match is_stuck {
            true => self.fold.payoff(rules.endless()),
            false => self.fold.close(node),
        })
    }

    #[inline(always)]
    fn step(
        &mut self,
        state: &G::State,
        (action, weight): (G::Action, u32),
        absorbs_events: bool,
        depth: usize,
    ) -> Result<(F::Value, Step), Fault> {
        let rules = self.rules;
        let (next, mut swap) = (rules.game.play(state, action), None);
        let value = if rules.is_stored(&next) && !(absorbs_events && rules.is_random(&next)) {
            let form = match rules.canonical(&next) {
                Canonical::Itself => next,
                Canonical::Same(form) => {
                    self.fold.merged(next);
                    form
                }
                Canonical::Swapped { state, total } => {
                    self.fold.merged(next);
                    swap = Some(total);
                    state
                }
            };
            self.fold.stored(form)?
        } else if depth == 0 {
            // Most turns are shallow, and the first moves of a turn seldom meet again.
            self.expand(&next, 1)?
        } else if let Some(known) = self.unstored.get(&next) {
            known.clone()
        } else {
            self.remember(next, depth + 1)?
        };
        let reward = rules.game.reward(state, action);
        Ok((
            value,
            Step {
                weight,
                reward,
                swap,
            },
        ))
    }

    #[inline]
    fn remember(&mut self, state: G::State, depth: usize) -> Result<F::Value, Fault> {
        let deepest = (MAX_PATH_BYTES / size_of::<G::State>().max(1)).clamp(8, MAX_DEPTH);
        if depth > deepest || self.unstored.len() >= MAX_STATES {
            return Err(Fault::LongTurn);
        }
        let value = self.expand(&state, depth)?;
        self.unstored.insert(state, value.clone());
        Ok(value)
    }
}
