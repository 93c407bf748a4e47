//! Finds cells whose effects only ever lead to one another.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Board, Cell, Effect, Error, Result};

impl Board {
    /// Refuses a board on which a landing can never come to an end, whatever the dice are.
    pub(super) fn check_effects_end(&self) -> Result<()> {
        let mut senders = BTreeMap::<Cell, Vec<Cell>>::new();
        let mut endless = BTreeSet::new();
        let mut turn_can_end = self.tables.len() < self.ring.size();
        for (&cell, table) in &self.tables {
            let effects = table.effects.outcomes();
            for &effect in effects.clone() {
                match effect.destination() {
                    Some(next) => senders.entry(next).or_default().push(cell),
                    None => turn_can_end |= effect != Effect::RollAgain,
                }
            }
            if effects.clone().all(|effect| effect.destination().is_some()) {
                endless.insert(cell);
            }
        }

        // A cell that can send the player to one where the sending stops is not endless after all.
        let destinations = senders.keys().copied();
        let mut stopping: Vec<Cell> = destinations.filter(|c| !endless.contains(c)).collect();
        while let Some(cell) = stopping.pop() {
            let from = senders.get(&cell).into_iter().flatten();
            stopping.extend(from.filter(|&sender| endless.remove(sender)));
        }
        if !turn_can_end {
            endless.extend(self.tables.keys());
        }
        if !endless.is_empty() {
            return Err(Error::EndlessEffects(endless.into_iter().collect()));
        }
        Ok(())
    }
}
