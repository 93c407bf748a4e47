//! One game whose hard stretches are tried several times.

use std::collections::BTreeMap;

use oddsmith_engine::{Board, Game, GameId, Player, Tile};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use crate::{Arena, ArenaError};

/// The tile sum that one stretch adds, and the least tile that counts as large.
const LENGTH: u32 = 512;
/// Stretches begin this far past a multiple of their length, when its merges are done.
const DELAY: u32 = 64;
/// The tries of a stretch at full weight, by its number of large tiles. For a strong player they
/// follow the square root of the risk, which gives the narrowest interval for the time.
const TRIES: [u32; 8] = [1, 1, 1, 1, 3, 6, 16, 32];

/// What one run estimates about a whole game.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub(super) score: f64,
    pub(super) moves: f64,
    pub(super) seconds: f64,
    /// The number of tries that ended a game.
    pub(super) endings: u64,
    /// The probability of reaching each tile. Those that are missing were never seen.
    pub(super) reached: BTreeMap<Tile, f64>,
    /// By the number of large tiles, how many stretches were lost and how many were played.
    pub(super) losses: BTreeMap<u32, [u64; 2]>,
}

impl Run {
    pub(super) fn play(
        player: &mut impl Player,
        arena: &Arena,
        index: u64,
    ) -> Result<Self, ArenaError> {
        let mut random = ChaCha8Rng::seed_from_u64(arena.seed);
        random.set_stream(index);
        let id = GameId::new(arena.seed, index);
        let rules = arena.rules;
        let mut entries = vec![*Game::new(rules, id).board()];
        let (mut run, mut weight) = (Self::default(), 1.0);

        let is_done = |board: &Board| arena.stops_with(board.max_tile());
        let mut stretch = 0u32;
        while !entries.is_empty() {
            let (large_tiles, end) = (stretch.count_ones(), (stretch + 1) * LENGTH + DELAY);
            let most = TRIES[(large_tiles as usize).min(TRIES.len() - 1)];
            let tries = (f64::from(most) * weight).ceil().max(1.0);
            let share = weight / tries;
            // Taken in turn from a random one on, every entry is used equally often on average.
            let first = random.next_u32() as usize % entries.len();
            let mut exits = Vec::new();
            for entry in entries.iter().cycle().skip(first).take(tries as usize) {
                let spawns = GameId::new(random.next_u64(), index);
                let mut game = Game::from_board(*entry, rules.four(), spawns);
                let stop = |game: &Game| {
                    game.board().tile_sum() >= end
                        || is_done(game.board())
                        || arena.control.is_cancelled()
                };
                let started = Instant::now();
                let outcome = game.play_until(player, stop);
                arena.control.check()?;
                outcome.map_err(|cause| ArenaError::Player { id, cause })?;
                run.seconds += share * started.elapsed().as_secs_f64();
                run.score += share * game.score() as f64;
                run.moves += share * game.moves() as f64;

                let goes_on = !is_done(game.board());
                let [lost, played] = run.losses.entry(large_tiles).or_default();
                *lost += u64::from(goes_on && game.is_over());
                *played += 1;
                if goes_on && !game.is_over() {
                    exits.push(*game.board());
                } else {
                    run.count_tiles(game.board().max_tile(), share);
                }
            }
            (weight, entries) = (share * exits.len() as f64, exits);
            stretch += 1;
        }
        Ok(run)
    }

    /// Notes a game that ended with `largest`. The shares of all ends add up to 1, so no tile comes out
    /// likelier than a smaller one.
    fn count_tiles(&mut self, largest: Tile, share: f64) {
        self.endings += 1;
        for tile in Tile::all().filter(|&tile| tile <= largest) {
            *self.reached.entry(tile).or_default() += share;
        }
    }
}
