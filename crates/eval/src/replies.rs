//! The last move of a search: every spawn on an afterstate, and the best reply to each.

use oddsmith_engine::{Bitboard, Size, Tile};

use crate::Evaluator;

/// Which spawns [`Evaluator::replies`] tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawned {
    /// Only 2s.
    Twos,
    /// Only 4s.
    Fours,
    /// 2s and 4s.
    Both,
}

impl Spawned {
    /// The tiles, ascending.
    #[inline]
    pub const fn tiles(self) -> &'static [Tile] {
        match self {
            Self::Twos => &[Tile::TWO],
            Self::Fours => &[Tile::FOUR],
            Self::Both => &[Tile::TWO, Tile::FOUR],
        }
    }
}

/// The best replies to the spawns on one afterstate.
///
/// A reply is worth its afterstate's value, plus its gain where the contract says so, and at least
/// the contract's loss. A spawn without a legal reply is worth that loss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Replies {
    /// The best replies to a 2 on each empty cell, added up in the order of the cells.
    pub twos: f32,
    /// The same for a 4.
    pub fours: f32,
    /// The number of legal replies that were valued.
    pub evaluations: u32,
}

impl Replies {
    /// Adds the best reply to a spawn of `tile`.
    #[inline(always)]
    pub fn add(&mut self, tile: Tile, best: f32) {
        *(if tile == Tile::TWO {
            &mut self.twos
        } else {
            &mut self.fours
        }) += best;
    }
}

const MOST_SPAWNS: usize = 2 * 16;
const MOST_REPLIES: usize = 4 * MOST_SPAWNS;

/// Lists the legal replies to all spawns, values them in one batch, and keeps the best of each spawn.
#[inline(always)]
pub(crate) fn by_batch<E: Evaluator + ?Sized>(
    evaluator: &E,
    after: Bitboard,
    size: Size,
    spawned: Spawned,
) -> Replies {
    let contract = evaluator.contract();
    let mut afterstates = [Bitboard::EMPTY; MOST_REPLIES];
    // For each spawn and direction, the place of the reply in the batch, and its gain. Illegal moves
    // point past the batch at a loss, which keeps both loops free of unpredictable branches.
    let mut places = [[0u8; 4]; MOST_SPAWNS];
    let mut gains = [[0u32; 2]; MOST_SPAWNS];
    let (mut spawns, mut count) = (0, 0);
    for cell in after.empty_cells(size) {
        for &tile in spawned.tiles() {
            let board = after.with_tile(cell, tile);
            for (direction, reply) in board.slides(size).into_iter().enumerate() {
                afterstates[count % MOST_REPLIES] = reply;
                let legal = reply != board;
                places[spawns][direction] =
                    std::hint::select_unpredictable(legal, count, MOST_REPLIES) as u8;
                count += usize::from(legal);
            }
            if contract.adds_gains() {
                let [vertical, _, horizontal, _] = board.gains();
                gains[spawns] = [vertical, horizontal];
            }
            spawns += 1;
        }
    }

    let mut values = [0.0; MOST_REPLIES + 1];
    values[MOST_REPLIES] = f32::NEG_INFINITY;
    evaluator.evaluate_batch(&afterstates[..count], &mut values[..count]);

    let mut replies = Replies {
        evaluations: count as u32,
        ..Replies::default()
    };
    for ((places, gains), &tile) in places[..spawns]
        .iter()
        .zip(&gains)
        .zip(spawned.tiles().iter().cycle())
    {
        let mut best = contract.loss();
        for (direction, &place) in places.iter().enumerate() {
            let mut value = values[usize::from(place)];
            if contract.adds_gains() {
                value += gains[direction / 2] as f32;
            }
            best = if value > best { value } else { best };
        }
        replies.add(tile, best);
    }
    replies
}
