//! Which afterstates are worth a place in a book.
//!
//! The chance of each board is carried forward, one tile sum at a time, through the last four
//! stretches before 32768. Wherever a table covers a board, each worse move earns credit for its own
//! afterstate and for that of the best move:
//!
//! ```text
//! chance of the board · what the move gives away · how easily the search could pick it
//! ```

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use oddsmith_base::Destination;
use oddsmith_engine::{Bitboard, Board, Direction, FourChance, Size, Tile};
use oddsmith_search::{Advice, Depth, Search};
use oddsmith_solve::{Goal, Problem};
use rayon::prelude::*;

use super::stored;
use crate::{TablePlayer, Tables, TablesError};

/// Four large tiles in their block, and a few small ones.
const START: &str = "edc2b12011000010";
/// Less likely boards are sampled, each standing for this much chance.
const LEAST_CHANCE: f32 = 1.0 / 40_000.0;
/// How many stretches of a whole game each one here stands for, by its number of tiles from 512 up.
const STRETCHES_LIKE_IT: [f32; 7] = [0.0, 0.0, 0.0, 0.0, 20.0, 6.0, 3.0];
/// The share of play that follows the search, as it does where the book has a gap.
const STRAYING: f32 = 0.2;
/// How far a deep search may differ from a shallow one, as a share of the board's risk.
const DOUBT: f32 = 0.03;

/// An afterstate of the table that solves this problem.
type Entry = (Problem, Bitboard);

/// What becomes of one board.
#[derive(Default)]
struct Visit {
    afterstates: Vec<(Bitboard, f32)>,
    credits: Vec<(Entry, f32)>,
}

impl Tables {
    /// Writes a book of about so many `afterstates` to `directory`, and returns its size in bytes.
    ///
    /// Each file is an [excerpt](oddsmith_solve::Table::excerpt) of a table, under the same name,
    /// with the entries that mend the most mistakes of the bundled network under the standard
    /// rules. [`DefaultPlayer::with_book`](crate::DefaultPlayer::with_book) takes the result. This
    /// takes some minutes.
    ///
    /// # Errors
    ///
    /// If a table is damaged or has no file, or a file cannot be written or would replace a table.
    pub fn write_book(
        &self,
        directory: impl AsRef<Path>,
        afterstates: usize,
    ) -> Result<u64, TablesError> {
        let directory = directory.as_ref();
        fs::create_dir_all(directory).map_err(|cause| TablesError::Directory {
            path: directory.into(),
            cause,
        })?;
        let destination = |(source, _): (&Path, _)| {
            let path = directory.join(source.file_name().unwrap_or_default());
            Destination::new(path)?.sparing([source])
        };
        let destinations = self
            .files()
            .map(destination)
            .collect::<Result<Vec<_>, _>>()?;

        let mut credits = Vec::from_iter(credits(TablePlayer::new(self.clone())?));
        credits.par_sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.1.cmp(&b.0.1)));
        credits.truncate(afterstates);
        let mut bytes = 0;
        for ((source, table), destination) in self.files().zip(destinations) {
            let own = credits
                .iter()
                .filter(|((problem, _), _)| problem == table.problem());
            let mut own = own.map(|&((_, after), _)| standard(after)).peekable();
            if own.peek().is_some() {
                let excerpt = table.excerpt(own).map_err(|cause| TablesError::File {
                    path: source.into(),
                    cause,
                })?;
                destination.write(excerpt.as_bytes())?;
                bytes += excerpt.as_bytes().len() as u64;
            }
        }
        Ok(bytes)
    }
}

fn standard(board: Bitboard) -> Board {
    Board::from_bitboard(board, Size::STANDARD)
}

fn credits(mut player: TablePlayer) -> HashMap<Entry, f32> {
    player.set_limits(Depth::clamped(2).into());
    let start = START
        .parse()
        .ok()
        .and_then(|board: Board| board.to_bitboard());
    let start = start.expect("the constant is a board");
    let mut by_sum = BTreeMap::from([(start.tile_sum(), vec![(start, 1.0)])]);
    let mut credits = HashMap::new();
    while let Some((sum, boards)) = by_sum.pop_first() {
        let boards = sampled(merged(boards)).into_par_iter();
        let visits = boards
            .map_init(|| player.clone(), visit)
            .collect::<Vec<_>>();
        let mut afterstates = Vec::new();
        for visit in visits.into_iter().flatten() {
            afterstates.extend(visit.afterstates);
            for (entry, credit) in visit.credits {
                *credits.entry(entry).or_default() += credit;
            }
        }
        afterstates.retain(|(after, _)| after.max_tile() == start.max_tile());
        let four = FourChance::STANDARD.to_f64() as f32;
        for (after, chance) in merged(afterstates) {
            let cells = after.empty_cells(Size::STANDARD);
            for (tile, share) in [(Tile::TWO, 1.0 - four), (Tile::FOUR, four)] {
                let chance = chance * share / cells.len() as f32;
                let boards = cells
                    .clone()
                    .map(|cell| (after.with_tile(cell, tile), chance));
                by_sum.entry(sum + tile.value()).or_default().extend(boards);
            }
        }
    }
    credits
}

/// Adds up the chances of equal boards.
fn merged(mut boards: Vec<(Bitboard, f32)>) -> Vec<(Bitboard, f32)> {
    boards.sort_by_key(|&(board, _)| board);
    let total = |equal: &[(Bitboard, f32)]| (equal[0].0, equal.iter().map(|entry| entry.1).sum());
    boards.chunk_by(|a, b| a.0 == b.0).map(total).collect()
}

/// Systematic sampling: unlikely boards pass their chance on until there is enough for one.
fn sampled(mut boards: Vec<(Bitboard, f32)>) -> Vec<(Bitboard, f32)> {
    let mut carried = 0.0;
    boards.retain_mut(|(_, chance)| {
        if *chance < LEAST_CHANCE {
            carried += *chance;
            if carried < LEAST_CHANCE {
                return false;
            }
            (carried, *chance) = (carried - LEAST_CHANCE, LEAST_CHANCE);
        }
        true
    });
    boards
}

/// `None` if the game is over.
fn visit(player: &mut TablePlayer, (bits, chance): (Bitboard, f32)) -> Option<Visit> {
    let board = standard(bits);
    let after = |direction| bits.slide(direction, Size::STANDARD);
    let advice = player.search(&board).ok()?;
    let liked = advice.best()?;
    let mut visit = Visit::default();
    let verdict = player.verdict(&board).filter(|verdict| !verdict.finishing);
    let Some((verdict, (best, most))) = verdict.and_then(|verdict| {
        let best = verdict.moves.best()?;
        Some((verdict, best))
    }) else {
        visit
            .afterstates
            .push((after(player.advise(&board).ok()?.best()?), chance));
        return Some(visit);
    };
    visit
        .afterstates
        .push((after(best), chance * (1.0 - STRAYING)));
    visit.afterstates.push((after(liked), chance * STRAYING));

    let problem = *verdict.table.problem();
    let large_tiles = (board.tile_sum() / 512).count_ones() as usize;
    let weight = chance * STRETCHES_LIKE_IT.get(large_tiles).unwrap_or(&0.0);
    for (direction, value) in stored(verdict.moves).filter(|&(direction, _)| direction != best) {
        let loss = (most.lower_bound() - value) as f32;
        let credit = weight * loss * temptation(&advice, direction, best)?;
        let entry = |direction| (problem, alike(after(direction), problem.goal()));
        visit
            .credits
            .extend([(entry(direction), credit), (entry(best), credit)]);
    }
    Some(visit)
}

/// About the chance that a deep search prefers `worse` to `best`, from the `advice` of a shallow one.
fn temptation(advice: &Advice, worse: Direction, best: Direction) -> Option<f32> {
    let (worse, best) = (advice.get(worse)?.value, advice.get(best)?.value);
    let lead = (best - worse) / (DOUBT * (1.0 - best) + f32::EPSILON);
    Some(1.0 / (1.0 + (lead + 1.0).max(0.0).powi(2)))
}

/// One board for all that a table cannot tell apart: its locked tiles are 16384, 8192 and so on.
fn alike(after: Bitboard, goal: Goal) -> Bitboard {
    let is_locked = |&cell: &_| matches!(goal, Goal::Tile(goal) if after.tile(cell) >= goal);
    let stand_ins = (0..15).rev().filter_map(Tile::from_exponent);
    let locked = Size::STANDARD.cells().filter(is_locked).zip(stand_ins);
    locked.fold(after, |board, (cell, tile)| board.with_tile(cell, tile))
}
