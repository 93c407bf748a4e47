//! The recursion of alpha-beta. Values are fail-soft: exact inside the window, and bounds outside it.

use oddsmith_engine::{Bitboard, Direction, Simd, Spawn};
use oddsmith_eval::Evaluator;

use super::table::Table;
use crate::{Depth, adversary::Adversary, budget::Meter};

/// The values that could still matter: the player is sure of `alpha`, and the opponent of `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: f32,
    pub(super) beta: f32,
}

/// What worked last at each depth, and so is tried first.
#[derive(Clone, Debug)]
pub(super) struct Killers {
    spawns: [Option<Spawn>; Depth::MAX.0 as usize],
    last_move: Direction,
}

impl Default for Killers {
    fn default() -> Self {
        Self {
            spawns: [None; _],
            last_move: Direction::Up,
        }
    }
}

pub(super) struct Tree<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) game: Adversary,
    pub(super) simd: Simd,
    pub(super) meter: Meter<'a>,
    pub(super) table: Option<&'a mut Table>,
    pub(super) killers: &'a mut Killers,
}

impl<E: Evaluator> Tree<'_, E> {
    /// The value of `after` with `moves_left` moves to go, at least one.
    #[inline(always)]
    pub(super) fn worst_spawn(
        &mut self,
        after: Bitboard,
        moves_left: u8,
        reward: f32,
        window: Window,
    ) -> f32 {
        self.simd.run(
            #[inline(always)]
            move || self.worst_spawn_by_table(after, moves_left, reward, window),
        )
    }

    #[inline(always)]
    fn worst_spawn_by_table(
        &mut self,
        after: Bitboard,
        moves_left: u8,
        reward: f32,
        window: Window,
    ) -> f32 {
        let mut entry = self
            .table
            .as_ref()
            .map(|table| table.get(after, moves_left));
        if let Some(known) = &entry {
            if known.at_most <= window.alpha {
                return known.at_most;
            }
            if known.at_least >= window.beta || known.at_least == known.at_most {
                return known.at_least;
            }
        }
        if self.meter.must_stop() {
            return window.alpha;
        }

        let hint = entry.and_then(|known| known.refutation);
        let (value, refutation) = self.try_spawns(after, hint, moves_left, reward, window);

        if let Some((table, entry)) = self.table.as_mut().zip(entry.as_mut()) {
            entry.refutation = refutation;
            if value > window.alpha {
                entry.at_least = value;
            }
            if value < window.beta {
                entry.at_most = value;
            }
            table.put(*entry);
        }
        value
    }

    #[inline(always)]
    fn try_spawns(
        &mut self,
        after: Bitboard,
        hint: Option<Spawn>,
        moves_left: u8,
        reward: f32,
        mut window: Window,
    ) -> (f32, Option<Spawn>) {
        let killer = self.killers.spawns[usize::from(moves_left)];
        let mut first = hint
            .or(killer)
            .filter(|spawn| after.tile(spawn.cell).is_empty());
        let tried_first = first;
        let (mut worst, mut refutation) = (f32::INFINITY, None);
        let mut cells = after.empty_cells(self.game.size);
        let mut tiles = self.game.tiles;
        loop {
            let spawn = match first.take() {
                Some(spawn) => spawn,
                None => {
                    let Some(&tile) = tiles.last() else { break };
                    let Some(cell) = cells.next() else {
                        tiles = &tiles[..tiles.len() - 1];
                        cells = after.empty_cells(self.game.size);
                        continue;
                    };
                    if Some(Spawn { cell, tile }) == tried_first {
                        continue;
                    }
                    Spawn { cell, tile }
                }
            };
            let board = after.with_tile(spawn.cell, spawn.tile);
            let value = match moves_left {
                1 => self.best_last_move(board, reward, window.beta),
                _ => self.best_move(board, moves_left, reward, window),
            };
            if value < worst {
                (worst, refutation) = (value, Some(spawn));
                if value <= window.alpha {
                    break;
                }
                window.beta = window.beta.min(value);
            }
        }
        if worst < window.beta.next_up() {
            self.killers.spawns[usize::from(moves_left)] = refutation;
        }
        (worst, refutation)
    }

    /// Searches the moves in the order of their afterstates' own values.
    #[inline(always)]
    fn best_move(
        &mut self,
        board: Bitboard,
        moves_left: u8,
        reward: f32,
        mut window: Window,
    ) -> f32 {
        let (mut afterstates, mut rewards, mut count) = ([Bitboard::EMPTY; 4], [0.0; 4], 0);
        for (direction, after) in Direction::ALL.into_iter().zip(board.slides(self.game.size)) {
            afterstates[count & 3] = after;
            rewards[count & 3] = self.game.reward(reward, board, direction);
            count += usize::from(after != board);
        }
        let mut promise = [0.0; 4];
        if count > 1 {
            self.evaluator
                .evaluate_batch(&afterstates[..count], &mut promise[..count]);
            self.meter.count(count as u32);
        }

        let mut best = self.game.lost(moves_left);
        while count > 0 && best < window.beta {
            let rank = |place: usize| promise[place] + rewards[place];
            let next = (1..count).fold(
                0,
                |top, place| if rank(place) > rank(top) { place } else { top },
            );
            best = best.max(self.worst_spawn(
                afterstates[next],
                moves_left - 1,
                rewards[next],
                window,
            ));
            window.alpha = window.alpha.max(best);
            count -= 1;
            (afterstates[next], rewards[next], promise[next]) =
                (afterstates[count], rewards[count], promise[count]);
        }
        best
    }

    /// The move that answered the previous spawn usually answers this one, at one evaluation.
    #[inline(always)]
    fn best_last_move(&mut self, board: Bitboard, reward: f32, beta: f32) -> f32 {
        let mut best = self.game.lost(1);
        let killer = self.killers.last_move;
        for step in 0..4 {
            let direction = Direction::ALL[killer.index() ^ step];
            let after = board.slide(direction, self.game.size);
            if after != board {
                self.meter.count(1);
                let value = self.game.alive(
                    self.game.reward(reward, board, direction),
                    self.evaluator.evaluate(after),
                );
                if value > best {
                    (best, self.killers.last_move) = (value, direction);
                    if best >= beta {
                        break;
                    }
                }
            }
        }
        best
    }
}
