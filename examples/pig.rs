//! The dice game Pig for two, solved from its rules: `cargo run --release --example pig -- 100`.
//!
//! A player rolls a die as often as they like. A 1 ends the turn with nothing, and holding banks
//! the sum of the turn. The first to reach the goal wins.

use std::error::Error;

use oddsmith::game::solve::Solver;
use oddsmith::game::{Game, Turn};

struct Pig {
    goal: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    scores: [u16; 2],
    /// What the player has rolled in this turn.
    sum: u16,
    player: u8,
    rolling: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Roll,
    Hold,
    Face(u16),
}

impl Game for Pig {
    type State = State;
    type Action = Action;

    fn turn(&self, state: &State) -> Turn {
        let won = state.scores[usize::from(state.player)] + state.sum >= self.goal;
        match state.player {
            player if won => Turn::Over((player == 0).into()),
            _ if state.rolling => Turn::Chance,
            0 => Turn::Max,
            _ => Turn::Min,
        }
    }

    fn actions(&self, state: &State) -> impl IntoIterator<Item = Action> {
        let hold = (state.sum > 0).then_some(Action::Hold);
        [Action::Roll].into_iter().chain(hold)
    }

    fn events(&self, _: &State) -> impl IntoIterator<Item = (Action, u32)> {
        (1..=6).map(|face| (Action::Face(face), 1))
    }

    fn play(&self, state: &State, action: Action) -> State {
        let mut next = *state;
        next.rolling = action == Action::Roll;
        match action {
            Action::Roll => return next,
            Action::Face(1) => {}
            Action::Face(face) => {
                return State {
                    sum: next.sum + face,
                    ..next
                };
            }
            Action::Hold => next.scores[usize::from(next.player)] += next.sum,
        }
        (next.sum, next.player) = (0, 1 - next.player);
        next
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let goal = match std::env::args().nth(1) {
        Some(text) => text.parse().ok().filter(|goal| (1..=200).contains(goal)),
        None => Some(100),
    };
    let goal = goal.ok_or("the goal is a whole number from 1 to 200")?;
    let (solver, start) = (Solver::new(Pig { goal }), State::default());

    let solution = solver.bounds(&start, 10)?;
    println!("Pig to {goal} has {} states.", solution.states().len());
    println!(
        "The first player wins with a probability in {}.",
        solution.value()
    );
    if goal <= 15 {
        println!("Exactly, that is {}.", solver.exact(&start)?.value());
    }
    let holds = |&sum: &u16| solution.action(&State { sum, ..start }) == Some(&Action::Hold);
    match (2..goal).find(holds) {
        Some(sum) => println!("In the first turn, hold at {sum}."),
        None => println!("In the first turn, roll all the way."),
    }

    let hold_at_20 = |state: &State| {
        if state.sum < 20 {
            Action::Roll
        } else {
            Action::Hold
        }
    };
    let simple = solver
        .with_strategy(Turn::Max, hold_at_20)
        .bounds(&start, 10)?;
    println!(
        "Always holding at 20, against best play, wins with a probability in {}.",
        simple.value()
    );
    Ok(())
}
