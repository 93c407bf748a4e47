//! Shrinks the search for the least expected number of turns, without changing its result.
//!
//! Exact values grow by some digits with each cell of distance, so comparing them is what makes best
//! play slow. Proved bounds with a few digits are cheap, and show that most moves are worse than
//! another. Only the rest go to the exact solver. On a large plain ring, those are the ties next to
//! the target.
//!
//! The bounds themselves come from a simpler game, in which the cells beyond some radius around the
//! targets are treated in one of two ways. The bounds then show whether that was harmless. If it was
//! not, the radius grows, and in the end it covers the board.
//!
//! | The start is | Beyond the radius | That is harmless if |
//! |---|---|---|
//! | Near | Every cell counts as a target, which can only lower the values | Best play never goes there even so |
//! | Far | The player always takes the nearest landing, which leaves no cycles to solve | Every other move is worse by those values |

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::game::{Game, Process};
use super::node::{Action, Node, Phase};
use super::outcome::Outcome;
use crate::limits::MAX_MOVES;
use crate::markov::limits::MAX_STATES;
use crate::markov::{Bounds, Distribution, Goal, Values};
use crate::{Cell, Error, Expectation, Result};

/// The digits of the bounds that rule moves out.
const DIGITS: usize = 4;

/// The first radius is this many of the longest moves.
const FIRST_RADIUS: u64 = 32;

/// A full search of a radius this many times shorter than the board beats one pass over all of it.
const SMALL_PART: u64 = 40;

/// A process with the same least expected turns from its starts as the whole walk, and the same policy.
pub(super) struct Shortlist {
    pub(super) process: Process,
    /// The choices that have one good move, and so are not states of the process. At any other
    /// choice that the process lacks, the first option is the best.
    pub(super) decided: FxHashMap<Node, Action>,
}

type Estimates<'a> = Values<'a, Node, Bounds<Expectation>>;

impl Game<'_> {
    /// The process for questions about the least expected number of turns.
    pub(super) fn shortlist(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
    ) -> Result<Shortlist> {
        if self.policy.rule().is_some() {
            let (process, decided) = (
                self.process(starts, asked, |_| false)?,
                FxHashMap::default(),
            );
            return Ok(Shortlist { process, decided });
        }
        let board = &self.walk.board;
        // A cell with no way to a target must not pass for one, so it counts as near.
        let distances = self.walk.targets.optimistic_distances(board);
        let distance = |cell: Cell| u64::from(distances[cell.0]) % board.ring().size() as u64;
        let farthest_start = starts
            .iter()
            .map(|node| distance(node.pawn.cell))
            .max()
            .unwrap_or(0);
        let mut radius = FIRST_RADIUS * self.longest_move();
        let around_starts = radius + 2 * farthest_start;
        if around_starts * SMALL_PART <= board.ring().size() as u64 {
            radius = around_starts;
        }
        loop {
            let is_far = |cell| distance(cell) > radius;
            let starts_far = 2 * farthest_start > radius;
            let (process, guessed) = match starts_far {
                true => self.heading_in(starts, asked, is_far)?,
                false => (self.process(starts, asked, is_far)?, Vec::new()),
            };
            let has_left = |node: &Node| !starts_far && node.is_resting() && is_far(node.pawn.cell);
            let best = process.steps_bounds(
                Goal::Min,
                |node| self.is_target(node) || has_left(node),
                DIGITS,
            )?;
            let doubted = self
                .doubtful(&guessed, best.values())?
                .into_iter()
                .map(distance)
                .max();
            if doubted.is_none()
                && let Some(shortlist) = self.prune(starts, &process, best.values(), has_left)?
            {
                return Ok(shortlist);
            }
            radius = 2 * doubted.unwrap_or(radius);
        }
    }

    /// The options at `node`, and how many of them, from the first, land as near as possible.
    fn nearest_options(&self, node: Node) -> Result<(Vec<Action>, usize)> {
        let distance = |action: &Action| match action {
            Action::Move(step) => self.walk.targets.distance(step.landing),
            _ => 0,
        };
        let options = self.options(node)?;
        let nearest = options.partition_point(|action| distance(action) == distance(&options[0]));
        Ok((options, nearest))
    }

    /// The process in which a move from a far cell takes the nearest landing, and the choices that
    /// this restricts. It also has the states that the other moves would lead to.
    fn heading_in(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
        is_far: impl Fn(Cell) -> bool,
    ) -> Result<(Process, Vec<Node>)> {
        let is_guessed =
            |node: &Node| matches!(node.phase, Phase::Moving(_)) && is_far(node.pawn.cell);
        let (mut states, mut guessed) = (Vec::new(), Vec::new());
        let (mut pending, mut seen) = (
            starts.to_vec(),
            FxHashSet::from_iter(starts.iter().copied()),
        );
        while let Some(node) = pending.pop() {
            self.walk.control.check()?;
            if is_guessed(&node) {
                &mut guessed
            } else {
                &mut states
            }
            .push(node);
            Error::check("states", states.len() as u64, MAX_STATES as u64)?;
            Error::check("moves to compare", guessed.len() as u64, MAX_MOVES as u64)?;
            for action in self.actions(node)? {
                let next = self.after(node, action, asked);
                pending.extend(next.outcomes().filter(|&&next| seen.insert(next)));
            }
        }
        drop(seen);

        let skip_if_forced = |&node: &Node| {
            if is_guessed(&node)
                && let (options, 1) = self.nearest_options(node)?
            {
                return Ok::<_, Error>(self.outcome(node, options[0]).into());
            }
            Ok(Distribution::certain(node))
        };
        let process = Process::try_explore(states, MAX_STATES, |&node| {
            self.walk.control.check()?;
            let mut actions = self.actions(node)?;
            if is_guessed(&node) {
                actions.truncate(self.nearest_options(node)?.1);
            }
            let lead = |action| {
                Ok((
                    action,
                    self.after(node, action, asked)
                        .try_and_then(skip_if_forced)?,
                ))
            };
            actions.into_iter().map(lead).collect::<Result<Vec<_>>>()
        })?;
        Ok((self.timed(process), guessed))
    }

    /// The cells of the `guessed` choices at which another move may be as good as the nearest landing.
    fn doubtful(&self, guessed: &[Node], values: &Estimates) -> Result<Vec<Cell>> {
        let (mut known, mut cells) = (FxHashMap::default(), Vec::new());
        // Many rolls share a landing, and reading its bounds costs more than all the rest.
        let mut value = |outcome| match outcome {
            Outcome::Sure(node) => Ok(Rc::clone(match known.entry(node) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(Rc::new(values.starting_from(&Distribution::certain(node))?))
                }
            })),
            Outcome::ByChance(nodes) => values.starting_from(&nodes).map(Rc::new),
        };
        for &node in guessed {
            self.walk.control.check()?;
            let (options, nearest) = self.nearest_options(node)?;
            let guess = value(self.outcome(node, options[0]))?;
            for &other in &options[nearest..] {
                if value(self.outcome(node, other))?.lower() <= guess.upper() {
                    cells.push(node.pawn.cell);
                }
            }
        }
        Ok(cells)
    }

    /// The part of `all` that best play can use, or `None` if it may get to a node that `has_left`.
    fn prune(
        &self,
        starts: &[Node],
        all: &Process,
        values: &Estimates,
        has_left: impl Fn(&Node) -> bool,
    ) -> Result<Option<Shortlist>> {
        let candidates = |node: &Node| {
            let mut actions: Vec<_> = all
                .actions(node)
                .map(|(&action, next)| (action, next))
                .collect();
            if actions.len() > 1 {
                let values = actions.iter().map(|(_, next)| values.starting_from(next));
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

        let (mut decided, mut leaves) = (FxHashMap::default(), false);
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
            // Far from the target, the nearest landing is not always the best.
            "size = 301\ndice = 'd2'\neffects.120.lose_turns = 9\neffects.190.lose_turns = 1",
            "size = 220\ndice = 'pick(2d2)'\nend = 'bounce'\neffects.219.go_to = 3",
        ];
        for (file, rerolls) in files.into_iter().zip([1, 0, 0, 1, 0, 0, 0]) {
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
