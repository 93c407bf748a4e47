//! The odds of the boards that were valued last. A search meets most of its leaves several times,
//! and the search for the next move meets many of them again.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oddsmith_engine::Bitboard;

use super::weights::Odds;

/// A board is scrambled without loss. Its top 16 bits pick the entry, which holds the other 48 and
/// the odds, so no board is ever taken for another, and threads need no lock.
pub(super) struct Memo(Box<[AtomicU64]>);

const ENTRIES: usize = 1 << 16;
/// No [`Odds`] are this low, so they mark an entry that is not in use.
const UNUSED: u16 = i16::MIN as u16;

impl Memo {
    pub(super) fn new() -> Self {
        Self(
            (0..ENTRIES)
                .map(|_| AtomicU64::new(UNUSED.into()))
                .collect(),
        )
    }

    #[inline(always)]
    fn find(&self, board: Bitboard) -> (&AtomicU64, u64) {
        let scrambled = (board.bits() ^ board.bits() >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (&self.0[(scrambled >> 48) as usize], scrambled << 16)
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Bitboard) -> Option<Odds> {
        let (entry, key) = self.find(board);
        let odds = entry.load(Relaxed) ^ key;
        ((odds < 1 << 16) & (odds != UNUSED.into())).then_some(Odds(odds as i16))
    }

    #[inline(always)]
    pub(super) fn set(&self, board: Bitboard, odds: Odds) {
        let (entry, key) = self.find(board);
        entry.store(key | u64::from(odds.0 as u16), Relaxed);
    }
}

/// A clone begins empty, so that games on different threads do not fight over the entries.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_board_is_taken_for_another() {
        let (memo, boards) = (
            Memo::new(),
            (0..4 * ENTRIES as u64).map(Bitboard::from_bits),
        );
        let odds = |board: Bitboard| Odds((board.bits() % 60_001) as i16 | 1);
        assert!(boards.clone().all(|board| memo.get(board).is_none()));
        boards
            .clone()
            .for_each(|board| memo.set(board, odds(board)));
        let kept = Vec::from_iter(boards.filter_map(|board| Some((board, memo.get(board)?))));
        assert!(kept.len() > ENTRIES / 2);
        assert!(kept.iter().all(|&(board, known)| known == odds(board)));
    }
}
