//! Random games with cycles, endless play and rewards.

use oddsmith_game::solve::{BigRational, Error, Solution, Solver, ratio};
use oddsmith_game::{Game, Turn};
use oddsmith_markov::{Chain, Distribution, Goal};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) weight: u32,
    pub(crate) reward: i64,
}

/// Play starts in state 0. An action or event is the index of an edge.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) states: Vec<(Turn, Vec<Edge>)>,
    pub(crate) endless: i64,
}

impl Game for Graph {
    type State = usize;
    type Action = usize;

    fn turn(&self, &state: &usize) -> Turn {
        self.states[state].0
    }

    fn actions(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        0..self.states[state].1.len()
    }

    fn events(&self, &state: &usize) -> impl IntoIterator<Item = (usize, u32)> {
        self.states[state]
            .1
            .iter()
            .map(|edge| edge.weight)
            .enumerate()
    }

    fn play(&self, &state: &usize, edge: usize) -> usize {
        self.states[state].1[edge].to
    }

    fn reward(&self, &state: &usize, edge: usize) -> i64 {
        self.states[state].1[edge].reward
    }

    fn endless(&self) -> i64 {
        self.endless
    }
}

/// Stands for infinity, and is far beyond any finite payoff of these games.
const HUGE: i64 = i64::MAX;

impl Graph {
    /// The game in which `player` must follow the policy of a solution.
    fn following<V>(&self, player: Turn, solution: &Solution<&Self, V>) -> Self {
        let mut game = self.clone();
        for (state, (turn, edges)) in game.states.iter_mut().enumerate() {
            if let Some(&edge) = solution.action(&state).filter(|_| *turn == player) {
                *edges = vec![edges[edge]];
            }
        }
        game
    }

    /// The value by the solver.
    fn solved(&self, start: usize) -> BigRational {
        match Solver::new(self).exact(&start) {
            Ok(solution) => solution.value(),
            Err(Error::InfinitePayoff { loser: Goal::Min }) => ratio(HUGE, 1),
            Err(Error::InfinitePayoff { loser: Goal::Max }) => ratio(-HUGE, 1),
            Err(error) => panic!("{error}"),
        }
    }

    /// The value by trying every policy of Max against every policy of Min.
    fn tried(&self, start: usize) -> BigRational {
        let choice = |player| {
            self.states
                .iter()
                .position(|(turn, edges)| *turn == player && edges.len() > 1)
        };
        let Some(state) = choice(Turn::Max).or(choice(Turn::Min)) else {
            return self.payoff(start);
        };
        let values = self.states[state].1.iter().map(|&edge| {
            let mut game = self.clone();
            game.states[state].1 = vec![edge];
            game.tried(start)
        });
        if self.turn(&state) == Turn::Max {
            values.max()
        } else {
            values.min()
        }
        .unwrap()
    }

    /// The mean payoff of a game without choices. One that is over stays where it is.
    fn payoff(&self, start: usize) -> BigRational {
        let edges = |&state: &usize| match &self.states[state] {
            (Turn::Over(_), _) => &[][..],
            (_, edges) => edges,
        };
        let draw = |state: &usize, part: &dyn Fn(&Edge) -> i64| {
            Distribution::weighted(edges(state).iter().map(|edge| (part(edge), edge.weight))).ok()
        };
        let step = |state: &usize| match draw(state, &|edge| edge.to as i64) {
            Some(next) => next.map(|&to| to as usize),
            None => Distribution::certain(*state),
        };
        let reward = |state: &usize| {
            draw(state, &|edge| edge.reward).map_or(ratio(0, 1), |r| r.mean(|&r| r))
        };
        let chain = Chain::explore([start], 100, step).unwrap();
        let closed = chain.classes().into_iter().filter(|class| class.closed);
        let closed: Vec<&usize> = closed.flat_map(|class| class.states).collect();
        if let Some(endless) = closed
            .iter()
            .map(|state| reward(state))
            .find(|r| *r != ratio(0, 1))
        {
            return ratio(if endless > ratio(0, 1) { HUGE } else { -HUGE }, 1);
        }
        let ended = |state: &usize| closed.contains(&state);
        let result = |(state, chance): (&usize, BigRational)| match self.turn(state) {
            Turn::Over(result) => chance * ratio(result, 1),
            _ => chance * ratio(self.endless, 1),
        };
        let results: BigRational = chain
            .first_hit(&start, ended)
            .unwrap()
            .into_iter()
            .map(result)
            .sum();
        results
            + chain
                .reward(ended, reward)
                .unwrap()
                .start()
                .finite()
                .unwrap()
    }
}

/// Rewards are rare, and all have one sign. About one state in `rarity` ends the game.
pub(crate) fn games(size: usize, rarity: u32) -> impl Strategy<Value = Graph> {
    let turn = prop_oneof![
        3 => (-3..=3i64).prop_map(Turn::Over),
        rarity => Just(Turn::Max),
        rarity => Just(Turn::Min),
        rarity => Just(Turn::Chance),
    ];
    let edge = (0..size, 1..4u32, prop_oneof![6 => Just(0), 1 => 1..3i64]);
    let edges =
        prop_oneof![1 => vec(edge.clone(), 0..2), 12 => vec(edge.clone(), 2), 2 => vec(edge, 3)];
    (vec((turn, edges), size), -1..=1i64, -2..=2i64).prop_map(|(states, sign, endless)| {
        let edge = |(to, weight, reward): (usize, u32, i64)| Edge {
            to,
            weight,
            reward: sign * reward,
        };
        let states = states
            .into_iter()
            .map(|(turn, edges)| (turn, edges.into_iter().map(edge).collect()));
        Graph {
            states: states.collect(),
            endless,
        }
    })
}

/// Checks the exact values, the bounds, and both policies of each, against `value`.
fn check(
    game: &Graph,
    digits: usize,
    value: fn(&Graph, usize) -> BigRational,
) -> Result<(), TestCaseError> {
    let (Ok(exact), Ok(bounded)) = (
        Solver::new(game).exact(&0),
        Solver::new(game).bounds(&0, digits),
    ) else {
        prop_assert_eq!(
            game.solved(0).numer().magnitude().to_string(),
            HUGE.to_string()
        );
        prop_assert_eq!(game.solved(0), value(game, 0));
        return Ok(());
    };
    for state in exact.states() {
        let (exact, bounds) = (exact.value_of(state), bounded.value_of(state));
        prop_assert_eq!(exact.is_some(), bounds.is_some());
        if let Some((exact, bounds)) = exact.zip(bounds) {
            prop_assert!(bounds.contains(&exact), "{exact} is outside {bounds}");
            prop_assert!(bounds.upper() - bounds.lower() <= ratio(1, 10).pow(digits as i32));
        }
    }
    for &state in exact.states().take(2) {
        let expected = value(game, state);
        if let Some(found) = exact.value_of(&state) {
            prop_assert_eq!(&found, &expected);
        }
        for player in [Turn::Max, Turn::Min] {
            prop_assert_eq!(&value(&game.following(player, &exact), state), &expected);
            let achieved = value(&game.following(player, &bounded), state);
            match bounded.value_of(&state) {
                Some(bounds) => {
                    prop_assert!(bounds.contains(&achieved), "{achieved} is outside {bounds}")
                }
                None => prop_assert_eq!(&achieved, &expected),
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn small_games_agree_with_trying_every_policy(game in games(7, 4), digits in 0..30usize) {
        check(&game, digits, Graph::tried)?;
    }

    /// These are large enough for floats to guess the exact solver's policy.
    #[test]
    fn each_policy_holds_against_the_best_reply(game in games(90, 12), digits in 0..30usize) {
        check(&game, digits, Graph::solved)?;
    }
}
