//! What landing on a cell can do.

use std::collections::{BTreeMap, BTreeSet};

use crate::limits::MAX_LOST_TURNS;
use crate::{Board, Cell, Error, Result};

/// What happens to a player who lands on a cell that is not a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Effect {
    /// The turn ends there.
    Nothing,
    /// The player lands on another cell at once, and meets its effect in turn.
    GoTo(Cell),
    /// The player stays there, and sits out so many turns.
    LoseTurns(u32),
    /// The player rolls and moves again in the same turn.
    RollAgain,
}

pub(super) fn check(board: &Board) -> Result<()> {
    let mut senders = BTreeMap::<Cell, Vec<Cell>>::new();
    let mut endless = BTreeSet::new();
    let mut turn_can_end = board.effects.len() < board.ring.size();
    for (&cell, effects) in &board.effects {
        board.ring.check(cell)?;
        for &effect in effects.outcomes() {
            match effect {
                Effect::GoTo(next) => senders
                    .entry(board.ring.check(next)?)
                    .or_default()
                    .push(cell),
                Effect::LoseTurns(turns) => {
                    Error::check("lost turns", turns.into(), MAX_LOST_TURNS.into())?;
                    turn_can_end = true;
                }
                Effect::Nothing => turn_can_end = true,
                Effect::RollAgain => {}
            }
        }
        if effects
            .outcomes()
            .all(|effect| matches!(effect, Effect::GoTo(_)))
        {
            endless.insert(cell);
        }
    }

    // A cell that can send the player to one where the sending stops is not endless after all.
    let mut stopping: Vec<Cell> = senders
        .keys()
        .copied()
        .filter(|c| !endless.contains(c))
        .collect();
    while let Some(cell) = stopping.pop() {
        let from = senders.get(&cell).into_iter().flatten();
        stopping.extend(from.filter(|&sender| endless.remove(sender)));
    }
    if !turn_can_end {
        endless.extend(board.effects.keys());
    }
    if !endless.is_empty() {
        return Err(Error::EndlessEffects(endless.into_iter().collect()));
    }
    Ok(())
}
