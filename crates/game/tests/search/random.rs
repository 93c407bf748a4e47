//! Random small games with cycles, rewards, dead ends, and sides that act twice in a row.

use oddsmith_game::{AlphaBeta, Chance, Game, Limits, Minimax, Turn};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

#[derive(Clone, Debug)]
struct Edge {
    to: usize,
    weight: u32,
    reward: i64,
}

#[derive(Clone, Debug)]
struct Node {
    turn: Turn,
    edges: Vec<Edge>,
    estimate: f32,
}

/// A state is the index of a node, and an action that of one of its edges.
#[derive(Clone, Debug)]
struct Graph {
    nodes: Vec<Node>,
    endless: i64,
}

impl Game for Graph {
    type State = usize;
    type Action = usize;

    fn turn(&self, &state: &usize) -> Turn {
        self.nodes[state].turn
    }

    fn actions(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        assert!(matches!(self.turn(&state), Turn::Max | Turn::Min));
        0..self.nodes[state].edges.len()
    }

    fn events(&self, &state: &usize) -> impl IntoIterator<Item = (usize, u32)> {
        assert_eq!(self.turn(&state), Turn::Chance);
        let weights = self.nodes[state].edges.iter().map(|edge| edge.weight);
        weights.enumerate()
    }

    fn play(&self, &state: &usize, action: usize) -> usize {
        let edge = &self.nodes[state].edges[action];
        assert!(edge.weight > 0 || self.turn(&state) != Turn::Chance);
        edge.to
    }

    fn reward(&self, &state: &usize, action: usize) -> i64 {
        self.nodes[state].edges[action].reward
    }

    fn endless(&self) -> i64 {
        self.endless
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    (2..12usize, 0..2i64, select(vec![1, 7])).prop_flat_map(|(count, most_reward, fineness)| {
        let weight = prop_oneof![12 => 1..4u32, 2 => Just(0), 1 => Just(u32::MAX)];
        let edge = (0..count, weight, -most_reward..=most_reward)
            .prop_map(|(to, weight, reward)| Edge { to, weight, reward });
        let turn = prop_oneof![
            9 => select(vec![Turn::Max, Turn::Min, Turn::Chance]),
            1 => (-4..=4i64).prop_map(Turn::Over),
        ];
        let edges = prop_oneof![19 => vec(edge, 1..5), 1 => Just(vec![])];
        let node =
            (turn, edges, -3 * fineness..=3 * fineness).prop_map(move |(turn, edges, level)| {
                let estimate = level as f32 / fineness as f32;
                Node {
                    turn,
                    edges,
                    estimate,
                }
            });
        (vec(node, count), -2..=2i64).prop_map(|(nodes, endless)| Graph { nodes, endless })
    })
}

/// A game, and all that decides the value of its state 0.
#[derive(Clone, Debug)]
struct Problem {
    graph: Graph,
    chance: Chance,
    range: (f32, f32),
    cutoff: f64,
    depth: u8,
}

fn problems() -> impl Strategy<Value = Problem> {
    let chance = select(vec![
        Chance::Random,
        Chance::Random,
        Chance::Min,
        Chance::Max,
    ]);
    let (tight, unbounded) = ((-3.0, 3.0), (f32::NEG_INFINITY, f32::INFINITY));
    let range = select(vec![
        tight,
        tight,
        (-1.0, 2.0),
        (-1e30, 9.0),
        (1.0, 1.0),
        unbounded,
    ]);
    // No product of these weights is near the cutoff, so rounding cannot matter.
    let cutoff = select(vec![0.0, 0.0, 0.13579]);
    (graphs(), chance, range, cutoff, 1..=5u8).prop_map(|(graph, chance, range, cutoff, depth)| {
        Problem {
            graph,
            chance,
            range,
            cutoff,
            depth,
        }
    })
}

/// Where a line has got to.
#[derive(Clone, Copy)]
struct Place {
    state: usize,
    depth: u8,
    rewards: i64,
    likelihood: f64,
}

impl Problem {
    fn start(&self) -> Place {
        Place {
            state: 0,
            depth: self.depth,
            rewards: 0,
            likelihood: 1.0,
        }
    }

    /// The edges that can be taken, with their chances where those matter.
    fn options(&self, place: Place) -> Vec<(usize, f64)> {
        let Node { turn, edges, .. } = &self.graph.nodes[place.state];
        let total: f64 = edges.iter().map(|edge| f64::from(edge.weight)).sum();
        let chance = |edge: &Edge| match (turn, self.chance) {
            (Turn::Chance, _) if edge.weight == 0 => None,
            (Turn::Chance, Chance::Random) => Some(f64::from(edge.weight) / total),
            _ => Some(1.0),
        };
        let options = edges.iter().enumerate();
        options
            .filter_map(|(index, edge)| Some((index, chance(edge)?)))
            .collect()
    }

    fn after(&self, place: Place, (action, chance): (usize, f64)) -> Place {
        let edge = &self.graph.nodes[place.state].edges[action];
        let is_free = self.graph.turn(&place.state) == Turn::Chance
            && self.graph.turn(&edge.to) != Turn::Chance;
        Place {
            state: edge.to,
            depth: place.depth - u8::from(!is_free),
            rewards: place.rewards + edge.reward,
            likelihood: place.likelihood * chance,
        }
    }

    /// The value of a line that ends at `place`; `None` if it goes on.
    fn leaf(&self, place: Place) -> Option<f64> {
        let node = &self.graph.nodes[place.state];
        let is_unlikely = node.turn == Turn::Chance && place.likelihood < self.cutoff;
        let to_come = match node.turn {
            Turn::Over(result) => result as f64,
            _ if place.depth == 0 || is_unlikely => node.estimate.into(),
            _ if self.options(place).is_empty() => self.graph.endless as f64,
            _ => return None,
        };
        Some((place.rewards as f64 + to_come).clamp(self.range.0.into(), self.range.1.into()))
    }

    /// The definition, which shares no code with the crate.
    fn value(&self, place: Place) -> f64 {
        self.leaf(place).unwrap_or_else(|| {
            let options = self.options(place).into_iter();
            let values = options.map(|option| option.1 * self.value(self.after(place, option)));
            match (self.graph.turn(&place.state), self.chance) {
                (Turn::Chance, Chance::Random) => values.sum(),
                (Turn::Max, _) | (Turn::Chance, Chance::Max) => values.fold(f64::MIN, f64::max),
                _ => values.fold(f64::MAX, f64::min),
            }
        })
    }

    /// Checks that from `place` no choice in `line` gives anything away, and that it ends at a leaf.
    fn check_line(&self, mut place: Place, line: &[usize]) {
        for &action in line {
            let options = self.options(place);
            let option = *options.iter().find(|option| option.0 == action).unwrap();
            let next = self.after(place, option);
            if (self.graph.turn(&place.state), self.chance) == (Turn::Chance, Chance::Random) {
                assert!(options.iter().all(|other| other.1 <= option.1));
            } else {
                assert_close(self.value(next) as f32, self.value(place));
            }
            place = next;
        }
        // Where all values are equal, there is nothing to choose.
        assert!(self.leaf(place).is_some() || self.range.0 == self.range.1);
    }
}

fn assert_close(found: f32, expected: f64) {
    assert!(
        (f64::from(found) - expected).abs() < 1e-5,
        "{found} for {expected}"
    );
}

macro_rules! set_up {
    ($search:ident, $problem:expr) => {
        $search::new(&$problem.graph, |&state: &usize| {
            $problem.graph.nodes[state].estimate
        })
        .with_chance($problem.chance)
        .with_range($problem.range.0..=$problem.range.1)
        .with_cutoff($problem.cutoff)
    };
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn minimax_equals_the_definition(problem in problems()) {
        let found = set_up!(Minimax, problem).search(&0, &Limits::depth(problem.depth));
        assert_close(found.value(), problem.value(problem.start()));
        problem.check_line(problem.start(), found.line());
    }

    #[test]
    fn pruned_search_equals_unpruned(problem in problems(), table_bytes in select(vec![0, 200, 1 << 20])) {
        let limits = Limits::depth(problem.depth);
        let (mut plain, mut pruned) = (set_up!(Minimax, problem), set_up!(AlphaBeta, problem).with_table_size(table_bytes));
        let (expected, found) = (plain.search(&0, &limits), pruned.search(&0, &limits));
        prop_assert_eq!(found.value(), expected.value());
        let start = Place { depth: found.depth(), ..problem.start() };
        problem.check_line(start, found.line());
        if matches!(problem.graph.turn(&0), Turn::Max | Turn::Min) {
            prop_assert_eq!(found.best(), expected.best());
        }

        let each = pruned.search_each(&0, &limits);
        let rated = |analysis: &oddsmith_game::Analysis<usize>| (analysis.best(), analysis.value());
        prop_assert!(each.iter().map(rated).eq(plain.search_each(&0, &limits).iter().map(rated)));
        for analysis in &each {
            let start = Place { depth: analysis.depth(), ..problem.start() };
            let next = problem.after(start, (analysis.line()[0], 1.0));
            assert_close(analysis.value(), problem.value(next));
            problem.check_line(next, &analysis.line()[1..]);
        }
        prop_assert!(each.first().is_none_or(|best| rated(best) == rated(&found)));
        prop_assert_eq!(pruned.search(&0, &limits), found, "an earlier search left a trace");
    }

    #[test]
    fn an_exact_value_holds_at_any_depth_and_under_any_evaluator(mut problem in problems()) {
        let found = set_up!(AlphaBeta, problem).search(&0, &Limits::depth(problem.depth));
        if found.is_exact() {
            problem.depth += 1;
            problem.graph.nodes.iter_mut().for_each(|node| node.estimate *= -1.0);
            assert_close(found.value(), problem.value(problem.start()));
        }
    }
}
