//! Tree search plays Pig for three, against two players who hold at a fixed sum.

use oddsmith::game::{Game, Limits, Match, Mcts, Payoff, Turn, Win};

struct Pig;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    scores: [u8; 3],
    sum: u8,
    seat: usize,
    rolling: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Roll,
    Hold,
    Face(u8),
}

impl Game for Pig {
    type State = State;
    type Action = Action;
    const SEATS: usize = 3;

    fn turn(&self, state: &State) -> Turn {
        match state.scores[state.seat] + state.sum {
            30.. => Turn::Over(state.seat as i64),
            _ if state.rolling => Turn::Chance,
            _ => Turn::Max,
        }
    }

    fn seat(&self, state: &State) -> usize {
        state.seat
    }

    fn payoff(&self, _: &State, winner: i64, seat: usize) -> Payoff {
        i64::from(winner == seat as i64).into()
    }

    fn actions(&self, _: &State) -> impl IntoIterator<Item = Action> {
        [Action::Roll, Action::Hold]
    }

    fn events(&self, _: &State) -> impl IntoIterator<Item = (Action, u32)> {
        (1..=6).map(|face| (Action::Face(face), 1))
    }

    fn play(&self, state: &State, action: Action) -> State {
        let mut next = State {
            rolling: action == Action::Roll,
            ..*state
        };
        match action {
            Action::Roll => return next,
            Action::Face(1) => {}
            Action::Face(face) => {
                return State {
                    sum: next.sum + face,
                    ..next
                };
            }
            Action::Hold => next.scores[next.seat] += next.sum,
        }
        State {
            sum: 0,
            seat: (next.seat + 1) % 3,
            ..next
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hold_at = |sum| {
        move |state: &State| {
            if state.sum < sum {
                Action::Roll
            } else {
                Action::Hold
            }
        }
    };
    let mut search = Mcts::new(Pig)
        .with_range(0.0..=1.0)
        .into_player(Limits::nodes(100));

    let contest = Match::new(Pig, State::default(), Win::Highest).with_seed(1);
    for standing in contest.play(10, [&mut search, &mut hold_at(10), &mut hold_at(20)])? {
        println!("{standing}");
    }
    Ok(())
}
