//! Shrinks the search for best play to the cells and moves that can matter, without changing its result.
//!
//! **Far cells.** With a limit on turns, a cell that is too far from every target is worth nothing,
//! and is not explored. For the expected number of turns, cells beyond some radius count as targets
//! too. That can only make values smaller, so if best play never goes there even then, its values are
//! the true ones. Otherwise the radius grows.
//!
//! **Bad moves.** Exact values grow by some digits with each cell of distance, so comparing them is
//! what makes best play slow. Proved bounds with a few digits are cheap, and show that most moves are
//! worse than another. Only the rest go to the exact solver. On a large plain ring, those are the ties
//! next to the target.

use std::collections::HashMap;

use super::game::{Game, Process};
use super::node::{Action, Node};
use crate::markov::limits::MAX_STATES;
use crate::markov::{Distribution, Goal};
use crate::{Cell, Effect, Error, Expectation, Result};

/// The digits of the bounds that rule moves out.
const DIGITS: usize = 4;

/// The first radius leaves room for this many of the longest moves.
const MARGIN: u64 = 32;

/// A process with the same least expected turns from its starts as the whole walk, and the same policy.
pub(super) struct Shortlist {
    pub(super) process: Process,
    /// The choices that have one good move. They are not states of the process.
    pub(super) decided: HashMap<Node, Action>,
}

impl Game<'_> {
    /// The process for questions about the next `turns` turns.
    pub(super) fn process_within(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
        turns: usize,
    ) -> Result<Process> {
        let board = &self.walk.board;
        let moves_again =
            [Effect::RollAgain, Effect::MoveAgain].map(|effect| board.has_effect(effect));
        let radius = match moves_again.contains(&true) || board.doubles().is_some() {
            true => u64::MAX,
            false => self.longest_move().saturating_mul(turns as u64),
        };
        let distances = self.walk.targets.optimistic_distances(board);
        self.process(starts, asked, |cell| u64::from(distances[cell.0]) > radius)
    }

    /// The process for questions about the least expected number of turns.
    pub(super) fn shortlist(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
    ) -> Result<Shortlist> {
        if self.policy.rule().is_some() {
            let (process, decided) = (self.process(starts, asked, |_| false)?, HashMap::new());
            return Ok(Shortlist { process, decided });
        }
        let board = &self.walk.board;
        // A cell with no way to a target must not pass for one, so it is always explored.
        let distances = self.walk.targets.optimistic_distances(board);
        let distance = |cell: Cell| u64::from(distances[cell.0]) % board.ring().size() as u64;
        let farthest = starts.iter().map(|node| distance(node.pawn.cell)).max();
        let mut radius = 2 * farthest.unwrap_or(0) + MARGIN * self.longest_move();
        loop {
            if let Some(shortlist) = self.prune(starts, asked, |cell| distance(cell) > radius)? {
                return Ok(shortlist);
            }
            radius *= 2;
        }
    }

    /// `None` if a move that may be best leads to a cell that `is_far`.
    fn prune(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
        is_far: impl Fn(Cell) -> bool + Copy,
    ) -> Result<Option<Shortlist>> {
        let all = self.process(starts, asked, is_far)?;
        let has_left = |node: &Node| node.is_resting() && is_far(node.pawn.cell);
        let best = all.steps_bounds(
            Goal::Min,
            |node| self.is_target(node) || has_left(node),
            DIGITS,
        )?;
        let candidates = |node: &Node| {
            let mut actions: Vec<_> = all
                .actions(node)
                .map(|(&action, next)| (action, next))
                .collect();
            if actions.len() > 1 {
                let values = actions
                    .iter()
                    .map(|(_, next)| best.values().starting_from(next));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                let least = values.iter().map(|bounds| bounds.upper()).min();
                let mut may_be_best = values.iter().map(|bounds| Some(bounds.lower()) <= least);
                actions.retain(|_| may_be_best.next() == Some(true));
                // Where every action may never arrive, any one of them shows that.
                if least == Some(&Expectation::Infinite) {
                    actions.truncate(1);
                }
            }
            Ok::<_, Error>(actions)
        };

        let (mut decided, mut leaves) = (HashMap::new(), false);
        let mut skip_if_decided = |node: &Node| {
            if node.is_choice()
                && let [(action, next)] = &candidates(node)?[..]
            {
                decided.insert(*node, *action);
                return Ok::<_, Error>(next.clone());
            }
            Ok(Distribution::certain(*node))
        };
        let process = Process::try_explore(starts.iter().copied(), MAX_STATES, |node| {
            self.walk.control.check()?;
            leaves |= has_left(node);
            let actions = if leaves {
                Vec::new()
            } else {
                candidates(node)?
            };
            let skip = |(action, next): (_, Distribution<_>)| {
                Ok((action, next.try_and_then(&mut skip_if_decided)?))
            };
            actions.into_iter().map(skip).collect::<Result<Vec<_>>>()
        })?;
        let process = self.timed(process);
        Ok((!leaves).then_some(Shortlist { process, decided }))
    }

    /// The most cells that one roll, or one step back, can move the player.
    fn longest_move(&self) -> u64 {
        let rolls = self.cups.iter().flat_map(|cup| &cup.rolls);
        let steps = rolls.flat_map(|(roll, _)| roll.steps());
        steps.map(|steps| steps.unsigned_abs()).fold(1, u64::max)
    }
}

#[cfg(all(test, feature = "toml"))]
mod tests {
    use super::*;
    use crate::{Board, Policy, Walk};

    #[test]
    fn the_answers_are_those_of_the_whole_process() -> Result<()> {
        let files = [
            "size = 220\ndice = 'd2'",
            "size = 220\ndice = '2'",
            // The target is reached only by going right round.
            "size = 221\ndice = '2'",
            "size = 300\ndice = '{2,3}'\neffects.1.go_to = 150\neffects.8.offer = [140, 299]",
            "size = 220\ndice = 'd4-2'\neffects.2.roll_again = true",
            "size = 220\ndice = 'pick(2d2)'\nend = 'bounce'\neffects.219.go_to = 3",
        ];
        for (file, rerolls) in files.into_iter().zip([1, 0, 0, 1, 0, 0]) {
            let walk = Walk::on(Board::from_toml(file)?, [Cell(4)])?;
            let walk = walk.with_policy(Policy::Optimal { rerolls });
            let (game, starts) = walk.game(&[Cell(7), Cell(150)])?;
            let whole = game.process(&starts, &[], |_| false)?;
            let is_target = |node: &Node| game.is_target(node);
            let within = whole.reach_by_turn(Goal::Max, &starts, is_target, 4)?;
            assert_eq!(walk.table(&[Cell(7), Cell(150)], 4)?, within, "{file}");
            let best = whole.steps(Goal::Min, is_target)?;
            for start in &starts {
                let (turns, twin) = (walk.duration(start.pawn.cell)?, best.chain());
                let variance = twin.step_moments(is_target)?.variance.get(start);
                assert_eq!(Some(turns.mean), best.values().get(start), "{file}");
                assert_eq!(Some(turns.variance), variance, "{file}");
            }
        }
        Ok(())
    }
}
