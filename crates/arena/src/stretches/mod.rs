//! Where games are lost, measured by multilevel splitting.
//!
//! A run is one game, cut into stretches. A hard stretch is tried several times, from the boards that
//! survived the one before, and the run's weight is the chance that a game gets this far:
//!
//! ```text
//! large tiles    3        4            5                     6
//! tries          won ──►  won   ──►    won won won    ──►    ...
//!                         lost         won lost won
//!                         won
//! weight         1        1            2/3                   2/3 · 5/6
//! ```
//!
//! Points and tiles count with that weight, which makes each run an unbiased estimate for a whole
//! game. Runs are independent, so their spread gives the intervals.

mod estimate;
mod run;

use std::collections::BTreeMap;

use oddsmith_base::Progress;
use oddsmith_engine::Player;

pub use self::estimate::{Losses, Stretches};
use self::run::Run;
use crate::{Arena, ArenaError, parallel};

impl Arena {
    /// Measures where games are lost. Each game becomes a run that tries its crowded
    /// [stretches](Stretches) several times. Each thread calls `new_player` once. Progress is
    /// reported in `"runs"`, and no replays are kept.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`], or if the board is larger than 4x4.
    pub fn stretches<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Stretches, ArenaError> {
        self.require_small_board("measuring stretches")?;
        // In the order of their indices, so that the threads change no sum.
        let mut runs = BTreeMap::new();
        let play = |player: &mut P, index| Ok((index, Run::play(player, self, index)?));
        let collect = |(index, run)| {
            runs.insert(index, run);
            let (done, total) = (runs.len() as u64, self.shard.games(self.games));
            Ok(self.control.report(Progress::new("runs", done, total))?)
        };
        let indices = self.shard.indices(self.games);
        parallel::for_each(indices, self.threads(), new_player, play, collect)?;
        let runs = runs.into_values().collect();
        Ok(Stretches { runs })
    }
}
