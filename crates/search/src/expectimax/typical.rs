//! The line that stands for a move in a forecast.
//!
//! Expectimax has no principal variation: a value is the mean of many lines, and all spawns of one
//! tile are equally likely. So at each step this takes the likelier tile, on the cell that keeps the
//! line's value closest to the move's, and answers it with the best reply.

use oddsmith_engine::{Bitboard, Direction, Spawn, Tile};
use oddsmith_eval::Evaluator;

use super::{
    cutoff::Cutoff,
    odds::{Odds, SPAWNS},
};
use crate::{adversary::Line, driver::Pass};

/// A spawn, and the best reply to it.
struct Answered {
    spawn: Spawn,
    /// The move, its afterstate and the points that search adds for it. `None` if the game is lost.
    reply: Option<(Direction, Bitboard, f32)>,
    value: f32,
}

/// The typical line from `after`. `average` values afterstates, so many moves ahead and with a cutoff.
pub(super) fn line<E: Evaluator>(
    pass: &Pass<'_, E>,
    mut after: Bitboard,
    cutoff: Cutoff,
    mut average: impl FnMut((u8, Cutoff), &[Bitboard], &mut [f32]),
) -> Line {
    let odds = Odds::new(pass.root.size, pass.four);
    let likelier = usize::from(pass.four.weight_of(Tile::FOUR) > pass.four.weight_of(Tile::TWO));
    // `target` is the move's value, less the points of the line so far.
    let (mut line, mut chance, mut target) = (Line::new(), 1.0, None);
    for moves_left in (0..pass.depth.0 - 1).rev() {
        let shares = odds.shares(after);
        let mut answers = |tile: usize| {
            // The cutoff as seen from the replies. It is above 1, and so refused, where it ends the line.
            let ahead = Cutoff::new(
                cutoff.get() / (chance * f64::from(shares[tile])).max(f64::MIN_POSITIVE),
            );
            answered(pass, after, SPAWNS[tile], |replies, values| match ahead {
                Ok(cutoff) if moves_left > 0 => average((moves_left, cutoff), replies, values),
                _ => pass.evaluator.evaluate_batch(replies, values),
            })
        };
        let candidates = answers(likelier);
        let wanted = *target.get_or_insert_with(|| {
            let part = |answers: &[Answered], share: f32| {
                share * answers.iter().map(|answer| answer.value).sum::<f32>()
            };
            let rare = shares[1 - likelier];
            let others = if rare > 0.0 {
                answers(1 - likelier)
            } else {
                Vec::new()
            };
            part(&candidates, shares[likelier]) + part(&others, rare)
        });
        let distance = |answer: &Answered| (answer.value - wanted).abs();
        let Some(typical) = candidates
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            break;
        };
        line.push((typical.spawn, typical.reply.map(|reply| reply.0)));
        chance *= f64::from(shares[likelier]);
        match typical.reply {
            Some((_, next, points)) if chance >= cutoff.get() => {
                (after, target) = (next, Some(wanted - points))
            }
            _ => break,
        }
    }
    line
}

/// The best reply to `tile` on each empty cell of `after`, by the values that `value` writes.
fn answered<E: Evaluator>(
    pass: &Pass<'_, E>,
    after: Bitboard,
    tile: Tile,
    value: impl FnOnce(&[Bitboard], &mut [f32]),
) -> Vec<Answered> {
    let (size, contract) = (pass.root.size, pass.evaluator.contract());
    let replies_to = |cell| {
        let board = after.with_tile(cell, tile);
        let points = move |way| (u32::from(contract.adds_gains()) * board.gain(way)) as f32;
        let replies = Direction::ALL.map(|way| (way, board.slide(way, size), points(way)));
        replies.into_iter().filter(move |reply| reply.1 != board)
    };
    let cells = after.empty_cells(size);
    let afterstates: Vec<_> = cells
        .clone()
        .flat_map(replies_to)
        .map(|reply| reply.1)
        .collect();
    let mut values = vec![0.0; afterstates.len()];
    value(&afterstates, &mut values);

    let mut values = values.into_iter();
    let answer = |cell| {
        let valued = replies_to(cell)
            .zip(&mut values)
            .map(|(reply, value)| (reply, reply.2 + value));
        let best = valued.reduce(|best, other| if other.1 > best.1 { other } else { best });
        Answered {
            spawn: Spawn { cell, tile },
            reply: best.map(|best| best.0),
            value: best.map_or(contract.loss(), |best| best.1.max(contract.loss())),
        }
    };
    cells.map(answer).collect()
}
