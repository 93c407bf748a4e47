//! How much Monte Carlo tree search loses against solved play, by the number of simulations.

use oddsmith_game::solve::{Bounds, Solver};
use oddsmith_game::{Game, Limits, Mcts, Rng, Turn};

const PLAYERS: [Turn; 2] = [Turn::Max, Turn::Min];

/// Pig to this goal. An action is a face, or else `ROLL` or `HOLD`.
struct Pig(u8);

const ROLL: u8 = 0;
const HOLD: u8 = 7;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Scores {
    banked: [u8; 2],
    sum: u8,
    mover: usize,
    is_rolling: bool,
}

impl Game for Pig {
    type State = Scores;
    type Action = u8;

    fn turn(&self, state: &Scores) -> Turn {
        match state.banked[state.mover] + state.sum >= self.0 {
            true => Turn::Over((state.mover == 0).into()),
            false if state.is_rolling => Turn::Chance,
            false => PLAYERS[state.mover],
        }
    }

    fn actions(&self, state: &Scores) -> impl IntoIterator<Item = u8> {
        [ROLL, HOLD]
            .into_iter()
            .take(1 + usize::from(state.sum > 0))
    }

    fn events(&self, _: &Scores) -> impl IntoIterator<Item = (u8, u32)> {
        (1..=6).map(|face| (face, 1))
    }

    fn play(&self, state: &Scores, action: u8) -> Scores {
        let mut next = *state;
        next.is_rolling = action == ROLL;
        if action == HOLD {
            next.banked[next.mover] += next.sum;
        }
        match action {
            1 | HOLD => (next.sum, next.mover) = (0, 1 - next.mover),
            face => next.sum += face,
        }
        next
    }
}

/// The Royal Game of Ur with two pieces each. An action is a roll, or the piece that it moves.
struct Ur;

const PASS: u8 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Pieces {
    /// In ascending order, from 0 before the board to 15 past it.
    squares: [[u8; 2]; 2],
    mover: usize,
    roll: Option<u8>,
}

impl Game for Ur {
    type State = Pieces;
    type Action = u8;

    fn turn(&self, state: &Pieces) -> Turn {
        match state.squares.iter().position(|&own| own == [15, 15]) {
            Some(winner) => Turn::Over((winner == 0).into()),
            None => state.roll.map_or(Turn::Chance, |_| PLAYERS[state.mover]),
        }
    }

    fn actions(&self, state: &Pieces) -> impl IntoIterator<Item = u8> {
        let (own, roll) = (state.squares[state.mover], state.roll.unwrap_or(0));
        let is_protected = state.squares[1 - state.mover].contains(&8);
        let can_move = own.map(|from| match from + roll {
            to if to == from || to > 15 || to == 8 && is_protected => false,
            to => to == 15 || !own.contains(&to),
        });
        let allowed = [
            can_move[0],
            can_move[1] && own[0] != own[1],
            can_move == [false; 2],
        ];
        (0..=PASS).filter(move |&action| allowed[usize::from(action)])
    }

    fn events(&self, _: &Pieces) -> impl IntoIterator<Item = (u8, u32)> {
        (0..).zip([1, 4, 6, 4, 1])
    }

    fn play(&self, state: &Pieces, action: u8) -> Pieces {
        let Some(roll) = state.roll else {
            let roll = Some(action);
            return Pieces { roll, ..*state };
        };
        let (mut squares, mut mover) = (state.squares, 1 - state.mover);
        if let Some(square) = squares[state.mover].get_mut(usize::from(action)) {
            *square += roll;
            let to = *square;
            let is_hit = |&square: &u8| square == to && (5..=12).contains(&to);
            squares[mover] = squares[mover].map(|square| if is_hit(&square) { 0 } else { square });
            squares.iter_mut().for_each(|own| own.sort_unstable());
            if [4, 8, 14].contains(&to) {
                mover = state.mover;
            }
        }
        Pieces {
            squares,
            mover,
            roll: None,
        }
    }
}

pub(crate) fn float(bounds: &Bounds) -> f64 {
    bounds.decimals()[0].parse().unwrap()
}

/// For each number of `simulations`, the mean loss in the probability of winning for one decision, in
/// `count` positions from solved play that offer a choice. Also returns the value of the game.
fn losses<G: Game<State: Default>>(game: &G, count: usize, simulations: &[u64]) -> (f64, Vec<f64>) {
    let solution = Solver::new(game).bounds(&G::State::default(), 9).unwrap();
    let value = |state: &G::State| float(&solution.value_of(state).unwrap());

    let (mut rng, mut state, mut positions) = (Rng::new(25), G::State::default(), Vec::new());
    while positions.len() < count {
        state = match game.turn(&state) {
            Turn::Over(_) => G::State::default(),
            Turn::Chance => game.play(&state, rng.event(game, &state).unwrap()),
            _ => {
                if game.actions(&state).into_iter().count() > 1 {
                    positions.push(state.clone());
                }
                game.play(&state, *solution.action(&state).unwrap())
            }
        };
    }
    let mean_loss = |&simulations: &u64| {
        let mut search = Mcts::new(game).without_reuse();
        let each = positions.iter().map(|state| {
            let action = search
                .search(state, &Limits::nodes(simulations))
                .best()
                .unwrap();
            (value(state) - value(&game.play(state, action))).abs()
        });
        let each = Vec::from_iter(each);
        let mean = each.iter().sum::<f64>() / count as f64;
        let squares: f64 = each.iter().map(|loss| (loss - mean).powi(2)).sum();
        let margin = 1.96 * squares.sqrt() / count as f64;
        println!("{simulations} simulations lose {mean:.5} ± {margin:.5}");
        mean
    };
    (
        float(&solution.value()),
        simulations.iter().map(mean_loss).collect(),
    )
}

fn assert_falls((value, losses): (f64, Vec<f64>), known_value: f64) {
    assert!((value - known_value).abs() < 1e-8, "{value}");
    assert!(losses.is_sorted_by(|few, many| many < few), "{losses:?}");
}

#[test]
fn more_simulations_lose_less_at_pig() {
    assert_falls(losses(&Pig(10), 100, &[4, 40, 2000]), 7776.0 / 10961.0);
}

#[test]
#[ignore = "slow"]
fn more_simulations_lose_less_at_longer_games() {
    let simulations = [10, 100, 1000, 10_000];
    println!("Pig to 50");
    assert_falls(losses(&Pig(50), 1000, &simulations), 0.546_150_844_167);
    println!("Ur with 2 pieces");
    assert_falls(losses(&Ur, 1000, &simulations), 0.518_572_907_5);
}
