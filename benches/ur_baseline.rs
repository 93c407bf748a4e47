//! A plain solver for the Royal Game of Ur alone, in floats on one thread, with no proof. The
//! example `ur` is measured against it: `cargo bench --bench ur_baseline -- 5`.
//!
//! It lists the positions of each pair of scores, finds their successors once through a hash
//! table, and updates the values in place until none moves by more than 10^-9.

use std::collections::HashMap;
use std::time::Instant;

use rustc_hash::FxBuildHasher;

const SHARED: u16 = 0xff << 5;
const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;
const ROLLS: [f64; 5] = [0.0625, 0.25, 0.375, 0.25, 0.0625];
const TOLERANCE: f64 = 1e-9;

/// The squares and the score of the player to move, and then those of the opponent.
type Position = (u16, u8, u16, u8);

fn main() {
    let pieces = std::env::args()
        .find_map(|text| text.parse().ok())
        .unwrap_or(3);
    let began = Instant::now();
    let (value, positions) = solve(pieces);
    println!(
        "{pieces} pieces: {value:.10} from {positions} positions in {:.2?}",
        began.elapsed()
    );
}

fn solve(pieces: u8) -> (f64, usize) {
    let mut numbers = HashMap::<Position, u32, FxBuildHasher>::default();
    // The mover's probability of winning. Number 0 stands for every position that is lost.
    let mut values = vec![0.0];
    for high in (0..pieces).rev() {
        for low in (0..=high).rev() {
            let mut positions = positions(pieces, high, low);
            if low != high {
                positions.extend(self::positions(pieces, low, high));
            }
            let first = values.len();
            numbers.extend(positions.iter().copied().zip(first as u32..));
            values.resize(first + positions.len(), 0.5);

            // A move is twice the number of the next position, plus 1 if the turn passes.
            let (mut moves, mut counts) = (Vec::new(), Vec::new());
            for &position in &positions {
                counts.push([0, 1, 2, 3, 4].map(|roll| {
                    let before = moves.len();
                    successors(pieces, position, roll, |next, passes| {
                        let number = if next.3 == pieces { 0 } else { numbers[&next] };
                        moves.push(2 * number + u32::from(passes));
                    });
                    (moves.len() - before) as u8
                }));
            }
            while sweep(&mut values, first, &moves, &counts) > TOLERANCE {}
        }
    }
    (values[numbers[&(0, 0, 0, 0)] as usize], numbers.len())
}

/// The positions with these scores, the most advanced first.
fn positions(pieces: u8, mine: u8, theirs: u8) -> Vec<Position> {
    let boards = |home: u8| -> Vec<u16> {
        let all = (0..1u16 << 14).rev().map(|squares| squares << 1);
        all.filter(|board| board.count_ones() as u8 <= pieces - home)
            .collect()
    };
    let others = boards(theirs);
    let pairs = boards(mine)
        .into_iter()
        .flat_map(|a| others.iter().map(move |&b| (a, mine, b, theirs)));
    pairs.filter(|(a, _, b, _)| a & b & SHARED == 0).collect()
}

fn successors(
    pieces: u8,
    (board, home, other, other_home): Position,
    roll: u8,
    mut visit: impl FnMut(Position, bool),
) {
    let waiting = home + (board.count_ones() as u8) < pieces;
    let free = !(board | other & SHARED & ROSETTES);
    let mut movable = if roll == 0 {
        0
    } else {
        (board | u16::from(waiting)) & free >> roll
    };
    if movable == 0 {
        visit((other, other_home, board, home), true);
    }
    while movable != 0 {
        let from = 1 << movable.trailing_zeros();
        let to = from << roll;
        movable ^= from;
        let (board, home) = ((board & !from | to) & 0x7fff, home + (to >> 15) as u8);
        let other = other & !(to & SHARED);
        match to & ROSETTES {
            0 => visit((other, other_home, board, home), true),
            _ => visit((board, home, other, other_home), false),
        }
    }
}

/// Updates each position once, and gives the largest change.
fn sweep(values: &mut [f64], first: usize, mut moves: &[u32], counts: &[[u8; 5]]) -> f64 {
    let mut change: f64 = 0.0;
    for (number, counts) in (first..).zip(counts) {
        let mut value = 0.0;
        for (probability, &count) in ROLLS.iter().zip(counts) {
            let own;
            (own, moves) = moves.split_at(count.into());
            let worth = |&next: &u32| (f64::from(next & 1) - values[next as usize / 2]).abs();
            value += probability * own.iter().map(worth).fold(0.0, f64::max);
        }
        change = change.max((value - values[number]).abs());
        values[number] = value;
    }
    change
}
