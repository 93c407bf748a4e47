//! Connect Four from its rules: alpha-beta plays both sides, and shows the line that it expects.
//!
//! The argument is the depth, which is 10 unless given.

use std::{env, error::Error};

use oddsmith::game::{AlphaBeta, Game, Limits, Turn};

/// A column takes seven bits, from the bottom up. The seventh stays clear, so no line wraps round.
const BOTTOM: u64 = 0x0408_1020_4081;
const CELLS: u64 = BOTTOM * 0b11_1111;
/// The distance in bits to the next cell up, across, and along each diagonal.
const STEPS: [u32; 4] = [1, 7, 6, 8];
pub(crate) const WIN: i64 = 1000;

/// The discs of red, who starts, and of yellow.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Discs {
    red: u64,
    yellow: u64,
    yellow_moves: bool,
}

impl Discs {
    /// The lowest empty cell of each column.
    fn playable(&self) -> u64 {
        ((self.red | self.yellow) + BOTTOM) & CELLS
    }
}

fn cells_of(column: u8) -> u64 {
    0b11_1111 << (7 * column)
}

fn has_four(discs: u64) -> bool {
    STEPS.iter().any(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

pub(crate) struct ConnectFour;

impl Game for ConnectFour {
    type State = Discs;
    type Action = u8;

    fn turn(&self, discs: &Discs) -> Turn {
        match discs.yellow_moves {
            true if has_four(discs.red) => Turn::Over(WIN),
            false if has_four(discs.yellow) => Turn::Over(-WIN),
            _ if discs.playable() == 0 => Turn::Over(0),
            true => Turn::Min,
            false => Turn::Max,
        }
    }

    fn actions(&self, discs: &Discs) -> impl IntoIterator<Item = u8> {
        let is_open = |&column: &u8| discs.playable() & cells_of(column) != 0;
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(is_open)
    }

    fn play(&self, discs: &Discs, column: u8) -> Discs {
        let (mut next, cell) = (*discs, discs.playable() & cells_of(column));
        if discs.yellow_moves {
            next.yellow |= cell;
        } else {
            next.red |= cell;
        }
        next.yellow_moves = !discs.yellow_moves;
        next
    }
}

/// The cells that would complete a four for `discs`.
fn threats(discs: u64) -> u64 {
    let along = |step: u32| {
        let (before, after) = (discs << step, discs >> step);
        let (two_before, two_after) = (before & before << step, after & after >> step);
        two_before & (after | two_before << step) | two_after & (before | two_after >> step)
    };
    STEPS.into_iter().fold(0, |cells, step| cells | along(step))
}

/// Red's lead in threats, and in discs near the middle.
fn evaluate(discs: &Discs) -> f32 {
    let empty = CELLS & !(discs.red | discs.yellow);
    let merit = |own: u64| {
        let count = |cells: u64| cells.count_ones() as f32;
        let central =
            count(own & (cells_of(2) | cells_of(3) | cells_of(4))) + count(own & cells_of(3));
        8.0 * count(threats(own) & empty) + central
    };
    merit(discs.red) - merit(discs.yellow)
}

fn main() -> Result<(), Box<dyn Error>> {
    let depth = env::args().nth(1).map_or(Ok(10), |depth| depth.parse())?;
    let mut search = AlphaBeta::new(ConnectFour, evaluate).with_range(-WIN as f32..=WIN as f32);
    let mut discs = Discs::default();
    loop {
        let analysis = search.search(&discs, &Limits::depth(depth));
        let Some(column) = analysis.best() else { break };
        let mover = if discs.yellow_moves { "yellow" } else { "red" };
        let line: String = analysis
            .line()
            .iter()
            .map(|column| format!(" {}", column + 1))
            .collect();
        println!("{mover:>6} {:+5}, expecting{line}", analysis.value());
        discs = ConnectFour.play(&discs, column);
    }

    for row in (0..6).rev() {
        let draw = |cell: u64| match (discs.red & cell, discs.yellow & cell) {
            (0, 0) => " .",
            (_, 0) => " R",
            _ => " Y",
        };
        println!(
            "{}",
            (0..7)
                .map(|column| draw(1 << (7 * column + row)))
                .collect::<String>()
        );
    }
    match ConnectFour.turn(&discs) {
        Turn::Over(WIN) => println!("Red wins."),
        Turn::Over(0) => println!("A draw."),
        _ => println!("Yellow wins."),
    }
    Ok(())
}
