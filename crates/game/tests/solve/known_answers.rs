//! Games whose values are published, or plain to see.

use oddsmith_exact::parse_number;
use oddsmith_game::solve::{Bounds, Error, Solver, ratio};
use oddsmith_game::{Game, Turn};
use oddsmith_markov::{Control, Goal};

/// Asserts that the bounds are close, and that `published` is a rounding of a value within them.
#[track_caller]
fn assert_rounds_to(bounds: &Bounds, published: &str) {
    let places = published
        .split_once('.')
        .map_or(0, |(_, places)| places.len());
    let (value, half) = (
        parse_number(published).unwrap(),
        ratio(1, 10).pow(places as i32) / ratio(2, 1),
    );
    assert!(bounds.upper() - bounds.lower() <= half, "{bounds}");
    assert!(
        *bounds.lower() <= &value + &half && &value - &half <= *bounds.upper(),
        "{bounds}"
    );
}

pub(crate) struct TicTacToe;

impl Game for TicTacToe {
    /// The cells of each player, as bits.
    type State = [u16; 2];
    type Action = u16;

    fn turn(&self, &[first, second]: &[u16; 2]) -> Turn {
        const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let wins = |cells: u16| LINES.iter().any(|line| line & !cells == 0);
        match (first | second).count_ones() {
            _ if wins(first) => Turn::Over(1),
            _ if wins(second) => Turn::Over(-1),
            9 => Turn::Over(0),
            marks => [Turn::Max, Turn::Min][marks as usize % 2],
        }
    }

    fn actions(&self, &[first, second]: &[u16; 2]) -> impl IntoIterator<Item = u16> {
        (0..9).filter(move |cell| (first | second) >> cell & 1 == 0)
    }

    fn play(&self, state: &[u16; 2], cell: u16) -> [u16; 2] {
        let mut next = *state;
        next[(state[0] | state[1]).count_ones() as usize % 2] |= 1 << cell;
        next
    }
}

#[test]
fn tic_tac_toe_is_a_draw() {
    let solution = Solver::new(TicTacToe).exact(&[0, 0]).unwrap();
    assert_eq!(
        (solution.states().len(), solution.value()),
        (5478, ratio(0, 1))
    );
    // Only the centre holds against a corner.
    assert_eq!(solution.action(&[1, 0]), Some(&4));
}

#[test]
fn a_solve_can_be_limited_and_cancelled() {
    let small = Solver::new(TicTacToe).with_max_states(5477).exact(&[0, 0]);
    assert!(matches!(small, Err(Error::TooLarge { limit: 5477, .. })));
    let cancelled = Solver::new(TicTacToe).with_control(Control::new().cancel_when(|| true));
    assert_eq!(
        cancelled.bounds(&[0, 0], 3).map(drop),
        Err(Error::Cancelled)
    );
}

/// Here a player may hold with nothing, so both can pass for ever.
pub(crate) struct Pig {
    pub(crate) goal: u8,
    pub(crate) alone: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    scores: [u8; 2],
    pub(crate) sum: u8,
    second: bool,
    rolling: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Hold,
    Roll,
    Face(u8),
}

impl Game for Pig {
    type State = Table;
    type Action = Move;

    fn turn(&self, table: &Table) -> Turn {
        if table.scores[usize::from(table.second)] + table.sum >= self.goal {
            Turn::Over((!table.second).into())
        } else if table.rolling {
            Turn::Chance
        } else if table.second || self.alone {
            Turn::Min
        } else {
            Turn::Max
        }
    }

    fn actions(&self, _: &Table) -> impl IntoIterator<Item = Move> {
        [Move::Hold, Move::Roll]
    }

    fn events(&self, _: &Table) -> impl IntoIterator<Item = (Move, u32)> {
        (1..=6).map(|face| (Move::Face(face), 1))
    }

    fn play(&self, table: &Table, action: Move) -> Table {
        let mut next = Table {
            rolling: action == Move::Roll,
            ..*table
        };
        match action {
            Move::Roll => return next,
            Move::Face(1) => {}
            Move::Face(face) => {
                return Table {
                    sum: next.sum + face,
                    ..next
                };
            }
            Move::Hold => next.scores[usize::from(next.second)] += next.sum,
        }
        Table {
            sum: 0,
            second: !next.second && !self.alone,
            ..next
        }
    }

    /// Alone, each turn that ends counts 1, and the result of 1 counts the last.
    fn reward(&self, _: &Table, action: Move) -> i64 {
        (self.alone && matches!(action, Move::Hold | Move::Face(1))).into()
    }
}

fn pig(goal: u8, alone: bool) -> Bounds {
    let solution = Solver::new(Pig { goal, alone }).bounds(&Table::default(), 13);
    solution.unwrap().value()
}

#[test]
fn pig_for_two() {
    let to_ten = Solver::new(Pig {
        goal: 10,
        alone: false,
    })
    .exact(&Table::default());
    assert_eq!(to_ten.unwrap().value(), ratio(7776, 10961));
    assert_rounds_to(&pig(20, false), "0.615558549805");
}

#[test]
#[ignore = "slow"]
fn pig_for_two_to_fifty_and_a_hundred() {
    assert_rounds_to(&pig(50, false), "0.546150844167");
    assert_rounds_to(&pig(100, false), "0.530592725274");
}

#[test]
fn pig_alone() {
    assert_rounds_to(&pig(100, true), "12.545232352");
}

/// A battle to the end, in which each side throws all the dice that it may.
struct Risk;

impl Game for Risk {
    /// The armies that attack, and those that defend.
    type State = [u32; 2];
    /// What each side loses.
    type Action = [u32; 2];

    fn turn(&self, armies: &[u32; 2]) -> Turn {
        match armies {
            [0, _] => Turn::Over(0),
            [_, 0] => Turn::Over(1),
            _ => Turn::Chance,
        }
    }

    fn actions(&self, _: &[u32; 2]) -> impl IntoIterator<Item = [u32; 2]> {
        []
    }

    fn events(&self, armies: &[u32; 2]) -> impl IntoIterator<Item = ([u32; 2], u32)> {
        let (attack, defence) = (armies[0].min(3), armies[1].min(2));
        let sorted = |throw: u32, dice: u32| {
            let mut faces = [0, 1, 2].map(|die| (die < dice).then(|| throw / 6u32.pow(die) % 6));
            faces.sort_by(|a, b| b.cmp(a));
            faces.into_iter().flatten()
        };
        (0..6u32.pow(attack + defence)).map(move |throw| {
            let mut losses = [0, 0];
            for (a, d) in sorted(throw, attack).zip(sorted(throw / 6u32.pow(attack), defence)) {
                losses[usize::from(a > d)] += 1;
            }
            (losses, 1)
        })
    }

    fn play(&self, armies: &[u32; 2], losses: [u32; 2]) -> [u32; 2] {
        [armies[0] - losses[0], armies[1] - losses[1]]
    }
}

#[test]
fn ten_armies_against_ten() {
    let exact = Solver::new(Risk).exact(&[10, 10]).unwrap().value();
    assert_rounds_to(&Bounds::around(&exact, &exact, 12), "0.567592872");
}

/// One player in one state, whose actions all stay there and pay these rewards.
struct Treadmill(&'static [i64]);

impl Game for Treadmill {
    type State = ();
    type Action = i64;

    fn turn(&self, (): &()) -> Turn {
        Turn::Max
    }

    fn actions(&self, (): &()) -> impl IntoIterator<Item = i64> {
        self.0.iter().copied()
    }

    fn play(&self, (): &(), _: i64) {}

    fn reward(&self, (): &(), reward: i64) -> i64 {
        reward
    }

    fn endless(&self) -> i64 {
        7
    }
}

#[test]
fn endless_play_has_its_stated_value_or_a_refusal() {
    let value = |rewards| {
        Solver::new(Treadmill(rewards))
            .exact(&())
            .map(|solution| solution.value())
    };
    assert_eq!(value(&[]), Ok(ratio(7, 1)));
    assert_eq!(value(&[-1, 0]), Ok(ratio(7, 1)));
    assert_eq!(
        value(&[0, 1]),
        Err(Error::InfinitePayoff { loser: Goal::Min })
    );
    assert_eq!(
        value(&[-1]),
        Err(Error::InfinitePayoff { loser: Goal::Max })
    );
    assert_eq!(value(&[-1, 1]), Err(Error::MixedRewards));
}
