//! The tree of Monte Carlo tree search: its nodes, the choices among them, and their reuse.
//!
//! All nodes are in one list, with the root first and the children of a node side by side. A node
//! holds no state; a simulation plays the actions again on its way down.

use std::{
    cmp::{Ordering, Reverse},
    collections::VecDeque,
    ops::Range,
};

use crate::payoff::Totals;
use crate::rng::at_weight;
use crate::{Game, Rng};

/// In place of a position in [`Tree::proofs`].
const UNPROVED: u32 = u32::MAX;

/// A state, and the action or event that leads to it.
#[derive(Clone, Copy)]
pub(super) struct Node<A> {
    /// Only the root of a new tree has none.
    pub(super) action: Option<A>,
    /// The mean payoff of the seat that took the action, including its reward. It is exact once the node
    /// is proved.
    pub(super) mean: f64,
    /// One over the square root of the visits, or 0 once the node is proved.
    uncertainty: f32,
    pub(super) visits: u32,
    /// The weight of the event, or 0 for a player's action.
    pub(super) weight: u32,
    first_child: u32,
    child_count: u32,
    proof: u32,
}

impl<A> Node<A> {
    fn new(action: Option<A>, weight: u32) -> Self {
        Self {
            action,
            mean: 0.0,
            uncertainty: f32::INFINITY,
            visits: 0,
            weight,
            first_child: 0,
            child_count: 0,
            proof: UNPROVED,
        }
    }

    #[inline(always)]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    #[inline(always)]
    pub(super) fn is_proved(&self) -> bool {
        self.proof != UNPROVED
    }

    /// Counts a simulation that paid `payoff`.
    #[inline(always)]
    pub(super) fn record(&mut self, payoff: f64) {
        self.visits = self.visits.saturating_add(1);
        if !self.is_proved() {
            let share = 1.0 / f64::from(self.visits);
            self.mean += (payoff - self.mean) * share;
            self.uncertainty = (share as f32).sqrt();
        }
    }
}

pub(super) struct Tree<G: Game> {
    pub(super) nodes: Vec<Node<G::Action>>,
    /// For each proved node, its exact [`Totals`], including the reward of its action.
    proofs: Vec<f64>,
    /// The state of the root, if the tree may be reused.
    root: Option<G::State>,
}

impl<G: Game> Tree<G> {
    pub(super) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            proofs: Vec::new(),
            root: None,
        }
    }

    pub(super) fn forget(&mut self) {
        self.root = None;
    }

    /// Makes `state` the root, and keeps what the tree knows below it. Returns whether it knew anything.
    pub(super) fn move_root(&mut self, game: &G, state: &G::State) -> bool {
        let found = self.root.replace(state.clone());
        let found = found.and_then(|root| self.find(game, root, state));
        match found {
            Some(0) => {}
            Some(index) => self.keep_only(index),
            None => {
                self.nodes.clear();
                self.nodes.push(Node::new(None, 0));
                self.proofs.clear();
            }
        }
        found.is_some()
    }

    /// The shallowest node for `wanted` that has children.
    fn find(&self, game: &G, root: G::State, wanted: &G::State) -> Option<usize> {
        let mut queue = VecDeque::from([(0, root)]);
        while let Some((index, state)) = queue.pop_front() {
            if state == *wanted {
                return Some(index);
            }
            for child in self.nodes[index].children() {
                if let Node {
                    action: Some(action),
                    child_count: 1..,
                    ..
                } = self.nodes[child]
                {
                    queue.push_back((child, game.play(&state, action)));
                }
            }
        }
        None
    }

    /// Copies the subtree of `root` breadth first, and drops the rest.
    fn keep_only(&mut self, root: usize) {
        // The root's proof includes the reward of an action that is now past, so it is derived again.
        let proof = UNPROVED;
        let (mut nodes, mut proofs) = (
            vec![Node {
                proof,
                ..self.nodes[root]
            }],
            Vec::new(),
        );
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes[next].first_child = nodes.len() as u32;
            nodes.extend_from_slice(&self.nodes[node.children()]);
            if node.is_proved() {
                nodes[next].proof = (proofs.len() / Totals::<G>::LEN) as u32;
                proofs.extend_from_slice(self.proof(&node));
            }
            next += 1;
        }
        (self.nodes, self.proofs) = (nodes, proofs);
    }

    /// Gives a node its children, which are weighted events, or actions with the weight 0. They are
    /// shuffled, because those that have no visits yet are tried in order.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        index: usize,
        children: impl Iterator<Item = (G::Action, u32)>,
        rng: &mut Rng,
    ) {
        let first = self.nodes.len();
        for (count, (action, weight)) in (1..).zip(children) {
            self.nodes.push(Node::new(Some(action), weight));
            (self.nodes).swap(first + count - 1, first + rng.below(count as u64) as usize);
        }
        self.nodes[index].first_child = first as u32;
        self.nodes[index].child_count = (self.nodes.len() - first) as u32;
    }

    /// Moves the new child for which `payoff` is highest to the front, so that it is tried first.
    #[inline(always)]
    pub(super) fn prefer(&mut self, index: usize, payoff: impl Fn(G::Action) -> Option<f64>) {
        let children = self.nodes[index].children();
        let paying =
            (children.clone()).filter_map(|at| Some((at, payoff(self.nodes[at].action?)?)));
        if let Some((best, _)) = paying.max_by(|a, b| a.1.total_cmp(&b.1)) {
            self.nodes.swap(children.start, best);
        }
    }

    /// The exact totals of a player's best action so far, if that action is proved.
    #[inline(always)]
    pub(super) fn secured(&self, index: usize) -> Option<&[f64]> {
        let children = &self.nodes[self.nodes[index].children()];
        let proved = children
            .iter()
            .filter(|child| child.is_proved() && child.weight == 0);
        let best = proved.max_by(|a, b| by_value(a, b))?;
        let is_no_better = |child: &Node<_>| child.visits == 0 || child.mean <= best.mean;
        children.iter().all(is_no_better).then(|| self.proof(best))
    }

    /// The child with the highest upper confidence bound (UCB1).
    #[inline(always)]
    pub(super) fn select_action(&self, index: usize, exploration: f32) -> usize {
        let node = &self.nodes[index];
        let bonus = exploration * logarithm(node.visits as f32 + 2.0).sqrt();
        let mut best = (0, f64::NEG_INFINITY);
        for (place, child) in self.nodes[node.children()].iter().enumerate() {
            let bound = child.mean + f64::from(bonus * child.uncertainty);
            best = std::hint::select_unpredictable(bound > best.1, (place, bound), best);
        }
        node.first_child as usize + best.0
    }

    /// The child for the next event. Successive visits step around the circle of all weights by the
    /// golden ratio, from a random start. So each event has its right probability, but they come up
    /// more evenly than independent draws do.
    #[inline(always)]
    pub(super) fn select_event(&self, index: usize, salt: u32) -> usize {
        const GOLDEN_TURN: u32 = 0x9e37_79b9;
        let node = &self.nodes[index];
        let start = (node.first_child ^ salt).wrapping_mul(0x85eb_ca6b);
        let start = (start ^ start >> 15).wrapping_mul(0xc2b2_ae35);
        let angle = start.wrapping_add(node.visits.wrapping_mul(GOLDEN_TURN));
        let weighted = || {
            node.children()
                .map(|child| (child, self.nodes[child].weight))
        };
        let total: u64 = weighted().map(|(_, weight)| u64::from(weight)).sum();
        let point = (u128::from(angle) * u128::from(total)) >> 32;
        at_weight(weighted(), point as u64).unwrap_or(node.first_child as usize)
    }

    /// The exact totals of a proved node.
    pub(super) fn proof(&self, node: &Node<G::Action>) -> &[f64] {
        &self.proofs[node.proof as usize * Totals::<G>::LEN..][..Totals::<G>::LEN]
    }

    /// Records that a node, whose action `seat` took, is worth exactly `totals`.
    pub(super) fn prove(&mut self, index: usize, seat: usize, totals: &mut Totals<G>) {
        let node = &mut self.nodes[index];
        (node.mean, node.uncertainty) = (totals.of(seat), 0.0);
        node.proof = (self.proofs.len() / Totals::<G>::LEN) as u32;
        self.proofs.extend_from_slice(totals.stored());
    }

    /// If the proved children of a node settle its value, writes that to `totals` and returns true. They
    /// do if all are proved, or if a player has an action that is proved to pay it the `most` possible.
    pub(super) fn settle(&self, index: usize, most: f64, totals: &mut Totals<G>) -> bool {
        let children = &self.nodes[self.nodes[index].children()];
        let are_all_proved = children.iter().all(Node::is_proved);
        let total: f64 = children.iter().map(|child| f64::from(child.weight)).sum();
        if total > 0.0 {
            if are_all_proved {
                for (seat, exact) in totals.stored().iter_mut().enumerate() {
                    let part = |child: &Node<_>| f64::from(child.weight) * self.proof(child)[seat];
                    *exact = children.iter().map(part).sum::<f64>() / total;
                }
            }
            return are_all_proved;
        }
        let proved = children.iter().filter(|child| child.is_proved());
        let best = proved
            .max_by(|a, b| by_value(a, b))
            .filter(|best| are_all_proved || best.mean == most);
        if let Some(best) = best {
            totals.stored().copy_from_slice(self.proof(best));
        }
        best.is_some()
    }

    /// The children of a node that have been tried, best first. Proved actions are ranked by their exact
    /// values, and the others by their visits, which vary less than their means.
    pub(super) fn ranked(&self, node: &Node<G::Action>) -> Vec<&Node<G::Action>> {
        let mut tried = Vec::from_iter(&self.nodes[node.children()]);
        tried.retain(|child| child.visits > 0);
        if tried.first().is_some_and(|child| child.weight > 0) {
            tried.sort_by_key(|event| Reverse((event.weight, event.visits)));
            return tried;
        }
        let (mut proved, mut open): (Vec<&Node<_>>, Vec<&Node<_>>) =
            tried.iter().copied().partition(|child| child.is_proved());
        proved.sort_by(|a, b| by_value(a, b));
        open.sort_by(|a, b| a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean)));
        // A proved node owes its value to its best proved action, whatever the others seem to pay.
        let first = proved.pop_if(|_| node.is_proved());
        let rest = std::iter::from_fn(|| {
            let rival = open.last().map_or(f64::NEG_INFINITY, |open| open.mean);
            proved
                .pop_if(|proved| proved.mean > rival)
                .or_else(|| open.pop())
        });
        first.into_iter().chain(rest).collect()
    }
}

/// Of two proved losses, the one with more visits was the harder to prove, and so to punish.
fn by_value<A>(a: &Node<A>, b: &Node<A>) -> Ordering {
    a.mean.total_cmp(&b.mean).then(a.visits.cmp(&b.visits))
}

/// The natural logarithm to within 0.06, read off the bits of the float. Unlike `f32::ln`, it rounds
/// the same way on every platform.
#[inline(always)]
fn logarithm(number: f32) -> f32 {
    const PER_BIT: f32 = std::f32::consts::LN_2 / (1 << 23) as f32;
    (number.to_bits() - 1.0_f32.to_bits()) as f32 * PER_BIT
}
