//! Does the work of one case of `peers.py` in Rust. It reads the case as JSON, and prints the seconds.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use oddsmith::dice::{Evaluator, Pool, PoolFunction, Set};
use oddsmith::engine::{self, Board, Direction, GameBatch, GameId};
use oddsmith::game::solve::Solver;
use oddsmith::game::{AlphaBeta, Game, Limits, Match, Mcts, Random, Turn, Win};
use oddsmith::markov::format::{ListedRow, Listing};
use oddsmith::markov::{Control, Goal, Numbers, ratio};
use oddsmith_ask::arena::ArenaRequest;
use oddsmith_ask::chain::{Absorption, Reach, Rewards, Source, Stationary, Steps, Target};
use oddsmith_ask::coach::Advise;
use oddsmith_ask::dice::{Column, Rolls};
use oddsmith_ask::{Context, Question, ring};
use serde::Deserialize;
use serde_json::{from_value, json};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_millis(20);

#[derive(Deserialize)]
enum Case {
    Roll(String),
    Fold(String),
    /// The cells of a ring, and a limit on turns.
    Walk(usize, Option<usize>),
    Model {
        states: usize,
        rows: Vec<Row>,
        question: ModelQuestion,
    },
    Solve(i32),
    AlphaBeta(u8),
    Mcts(u64),
    Match(u64),
    Advise(Vec<Vec<u64>>, u8),
    /// The games, and the depth of the search unless the first legal move is played.
    Arena(u64, Option<u8>),
    /// The games, and the steps of each.
    Steps(usize, usize),
}

/// The state, targets, weights and rewards.
type Row = (usize, Vec<u32>, Vec<f64>, Option<Vec<f64>>);

#[derive(Clone, Copy, Deserialize, PartialEq)]
enum ModelQuestion {
    ExactSteps,
    /// With a limit on turns.
    ExactReach(usize),
    ExactAbsorption,
    Steps,
    Stationary,
    ExactReward,
    Reward,
}

struct Pairs;

impl PoolFunction for Pairs {
    type State = u64;
    type Output = u64;

    fn start(&self) -> u64 {
        0
    }

    fn step(&self, pairs: &mut u64, set: Set) -> i64 {
        *pairs += set.count as u64 / 2;
        0
    }

    fn finish(&self, &pairs: &u64, _: i64) -> u64 {
        pairs
    }
}

/// The game of `race.py`, with its goal.
struct Race(i32);

type State = ([i32; 2], usize, bool);

const START: State = ([0, 0], 0, false);
const TOSS: i32 = -1;

impl Game for Race {
    type State = State;
    type Action = i32;

    fn turn(&self, &(places, mover, is_tossing): &State) -> Turn {
        match places.map(|place| place >= self.0) {
            [false, false] if is_tossing => Turn::Chance,
            [false, false] => [Turn::Max, Turn::Min][mover],
            [has_won, _] => Turn::Over(has_won.into()),
        }
    }

    fn actions(&self, _: &State) -> impl IntoIterator<Item = i32> {
        [1, TOSS]
    }

    fn events(&self, _: &State) -> impl IntoIterator<Item = (i32, u32)> {
        [(3, 1), (0, 1)]
    }

    fn play(&self, &(mut places, mover, _): &State, action: i32) -> State {
        if action == TOSS {
            return (places, mover, true);
        }
        places[mover] += action;
        (places, 1 - mover, false)
    }
}

struct FirstLegal;

impl engine::Player for FirstLegal {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        board.legal_moves().next()
    }
}

fn keep<T>(answer: T) {
    black_box(answer);
}

fn ask_model(states: usize, rows: &[Row], question: ModelQuestion, context: &Context) -> Result {
    let (mut listing, control) = (Listing::new(states, true)?, &Control::new());
    for (state, targets, weights, rewards) in rows {
        let (probabilities, rewards) = (
            Numbers::Doubles(weights),
            rewards.as_deref().map(Numbers::Doubles),
        );
        listing.push(ListedRow {
            state: *state,
            name: None,
            targets,
            probabilities,
            rewards,
        })?;
    }
    let source = |model| Source {
        model: Some(Arc::new(model)),
        ..Source::default()
    };
    let chain = || listing.to_chain(Vec::new(), control).map(source);
    let digits = (question != ModelQuestion::ExactSteps).then_some(9);
    match question {
        ModelQuestion::ExactSteps | ModelQuestion::Steps => {
            let target = Some(Target::States(vec![0]));
            keep(
                Steps {
                    source: chain()?,
                    target,
                    digits,
                    ..Steps::default()
                }
                .answer(context)?,
            );
        }
        ModelQuestion::ExactReach(turns) => {
            let question = Reach {
                source: chain()?,
                target: Target::States(vec![0]),
                turns: Some(turns),
                ..Reach::default()
            };
            keep(question.answer(context)?);
        }
        ModelQuestion::ExactAbsorption => {
            let (source, digits) = (chain()?, None);
            keep(Absorption { source, digits }.answer(context)?);
        }
        ModelQuestion::Stationary => keep(
            Stationary {
                source: chain()?,
                digits,
            }
            .answer(context)?,
        ),
        ModelQuestion::ExactReward => {
            let amounts = Arc::new(listing.rewards(control)?);
            let question = Steps {
                source: source(listing.to_process(Vec::new(), control)?),
                reward: Some(Rewards::Listed {
                    amounts,
                    is_averaged: true,
                }),
                goal: Some(Goal::Max),
                discount: Some(ratio(9, 10)),
                ..Steps::default()
            };
            keep(question.answer(context)?);
        }
        ModelQuestion::Reward => {
            let bounds =
                listing.discounted_bounds(Goal::Max, |_| false, &ratio(9, 10), 9, control)?;
            keep(bounds.ok_or("floats proved no bounds")?);
        }
    }
    Ok(())
}

fn run(case: &Case, context: &Context) -> Result {
    let lead = |&([first, second], ..): &State| 0.5 + (first - second) as f32 / 100.0;
    match *case {
        Case::Roll(ref text) => {
            let rolls: Rolls = from_value(json!({ "dice": [text] }))?;
            keep(rolls.answer(context)?.rolls[0].column(Column::Exactly));
        }
        Case::Fold(ref pool) => {
            let pairs = Evaluator::new().apply(&Pairs, &[pool.parse::<Pool>()?])?;
            pairs.iter().for_each(keep);
        }
        Case::Walk(cells, turns) => {
            let rules = ring::Rules {
                board: ring::Source::Size(cells),
                ..from_value(json!({ "dice": "2d6", "policy": "forward", "from": 1, "to": 0 }))?
            };
            let walk = rules.walk(None, context)?;
            match turns {
                Some(turns) => keep(walk.within(rules.start(&walk)?, turns)?),
                None => keep(walk.expected_turns(rules.start(&walk)?)?),
            }
        }
        Case::Model {
            states,
            ref rows,
            question,
        } => ask_model(states, rows, question, context)?,
        Case::Solve(goal) => keep(Solver::new(Race(goal)).bounds(&START, 9)?.value()),
        Case::AlphaBeta(depth) => {
            keep(AlphaBeta::new(Race(30), lead).search(&START, &Limits::depth(depth)))
        }
        Case::Mcts(count) => keep(Mcts::new(Race(30)).search(&START, &Limits::nodes(count))),
        Case::Match(count) => {
            keep(Match::new(Race(30), START, Win::Above(0.5)).play(count, [&mut Random])?)
        }
        Case::Advise(ref rows, depth) => {
            let question: Advise =
                from_value(json!({ "board": rows, "player": { "depth": depth } }))?;
            keep(question.answer(context)?);
        }
        Case::Arena(games, depth) => {
            let player = json!({ "eval": "score", "depth": depth });
            let question: ArenaRequest = from_value(json!({ "games": games, "player": player }))?;
            keep(match depth {
                Some(_) => question.answer(context)?,
                None => question.answer_with("first", || FirstLegal, context)?,
            });
        }
        Case::Steps(games, steps) => {
            let mut batch = GameBatch::new(engine::Rules::STANDARD, GameId::new(1, 0), games);
            (0..steps).for_each(|step| batch.step(&vec![Direction::ALL[step % 4]; games]));
            keep(batch);
        }
    }
    Ok(())
}

fn main() -> Result {
    let case = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let context = Context::new().with_threads(NonZeroUsize::MIN);
    run(&case, &context)?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (started, mut calls) = (Instant::now(), 0);
        while calls == 0 || started.elapsed() < ROUND {
            run(&case, &context)?;
            calls += 1;
        }
        rounds.push(started.elapsed() / calls);
    }
    rounds.sort();
    println!("{}", rounds[ROUNDS / 2].as_secs_f64());
    Ok(())
}
