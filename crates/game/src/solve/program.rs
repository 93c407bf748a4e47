//! The transitions of one stage, recorded so that iteration needs neither the rules nor a hash table.
//!
//! Each stored state becomes a list of nodes, one for each state of its walk, with the state itself
//! last. An edge of a node reads the value of a stored state, an earlier node or a constant.

use rustc_hash::FxHashMap;

use super::interval::{Interval, Tally, larger, smaller};
use super::rules::{Role, Step};
use super::workers::CHUNK;

/// Sources and nodes keep a tag in their two highest bits, and a number in the others.
const TAG: u32 = 30;
const NUMBER: u32 = (1 << TAG) - 1;
pub(super) const STATE: u32 = 0;
pub(super) const NODE: u32 = 1 << TAG;
pub(super) const CONSTANT: u32 = 2 << TAG;

pub(super) const MAX_STATES: usize = NUMBER as usize;

/// Edges are counted in 32 bits when a stage is split into components.
pub(super) const MAX_MOVES: u64 = u32::MAX as u64;

/// How much a stage would take as a program.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) states: u64,
    pub(super) nodes: u64,
    pub(super) constants: u64,
    pub(super) moves: u64,
}

impl Size {
    pub(super) fn add(&mut self, other: Self) {
        self.states += other.states;
        self.nodes += other.nodes;
        self.constants += other.constants;
        self.moves += other.moves;
    }

    /// Includes the graph and the stack with which the stage is split into components.
    pub(super) fn bytes(self) -> u64 {
        64 * self.states + 4 * self.nodes + 28 * self.constants + 12 * self.moves
    }
}

/// A role, and the number of edges that it combines.
#[derive(Clone, Copy)]
pub(super) struct Node(u32);

impl Node {
    pub(super) fn new(role: Role, edges: usize) -> Self {
        Self((role as u32) << TAG | edges as u32)
    }

    #[inline]
    fn role(self) -> Role {
        match self.0 >> TAG {
            tag if tag == Role::Max as u32 => Role::Max,
            tag if tag == Role::Min as u32 => Role::Min,
            _ => Role::Mean,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) source: u32,
    /// The index of its step.
    pub(super) step: u32,
}

impl Edge {
    /// The number of the stored state that it reads, if it reads one.
    pub(super) fn state(self) -> Option<usize> {
        (self.source & !NUMBER == STATE).then_some(self.source as usize)
    }
}

/// A step as a linear map: an end of the interval becomes `same` times itself, plus `crossed` times
/// the other end, plus `offset`.
#[derive(Clone, Copy)]
struct Map {
    same: f64,
    crossed: f64,
    offset: f64,
    weight: f64,
}

impl Map {
    fn new(step: &Step) -> Self {
        let weight = f64::from(step.weight);
        let (same, crossed) = step.swap.map_or((weight, 0.0), |_| (0.0, -weight));
        let offset = weight * (step.reward as f64 + step.swap.unwrap_or(0) as f64);
        Self {
            same,
            crossed,
            offset,
            weight,
        }
    }
}

/// The program of one chunk of states.
#[derive(Default)]
pub(super) struct Block {
    /// The first node and the first edge of each state, and then the ends of both lists.
    starts: Vec<[u32; 2]>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    constants: Vec<Interval>,
    /// The steps of its edges, until a program numbers those of all its blocks.
    pub(super) steps: Vec<Step>,
}

impl Block {
    pub(super) fn begin_state(&mut self) {
        self.starts
            .push([self.nodes.len() as u32, self.edges.len() as u32]);
    }

    /// The source of a new constant.
    pub(super) fn constant(&mut self, value: Interval) -> u32 {
        self.constants.push(value);
        CONSTANT | (self.constants.len() - 1) as u32
    }

    pub(super) fn finish(mut self) -> Self {
        self.begin_state();
        self.starts.shrink_to_fit();
        self.nodes.shrink_to_fit();
        self.edges.shrink_to_fit();
        self.constants.shrink_to_fit();
        self
    }
}

pub(super) struct Program {
    blocks: Vec<Block>,
    steps: Vec<Step>,
    maps: Vec<Map>,
    /// Where the value of its first state is. Methods count states from there.
    pub(super) first: usize,
    pub(super) len: usize,
}

impl Program {
    pub(super) fn new(mut blocks: Vec<Block>, first: usize) -> Self {
        let (mut steps, mut numbers) = (Vec::new(), FxHashMap::default());
        for block in &mut blocks {
            let number = |step| {
                *numbers.entry(step).or_insert_with(|| {
                    steps.push(step);
                    steps.len() as u32 - 1
                })
            };
            let numbers: Vec<u32> = std::mem::take(&mut block.steps)
                .into_iter()
                .map(number)
                .collect();
            block
                .edges
                .iter_mut()
                .for_each(|edge| edge.step = numbers[edge.step as usize]);
        }
        Self {
            len: blocks.iter().map(|block| block.starts.len() - 1).sum(),
            maps: steps.iter().map(Map::new).collect(),
            blocks,
            steps,
            first,
        }
    }

    /// The memory that it takes, and the most that a copy of all of it could take.
    pub(super) fn bytes(&self) -> [u64; 2] {
        let sum = |size: fn(&Block) -> usize| {
            self.blocks
                .iter()
                .map(|block| size(block) as u64)
                .sum::<u64>()
        };
        let own =
            sum(|b| size_of_val(&*b.nodes) + size_of_val(&*b.edges) + size_of_val(&*b.constants));
        let own = own + 32 * self.len as u64;
        [
            own,
            own + sum(|block| block.edges.len() * size_of::<Interval>()),
        ]
    }

    /// Copies the code of some `states` into a block of a smaller program. That program has the
    /// states with a `place`, and treats the `values` of all others as constants.
    pub(super) fn copy(
        &self,
        states: &[u32],
        place: impl Fn(usize) -> Option<u32>,
        values: &[Interval],
    ) -> Block {
        let mut copy = Block::default();
        for &state in states {
            let (block, nodes, edges) = self.code(state as usize);
            copy.begin_state();
            copy.nodes.extend(nodes);
            for &edge in edges {
                let source = match edge.state() {
                    Some(next) => place(next.wrapping_sub(self.first))
                        .unwrap_or_else(|| copy.constant(values[next])),
                    None if edge.source & !NUMBER == NODE => edge.source,
                    None => copy.constant(block.constants[(edge.source & NUMBER) as usize]),
                };
                copy.edges.push(Edge { source, ..edge });
            }
        }
        copy.finish()
    }

    /// The program that consists of [copied](Self::copy) blocks.
    pub(super) fn part(&self, blocks: Vec<Block>) -> Self {
        Self {
            len: blocks.iter().map(|block| block.starts.len() - 1).sum(),
            blocks,
            steps: self.steps.clone(),
            maps: self.maps.clone(),
            first: 0,
        }
    }

    #[inline]
    fn code(&self, state: usize) -> (&Block, &[Node], &[Edge]) {
        let block = &self.blocks[state / CHUNK];
        let (from, to) = (block.starts[state % CHUNK], block.starts[state % CHUNK + 1]);
        let nodes = &block.nodes[from[0] as usize..to[0] as usize];
        (block, nodes, &block.edges[from[1] as usize..to[1] as usize])
    }

    /// The states of this program that `state` leads to.
    pub(super) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        let states = self.code(state).2.iter().filter_map(|edge| edge.state());
        states
            .map(|next| next.wrapping_sub(self.first))
            .filter(|&next| next < self.len)
    }

    /// Proved bounds on one step of play from `state`, if `values` are those of the next states.
    pub(super) fn enclose(
        &self,
        state: usize,
        values: &[Interval],
        scratch: &mut Vec<Interval>,
    ) -> Interval {
        self.run(state, values, scratch, |role, edges, sources| {
            let mut tally = Tally::new(role);
            for &edge in edges {
                tally.add(sources.read(edge), self.steps[edge.step as usize]);
            }
            tally.finish()
        })
    }

    /// The same step with no care for rounding, which is faster.
    pub(super) fn estimate(
        &self,
        state: usize,
        values: &[Interval],
        scratch: &mut Vec<Interval>,
    ) -> Interval {
        let maps = &self.maps[..];
        self.run(
            state,
            values,
            scratch,
            #[inline(always)]
            |role, edges, sources| match role {
                Role::Max => sources.combine(edges, maps, f64::NEG_INFINITY, larger).0,
                Role::Min => sources.combine(edges, maps, f64::INFINITY, smaller).0,
                Role::Mean => {
                    let (sum, weight) = sources.combine(edges, maps, 0.0, |a, b| a + b);
                    Interval::new(sum.lower / weight, sum.upper / weight)
                }
            },
        )
    }

    #[inline(always)]
    fn run(
        &self,
        state: usize,
        values: &[Interval],
        scratch: &mut Vec<Interval>,
        combine: impl Fn(Role, &[Edge], &Sources<'_>) -> Interval,
    ) -> Interval {
        let (block, nodes, mut edges) = self.code(state);
        if scratch.len() < nodes.len() {
            scratch.resize(nodes.len(), Interval::default());
        }
        let (scratch, mut value) = (&mut scratch[..nodes.len()], Interval::default());
        for (index, &node) in nodes.iter().enumerate() {
            let own;
            (own, edges) = edges.split_at((node.0 & NUMBER) as usize);
            value = combine(
                node.role(),
                own,
                &Sources([values, scratch, &block.constants, &[]]),
            );
            scratch[index] = value;
        }
        value
    }
}

/// The list for each tag, so that reading an edge takes no branch.
struct Sources<'a>([&'a [Interval]; 4]);

impl Sources<'_> {
    #[inline(always)]
    fn read(&self, edge: Edge) -> Interval {
        self.0[(edge.source >> TAG) as usize][(edge.source & NUMBER) as usize]
    }

    /// Folds the weighted values of the edges, and sums their weights.
    #[inline(always)]
    fn combine(
        &self,
        edges: &[Edge],
        maps: &[Map],
        empty: f64,
        both: impl Fn(f64, f64) -> f64,
    ) -> (Interval, f64) {
        let (mut value, mut weight) = (Interval::new(empty, empty), 0.0);
        for &edge in edges {
            let (next, map) = (self.read(edge), &maps[edge.step as usize]);
            let lower = map.same * next.lower + map.crossed * next.upper + map.offset;
            let upper = map.same * next.upper + map.crossed * next.lower + map.offset;
            value = Interval::new(both(value.lower, lower), both(value.upper, upper));
            weight += map.weight;
        }
        (value, weight)
    }
}
