//! Hints, threads and saving change no value.

use oddsmith_game::solve::{Bounds, Error, Solver, ratio};
use oddsmith_game::{Canonical, Chance, Game, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random_games::{Edge, Graph, games};

/// A random graph in four copies. The twins are alike, and a mirror image has the players swapped.
#[derive(Clone, Debug)]
struct Copies {
    graph: Graph,
    stored: Vec<bool>,
    stages: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Place {
    node: usize,
    twin: bool,
    mirrored: bool,
}

impl Copies {
    /// Stores the `wanted` nodes and one on every cycle. A stage counts the nodes that are out of
    /// reach, in steps of `coarseness`.
    fn new(graph: Graph, wanted: &[bool], coarseness: usize) -> Self {
        let nodes = graph.states.len();
        let mut stored = wanted[..nodes].to_vec();
        for (node, (_, edges)) in graph.states.iter().enumerate() {
            edges
                .iter()
                .for_each(|edge| stored[edge.to] |= edge.to <= node);
        }
        let stage = |node: usize| {
            let (mut reached, mut pending) = (vec![false; nodes], vec![node]);
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut reached[node], true) {
                    pending.extend(graph.states[node].1.iter().map(|edge| edge.to));
                }
            }
            (reached.iter().filter(|&&reached| !reached).count() / coarseness) as u64
        };
        let stages = (0..nodes).map(stage).collect();
        Self {
            graph,
            stored,
            stages,
        }
    }

    fn total(&self) -> i64 {
        2 * self.graph.endless
    }
}

impl Game for Copies {
    type State = Place;
    type Action = usize;

    fn turn(&self, place: &Place) -> Turn {
        match (self.graph.turn(&place.node), place.mirrored) {
            (Turn::Max, true) => Turn::Min,
            (Turn::Min, true) => Turn::Max,
            (Turn::Over(result), true) => Turn::Over(self.total() - result),
            (turn, _) => turn,
        }
    }

    fn actions(&self, place: &Place) -> impl IntoIterator<Item = usize> {
        self.graph.actions(&place.node)
    }

    fn events(&self, place: &Place) -> impl IntoIterator<Item = (usize, u32)> {
        self.graph.events(&place.node)
    }

    fn play(&self, place: &Place, edge: usize) -> Place {
        let node = self.graph.play(&place.node, edge);
        Place {
            node,
            twin: place.twin ^ (edge == 1),
            mirrored: place.mirrored ^ (place.node + node + edge).is_multiple_of(3),
        }
    }

    fn reward(&self, place: &Place, edge: usize) -> i64 {
        self.graph.reward(&place.node, edge) * if place.mirrored { -1 } else { 1 }
    }

    fn endless(&self) -> i64 {
        self.graph.endless
    }

    fn is_stored(&self, place: &Place) -> bool {
        self.stored[place.node]
    }

    fn canonical(&self, place: &Place) -> Canonical<Place> {
        let state = Place {
            node: place.node,
            ..Place::default()
        };
        match (place.mirrored, place.twin) {
            (true, _) => Canonical::Swapped {
                state,
                total: self.total(),
            },
            (false, true) => Canonical::Same(state),
            (false, false) => Canonical::Itself,
        }
    }

    fn stage(&self, place: &Place) -> u64 {
        self.stages[place.node]
    }
}

/// Makes play end for certain: only chance goes back, and it may go to the end instead.
fn ending(mut graph: Graph) -> Graph {
    let end = graph.states.len();
    for (node, (turn, edges)) in graph.states.iter_mut().enumerate() {
        if *turn == Turn::Chance {
            edges.push(Edge {
                to: end,
                weight: 1,
                reward: 0,
            });
        } else {
            edges
                .iter_mut()
                .filter(|edge| edge.to <= node)
                .for_each(|edge| edge.to = node + 1);
        }
    }
    graph.states.push((Turn::Over(1), Vec::new()));
    graph
}

/// A game with true hints, and whether it ends for certain.
fn hinted_games() -> impl Strategy<Value = (Copies, bool)> {
    let parts = (
        games(14, 12),
        any::<bool>(),
        vec(any::<bool>(), 15),
        1..9usize,
    );
    parts.prop_map(|(graph, ends, wanted, coarseness)| {
        let graph = if ends { ending(graph) } else { graph };
        (Copies::new(graph, &wanted, coarseness), ends)
    })
}

fn check(game: &Copies, ends: bool, digits: usize, chance: Chance) -> Result<(), TestCaseError> {
    let (solver, start) = (Solver::new(game).with_chance(chance), Place::default());
    let Ok(exact) = solver.exact(&start) else {
        prop_assert!(!ends || chance != Chance::Random);
        return Ok(());
    };
    let bounded = solver.bounds(&start, digits)?;
    let policy = solver.load_bytes(&start, bounded.to_bytes()?)?;
    let exact_policy = solver.load_bytes(&start, exact.to_bytes()?)?;
    prop_assert!(policy.value().contains(&exact.value()));
    if ends && chance == Chance::Random {
        let is_kept = |place| game.is_stored(place) && game.canonical(place) == Canonical::Itself;
        prop_assert!(
            bounded.states().skip(1).all(is_kept),
            "the hints were not used"
        );
        prop_assert_eq!(policy.value(), bounded.value());
    }
    for place in exact.states() {
        prop_assert_eq!(policy.action(place), bounded.action(place).copied());
        prop_assert_eq!(exact_policy.action(place), exact.action(place).copied());
        let Some(value) = exact.value_of(place) else {
            prop_assert_eq!(exact_policy.value_of(place), None);
            continue;
        };
        let encloses = |bounds: &Bounds, value| {
            bounds.contains(value)
                && bounds.upper() - bounds.lower() <= ratio(1, 10).pow(digits as i32)
        };
        for bounds in [
            bounded.value_of(place),
            policy.value_of(place),
            exact_policy.value_of(place),
        ] {
            prop_assert!(
                bounds.as_ref().is_some_and(|b| encloses(b, &value)),
                "{value} {bounds:?}"
            );
        }
        let values = exact.action_values(place);
        let best = values
            .iter()
            .find(|(action, _)| Some(action) == exact.action(place));
        prop_assert_eq!(
            best.map(|(_, value)| value),
            exact.action(place).and(Some(&value))
        );
        for found in [bounded.action_values(place), policy.action_values(place)] {
            prop_assert_eq!(found.len(), values.len());
            for ((action, bounds), (expected, value)) in found.iter().zip(&values) {
                prop_assert!(action == expected && encloses(bounds, value));
            }
        }
    }
    for side in [Turn::Max, Turn::Min]
        .into_iter()
        .filter(|_| chance == Chance::Random)
    {
        let actions = Vec::from_iter(
            exact
                .states()
                .map(|place| (*place, bounded.action(place).copied())),
        );
        let strategy = move |place: &Place| {
            actions
                .iter()
                .find(|(at, _)| at == place)
                .unwrap()
                .1
                .unwrap()
        };
        let fixed = solver.clone().with_strategy(side, strategy);
        let achieved = fixed.exact(&start)?.value();
        prop_assert!(
            bounded.value().contains(&achieved),
            "{side:?} achieves {achieved}"
        );
        prop_assert!(fixed.bounds(&start, digits)?.value().contains(&achieved));
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn hints_and_saving_change_no_value(
        (game, ends) in hinted_games(),
        digits in 0..10usize,
        chance in prop_oneof![6 => Just(Chance::Random), 1 => Just(Chance::Min)],
    ) {
        check(&game, ends, digits, chance)?;
    }

    /// Here each hint may be wrong in any way.
    #[test]
    fn wrong_hints_give_an_error_or_the_right_value(
        graph in games(9, 12),
        stored in vec(prop::bool::weighted(0.9), 10),
        stages in vec(prop_oneof![12 => Just(1), 1 => 0..3u64], 10),
        merged in (0..10usize, 0..10usize),
    ) {
        let game = Merging(Copies { graph: ending(graph), stored, stages }, merged);
        let exact = Solver::new(&game).exact(&Place::default())?.value();
        match Solver::new(&game).bounds(&Place::default(), 8) {
            Ok(solution) => prop_assert!(solution.value().contains(&exact)),
            Err(error) => prop_assert!(matches!(error, Error::BadRules(_)), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// These are large enough to be shared out.
    #[test]
    fn threads_change_no_bit(graph in games(1500, 60), wanted in vec(any::<bool>(), 1501), threads in 2..5usize) {
        let (game, start) = (Copies::new(ending(graph), &wanted, 700), Place::default());
        let bytes = |solver: Solver<&Copies>| solver.bounds(&start, 6).unwrap().to_bytes().unwrap();
        prop_assert!(bytes(Solver::new(&game)) == bytes(Solver::new(&game).with_threads(threads)));
    }
}

/// Claims that the first node of the pair is the same as the second.
struct Merging(Copies, (usize, usize));

impl Game for Merging {
    type State = Place;
    type Action = usize;

    fn turn(&self, place: &Place) -> Turn {
        self.0.turn(place)
    }
    fn actions(&self, place: &Place) -> impl IntoIterator<Item = usize> {
        self.0.actions(place)
    }
    fn events(&self, place: &Place) -> impl IntoIterator<Item = (usize, u32)> {
        self.0.events(place)
    }
    fn play(&self, place: &Place, edge: usize) -> Place {
        self.0.play(place, edge)
    }
    fn is_stored(&self, place: &Place) -> bool {
        self.0.is_stored(place)
    }
    fn canonical(&self, place: &Place) -> Canonical<Place> {
        match place.node == self.1.0 {
            true => Canonical::Same(Place {
                node: self.1.1,
                ..*place
            }),
            false => Canonical::Itself,
        }
    }
    fn stage(&self, place: &Place) -> u64 {
        self.0.stage(place)
    }
}
