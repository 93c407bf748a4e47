//! Records the walks from a chunk of states as a block of a program.

use rustc_hash::FxHashMap;

use super::Error;
use super::fault::Fault;
use super::interval::Interval;
use super::program::{Block, CONSTANT, Edge, NODE, Node, STATE};
use super::rules::{Role, Step};
use super::walk::{Fold, Walk};
use super::workers::Shared;
use crate::{Game, Payoff};

const PLAIN: Step = Step {
    weight: 1,
    reward: 0,
    swap: None,
};

pub(super) fn compile<G: Game>(
    shared: &Shared<'_, G>,
    states: &[G::State],
) -> Result<Block, Error> {
    shared.control.check()?;
    let recorder = Recorder {
        game: &*shared.rules.game,
        block: Block::default(),
        steps: FxHashMap::default(),
        open_edges: Vec::new(),
        first_node: 0,
        wanted: Vec::new(),
    };
    let mut walk = Walk::new(shared.rules, recorder);
    for state in states {
        walk.fold.first_node = walk.fold.block.nodes.len();
        walk.fold.block.begin_state();
        let source = walk.value(state)?;
        // Even a state in which the game has ended needs a node.
        if source >= CONSTANT {
            let mut node = walk.fold.open(Role::Max);
            walk.fold.add(&mut node, source, PLAIN);
            walk.fold.close(node);
        }
    }
    let Recorder {
        mut block, wanted, ..
    } = walk.fold;
    let numbers = shared.table.find_all(&wanted);
    for edge in &mut block.edges {
        if let Some(index) = edge.state() {
            edge.source = STATE | numbers[index].ok_or(Fault::UnknownState)?;
        }
    }
    Ok(block.finish())
}

struct Recorder<'a, G: Game> {
    game: &'a G,
    block: Block,
    steps: FxHashMap<Step, u32>,
    /// The edges of the nodes that are not closed yet, innermost last.
    open_edges: Vec<Edge>,
    first_node: usize,
    /// The stored states to look up, with their stages. Until then, edges hold an index into this.
    wanted: Vec<(u64, G::State)>,
}

impl<G: Game> Fold<G::State> for Recorder<'_, G> {
    /// The source of an edge.
    type Value = u32;
    /// The role, and where its edges start among the open ones.
    type Node = (Role, usize);

    #[inline]
    fn stored(&mut self, form: G::State) -> Result<u32, Fault> {
        self.wanted.push((self.game.stage(&form), form));
        Ok(STATE | (self.wanted.len() - 1) as u32)
    }

    fn payoff(&mut self, payoff: Payoff) -> u32 {
        self.block.constant(Interval::of_payoff(payoff))
    }

    fn open(&mut self, role: Role) -> Self::Node {
        (role, self.open_edges.len())
    }

    #[inline]
    fn add(&mut self, &mut (role, _): &mut Self::Node, source: u32, mut step: Step) {
        if role != Role::Mean {
            step.weight = 1;
        }
        let step = self.steps.get(&step).copied().unwrap_or_else(|| {
            self.steps.insert(step, self.block.steps.len() as u32);
            self.block.steps.push(step);
            self.block.steps.len() as u32 - 1
        });
        self.open_edges.push(Edge { source, step });
    }

    fn close(&mut self, (role, first): Self::Node) -> u32 {
        self.block
            .nodes
            .push(Node::new(role, self.open_edges.len() - first));
        self.block.edges.extend(self.open_edges.drain(first..));
        NODE | (self.block.nodes.len() - 1 - self.first_node) as u32
    }
}
