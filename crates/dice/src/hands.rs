//! Lists the hands of a pool: the sets of faces that it can show. This is for questions that turn on
//! single dice; a plain total never needs it.

use std::ops::Range;

use crate::budget::{Budget, check, multisets};
use crate::limits::MAX_HANDS;
use crate::redraw::Redraw;
use crate::{DiceError, Distribution};

/// Each hand is in ascending order.
pub(crate) type Hands = Distribution<Vec<i64>>;

/// The faces at the positions `ranks` among `count` dice, unless there are more than `most` hands.
pub(crate) fn hands(
    die: &Distribution<i64>,
    count: usize,
    ranks: &Range<usize>,
    most: usize,
    budget: &mut Budget,
) -> Result<Hands, DiceError> {
    // Dice beyond the far end of the kept positions can be forgotten as soon as they are rolled.
    let (holds_lowest, held) = (
        ranks.end <= count - ranks.start,
        ranks.end.min(count - ranks.start),
    );
    let faces = die.outcomes().len() as f64;
    check("different results", multisets(faces, held), most)?;
    budget.combine(
        (0..count)
            .map(|rolled| multisets(faces, rolled.min(held)) * faces)
            .sum(),
    )?;

    let add = |hand: &Vec<i64>, &face: &i64| {
        let mut hand = hand.clone();
        hand.insert(hand.partition_point(|&other| other < face), face);
        if hand.len() > held {
            hand.remove(if holds_lowest { held } else { 0 });
        }
        hand
    };
    let hands = (0..count).fold(Distribution::certain(Vec::new()), |hands, _| {
        hands.pair_with(die, add)
    });
    let first = if holds_lowest { ranks.start } else { 0 };
    Ok(hands.map(|hand| hand[first..first + ranks.len()].to_vec()))
}

/// The hands after each die that meets the trigger has been drawn again.
pub(crate) fn redrawn(
    before: &Hands,
    redraw: &Redraw,
    budget: &mut Budget,
) -> Result<Hands, DiceError> {
    let staying = |hand: &Vec<i64>| -> Vec<i64> {
        hand.iter()
            .copied()
            .filter(|&face| !redraw.trigger.holds(face))
            .collect()
    };
    let split = before.map(|hand| (staying(hand), hand.len() - staying(hand).len()));
    let drawn = || split.outcomes().map(|&(_, drawn)| drawn);
    let faces = redraw.replacement.outcomes().len() as f64;
    budget.combine(drawn().map(|drawn| multisets(faces, drawn)).sum())?;
    let fresh = (0..=drawn().max().unwrap_or(0))
        .map(|drawn| hands(&redraw.replacement, drawn, &(0..drawn), MAX_HANDS, budget));
    let fresh: Vec<Hands> = fresh.collect::<Result<_, _>>()?;
    Ok(split.and_then(|(staying, drawn)| {
        fresh[*drawn].map(|new| {
            let mut hand = [&staying[..], new].concat();
            hand.sort_unstable();
            hand
        })
    }))
}
