//! The games of one round, shared among threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use oddsmith_base::{Control, Simd, dispatch};
use oddsmith_engine::{Bitboard, GameId, Spawner};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::ThreadPool;

use super::learner::Learner;
use super::playout::Playout;
use super::starts::Starts;
use crate::kernel::Kernel;
use crate::stretch::{end_of, stretch_of};
use crate::train::{fraction, total};
use crate::{Tally, TrainError, TrainOptions};

/// This many late starts in a row are of one stretch, whose weights then stay in the cache.
const RUN: u64 = 16;

/// What the threads of one round share.
#[derive(Debug)]
pub(crate) struct Job<'a> {
    pub(crate) learner: Learner<'a>,
    pub(crate) options: &'a TrainOptions,
    pub(crate) control: &'a Control,
    pub(crate) starts: Mutex<&'a mut Starts>,
    pub(crate) first_game: u64,
    pub(crate) games: u64,
    pub(crate) taken: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// From the opening, so that its score counts.
    Whole,
    /// One stretch from a stored position.
    Late,
}

impl<'a> Job<'a> {
    /// Plays all the games on the threads of `pool`, or else on this one.
    pub(crate) fn run(&self, simd: Simd, pool: Option<&ThreadPool>) -> Result<Tally, TrainError> {
        let work = || dispatch!(simd, up to Avx2, |kernel| self.work(kernel));
        let tally = match pool {
            Some(pool) => total(&pool.broadcast(|_| work())),
            None => work(),
        };
        if self.learner.diverged.load(Relaxed) {
            return Err(TrainError::Diverged);
        }
        Ok(tally)
    }

    /// Plays games until none is left.
    ///
    /// Each is played to its end before the next. Interleaving several would overlap their waits for
    /// memory, but their weights would push each other out of the cache.
    #[inline(always)]
    fn work(&self, kernel: impl Kernel) -> Tally {
        let mut tally = Tally::default();
        let mut playout = Playout::new(&self.learner, self.spawner(0));
        while let Some(kind) = self.deal(&mut playout) {
            tally.games += 1;
            for attempt in 0..=self.options.restarts {
                let lost = self.play(kernel, &mut playout, kind, &mut tally.moves);
                playout.finish(kernel, &self.learner, lost);
                if kind == Kind::Whole && attempt == 0 {
                    tally.whole_games += 1;
                    tally.points += playout.points();
                }
                if !lost || !playout.restart() {
                    break;
                }
            }
        }
        tally
    }

    /// Plays on and stores the start of each stretch. True at a loss, false where a late start ends.
    #[inline(always)]
    fn play(
        &self,
        kernel: impl Kernel,
        playout: &mut Playout,
        kind: Kind,
        moves: &mut u64,
    ) -> bool {
        let mut stretch = stretch_of(playout.tile_sum());
        let mut entry = playout.after();
        while playout.list_moves(kernel, &self.learner) {
            playout.play_best(kernel, &self.learner);
            *moves += 1;
            if playout.tile_sum() >= end_of(stretch) {
                self.starts().record(stretch, entry, Some(playout.after()));
                (stretch, entry) = (stretch + 1, playout.after());
                if kind == Kind::Late {
                    return false;
                }
            }
        }
        self.starts().record(stretch, entry, None);
        true
    }

    fn starts(&self) -> MutexGuard<'_, &'a mut Starts> {
        self.starts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn spawner(&self, game: u64) -> Spawner {
        // The complement keeps these games apart from those that the same seed names elsewhere.
        Spawner::new(GameId::new(!self.options.seed, game), self.options.four)
    }

    /// Random numbers from 0 up to 1 that belong to `game`.
    fn fractions(&self, game: u64) -> [f32; 3] {
        let mut words = ChaCha8Rng::seed_from_u64(self.options.seed);
        words.set_stream(game);
        std::array::from_fn(|_| fraction(&mut words))
    }

    /// Begins the next game, if one is left.
    fn deal(&self, playout: &mut Playout) -> Option<Kind> {
        if self.control.is_cancelled() {
            return None;
        }
        let taken = self.taken.fetch_add(1, Relaxed);
        if taken >= self.games {
            return None;
        }
        let game = self.first_game.wrapping_add(taken);
        let [which_kind, which_entry, _] = self.fractions(game);
        let (kind, start) = if which_kind < self.options.late_starts {
            let [.., which_stretch] = self.fractions(game - game % RUN);
            (Kind::Late, self.starts().pick(which_stretch, which_entry))
        } else {
            (Kind::Whole, Bitboard::EMPTY)
        };
        playout.begin(self.spawner(game), start);
        Some(kind)
    }
}
