//! The total of the kept dice of a pool, without listing sets of faces.

use std::ops::Range;

use num_traits::{One, Zero};

use super::polynomial::Counts;
use super::size::Size;
use super::{keep_highest, repeat};
use crate::budget::product_work;
use crate::exact::BigInt;
use crate::term::{Pool, Score};

/// The quickest way to count a pool, with what is known before it is done.
pub(crate) struct Method {
    pub(crate) size: Size,
    pub(crate) work: f64,
    run: Box<dyn FnOnce() -> Counts>,
}

impl Method {
    pub(crate) fn of(pool: &Pool) -> Self {
        let (count, ranks, kept) = (pool.count, pool.ranks.clone(), pool.ranks.len());
        let faces = Counts::from(&pool.die);
        let scores = faces.map(|face| pool.score.of(face));
        let die = Size::of(&scores);
        let method = |work, run: Box<dyn FnOnce() -> Counts>| Self {
            size: die.pool(count, kept),
            work,
            run,
        };
        if kept == count {
            return method(
                repeat::work(&scores, count),
                Box::new(move || repeat::sum(&scores, count)),
            );
        }

        let (runs, ranks) = from_nearer_end(&faces, pool.score, count, ranks);
        let work = face_by_face_work(die, runs.len(), count, &ranks);
        if matches!(pool.score, Score::Face) && ranks.start == 0 {
            // The lowest dice are the highest of a die with its signs turned.
            let sign = if pool.ranks.end == count { 1 } else { -1 };
            let turned = faces.map(|face| sign * face);
            let quicker = keep_highest::work(&turned, count, kept);
            if quicker < work {
                let run = move || keep_highest::sum(&turned, count, kept).map(|total| sign * total);
                return method(quicker, Box::new(run));
            }
        }
        method(work, Box::new(move || face_by_face(&runs, count, &ranks)))
    }

    pub(crate) fn run(self) -> Counts {
        (self.run)()
    }
}

/// The score and the ways of each run of faces that score alike, and the kept positions, both
/// counted from the end at which the kept dice are passed sooner.
fn from_nearer_end(
    faces: &Counts,
    score: Score,
    count: usize,
    ranks: Range<usize>,
) -> (Vec<(i64, BigInt)>, Range<usize>) {
    let scores: Vec<_> = faces
        .iter()
        .map(|(face, ways)| (score.of(face), ways))
        .collect();
    let runs = scores.chunk_by(|a, b| a.0 == b.0);
    let runs = runs.map(|run| (run[0].0, run.iter().map(|&(_, ways)| ways).sum()));
    if ranks.end <= count - ranks.start {
        return (runs.collect(), ranks);
    }
    (runs.rev().collect(), count - ranks.end..count - ranks.start)
}

/// Goes through the faces in order, and decides how many dice show each. It carries only the number
/// of dice used and the total, as in Liu's Icepool paper (2022). Once the kept positions are filled,
/// the remaining dice may show any later face.
pub(super) fn face_by_face(faces: &[(i64, BigInt)], count: usize, ranks: &Range<usize>) -> Counts {
    let kept_among = |dice: usize| dice.clamp(ranks.start, ranks.end) as i64;
    // By the number of dice used. The last entry is for all rolls whose total is settled.
    let mut states = vec![Counts::default(); ranks.end + 1];
    states[0] = Counts::certain(0);
    let mut later: BigInt = faces.iter().map(|(_, ways)| ways).sum();
    for (score, ways) in faces {
        let this_or_later = later.clone();
        later -= ways;
        // Downwards, so that no state receives this face's dice before it has passed on its own.
        for used in (0..ranks.end).rev() {
            let (before, after) = states.split_at_mut(used + 1);
            let (state, free) = (&before[used], count - used);
            if state.len() == 0 {
                continue;
            }
            let mut pass_on = |showing: usize, factor: &BigInt| {
                let gain = score * (kept_among(used + showing) - kept_among(used));
                for (total, ways) in state.iter() {
                    after[showing - 1].add(total + gain, ways * factor);
                }
            };
            let needed = ranks.end - used;
            if later.is_zero() {
                pass_on(needed, &ways.pow(free as u32));
                continue;
            }
            // `unsettled` sums, by Horner's rule, the rolls in which too few dice show this face.
            let (mut choices, mut unsettled) = (BigInt::one(), BigInt::one());
            for showing in 1..needed {
                choices = choices * ways * (free - showing + 1) / showing;
                unsettled = unsettled * &later + &choices;
                pass_on(showing, &choices);
            }
            unsettled *= later.pow((free - needed + 1) as u32);
            pass_on(needed, &(this_or_later.pow(free as u32) - unsettled));
        }
    }
    states.swap_remove(ranks.end)
}

fn face_by_face_work(die: Size, faces: usize, count: usize, ranks: &Range<usize>) -> f64 {
    let bits = die.bits * count as f64;
    // The work on one state, whose dice go on to `others` states besides the settled one.
    let state = |used: usize, others: usize| {
        let (sum, others) = (
            die.pool(used, used.saturating_sub(ranks.start)),
            others as f64,
        );
        // On average half of the faces have been passed, so half of the totals have come up.
        let totals = sum.totals / 2.0 + 1.0;
        let factors = others * 4.0 * product_work(bits, die.bits) + product_work(bits, bits);
        let products =
            others * product_work(sum.bits, others * die.bits) + product_work(sum.bits, bits);
        factors + totals * products
    };
    let first = state(0, ranks.end - 1);
    let middle: f64 = (0..ranks.end)
        .map(|used| state(used, ranks.end - used - 1))
        .sum();
    let last: f64 = (0..ranks.end).map(|used| state(used, 0)).sum();
    first + faces.saturating_sub(2) as f64 * middle + last
}
