//! One simulation: down the tree, on through a rollout, and back up with the payoffs.

use super::{Mcts, tree::Node};
use crate::payoff::{Totals, seat_of, sign};
use crate::{Evaluator, Game, Player, Turn};

/// A node on the path of a simulation.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    node: usize,
    /// The seat that took the node's action.
    seat: usize,
    reward: i64,
}

/// What the simulations of one search share.
pub(super) struct Run<'a, G: Game> {
    root: &'a G::State,
    max_depth: u8,
    /// Makes the order of the events depend on the seed.
    salt: u32,
    path: Vec<Step>,
    totals: Totals<G>,
}

impl<'a, G: Game> Run<'a, G> {
    pub(super) fn new(root: &'a G::State, max_depth: u8, salt: u32) -> Self {
        Self {
            root,
            max_depth,
            salt,
            path: Vec::new(),
            totals: Totals::new(),
        }
    }
}

impl<G: Game, P: Player<G>, E: Evaluator<G>> Mcts<G, P, E> {
    pub(super) fn simulate(&mut self, run: &mut Run<'_, G>) {
        let is_exact = self.descend(run);
        for (seat, total) in run.totals.stored().iter().enumerate() {
            let payoff = total + rewards::<G>(&run.path, seat);
            self.seen = (self.seen.0.min(payoff), self.seen.1.max(payoff));
        }
        self.back_up(run, is_exact);
    }

    /// Fills the path, and sets the totals to what is paid after it. Returns whether they are exact.
    #[inline(always)]
    fn descend(&mut self, run: &mut Run<'_, G>) -> bool {
        let (game, tree, settings) = (&self.game, &mut self.tree, &self.settings);
        let (lowest, highest) = settings.range.unwrap_or(self.seen);
        let width = if highest > lowest {
            highest - lowest
        } else {
            1.0
        };
        // A bonus of 0 or infinity would make the bound of some node NaN.
        let exploration = ((settings.exploration * width) as f32).clamp(f32::MIN_POSITIVE, 1e30);
        let most_nodes = (settings.tree_bytes / size_of::<Node<G::Action>>()).min(1 << 31);

        let (mut state, mut step) = (run.root.clone(), Step::default());
        let (mut depth, mut follows_event) = (0, false);
        run.path.clear();
        run.totals.stored().fill(0.0);
        loop {
            let node = &tree.nodes[step.node];
            if node.is_proved() {
                // The proof includes the reward already.
                run.path.push(Step { reward: 0, ..step });
                run.totals.stored().copy_from_slice(tree.proof(node));
                return true;
            }
            run.path.push(step);
            let turn = game.turn(&state);
            let is_chance = turn == Turn::Chance;
            // As in the other searches, an event uses up no depth unless another follows it.
            depth += u16::from(is_chance && follows_event);
            if !matches!(turn, Turn::Over(_)) {
                let is_leaf = node.children().is_empty();
                let must_stay_leaf = node.visits == 0 || tree.nodes.len() >= most_nodes;
                if depth >= run.max_depth.into() || is_leaf && must_stay_leaf && step.node != 0 {
                    self.roll_out(state, turn, &mut run.totals);
                    return false;
                } else if is_leaf && is_chance {
                    let events = game.events(&state).into_iter().filter(|event| event.1 > 0);
                    tree.expand(step.node, events, &mut self.rng);
                } else if is_leaf {
                    let actions = game.actions(&state).into_iter().map(|action| (action, 0));
                    tree.expand(step.node, actions, &mut self.rng);
                    let seat = seat_of(game, &state, turn);
                    tree.prefer(step.node, |action| final_payoff(game, &state, action, seat));
                }
            }
            let child = match tree.nodes[step.node].children().is_empty() {
                true => None,
                false if is_chance => Some(tree.select_event(step.node, run.salt)),
                false => Some(tree.select_action(step.node, exploration)),
            };
            let Some((node, action)) = child.and_then(|at| Some((at, tree.nodes[at].action?)))
            else {
                run.totals.add_ending(game, &state, turn);
                return true;
            };
            let (seat, reward) = (seat_of(game, &state, turn), game.reward(&state, action));
            (state, step) = (game.play(&state, action), Step { node, seat, reward });
            (depth, follows_event) = (depth + u16::from(!is_chance), is_chance);
        }
    }

    /// Plays on from `state` with the rollout policy, and adds what that pays to `totals`.
    fn roll_out(&mut self, mut state: G::State, mut turn: Turn, totals: &mut Totals<G>) {
        let (game, rng) = (&self.game, &mut self.rng);
        for _ in 0..self.settings.rollout_length(self.evaluator.is_some()) {
            let action = match turn {
                Turn::Over(_) => None,
                Turn::Chance => rng.event(game, &state),
                _ => (self.policy.choose(game, &state, rng))
                    .or_else(|| rng.pick(game.actions(&state))),
            };
            let Some(action) = action else {
                return totals.add_ending(game, &state, turn);
            };
            totals.add_reward(seat_of(game, &state, turn), game.reward(&state, action));
            state = game.play(&state, action);
            turn = game.turn(&state);
        }
        match self
            .evaluator
            .as_ref()
            .filter(|_| !matches!(turn, Turn::Over(_)))
        {
            Some(evaluator) => {
                // One value that is not finite would spoil every mean above it for good.
                let finite = (f32::MIN.into(), f32::MAX.into());
                let (lowest, highest) = self.settings.range.unwrap_or(finite);
                totals.add(
                    |seat| match f64::from(evaluator.evaluate_seat(&state, seat)) {
                        value if value.is_finite() => value,
                        value => value.max(lowest).min(highest),
                    },
                );
            }
            None => totals.add_ending(game, &state, turn),
        }
    }

    /// Records the totals in each node of the path, from the last to the root. While they are exact, it
    /// also proves the nodes.
    #[inline(always)]
    fn back_up(&mut self, run: &mut Run<'_, G>, mut is_exact: bool) {
        let Run { path, totals, .. } = run;
        for (place, step) in path.iter().enumerate().rev() {
            if is_exact && let Some(child) = path.get(place + 1) {
                let most = self.most_to_come(&path[..=place], child.seat);
                is_exact = self.tree.settle(step.node, most, totals);
            }
            // A player who is sure of a value would not really take an action that seems worse.
            if !is_exact
                && place + 1 < path.len()
                && let Some(secured) = self.tree.secured(step.node)
            {
                totals.stored().copy_from_slice(secured);
            }
            totals.add_reward(step.seat, step.reward);
            if is_exact && !self.tree.nodes[step.node].is_proved() {
                self.tree.prove(step.node, step.seat, totals);
            }
            self.tree.nodes[step.node].record(totals.of(step.seat));
        }
    }

    /// The most that `seat` can still be paid after `path`, which is infinite without a range.
    fn most_to_come(&self, path: &[Step], seat: usize) -> f64 {
        let Some((lowest, highest)) = self.settings.range else {
            return f64::INFINITY;
        };
        let paid = rewards::<G>(path, seat);
        let [low, high] = [lowest, highest].map(|end| (end - paid) * sign::<G>(seat));
        low.max(high)
    }
}

/// The rewards on `path` for `seat`, or with two seats for Max.
#[inline(always)]
fn rewards<G: Game>(path: &[Step], seat: usize) -> f64 {
    let own = path
        .iter()
        .filter(|step| G::SEATS == 2 || step.seat == seat);
    own.map(|step| step.reward as f64).sum()
}

/// What `action` pays `seat`, if it ends the game.
#[inline(always)]
fn final_payoff<G: Game>(
    game: &G,
    state: &G::State,
    action: G::Action,
    seat: usize,
) -> Option<f64> {
    let next = game.play(state, action);
    let Turn::Over(result) = game.turn(&next) else {
        return None;
    };
    let payoff = game.payoff(&next, result, if G::SEATS == 2 { 0 } else { seat });
    Some((game.reward(state, action) as f64 + payoff.to_f64()) * sign::<G>(seat))
}
