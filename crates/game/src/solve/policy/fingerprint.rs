//! Hashes of states and of rules. Saved policies depend on every detail here.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::solve::fault::Fault;
use crate::solve::rules::{Role, Rules};
use crate::{Game, Turn};

/// The fingerprint of the rules covers this many moves, which takes some milliseconds.
const MOVES: usize = 1 << 19;

/// Gives the same hash on 32-bit and 64-bit machines, and in every release.
struct Portable(u64);

impl Hasher for Portable {
    fn write_u64(&mut self, word: u64) {
        // The finaliser of SplitMix64.
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_usize(bytes.len());
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_isize(&mut self, number: isize) {
        self.write_u64(number as i64 as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) fn of_state(state: &impl Hash, seed: u32) -> u64 {
    let mut hasher = Portable(0);
    hasher.write_u32(seed);
    state.hash(&mut hasher);
    hasher.finish()
}

/// Hashes all that the rules say about the states that follow `start`, up to [`MOVES`] moves.
///
/// In a larger game this is a sample. It takes each turn whole, and then goes on from one of the new
/// stored states, chosen evenly, so it sees rare events and late stages as well as the opening.
pub(super) fn of_rules<G: Game>(rules: &Rules<G>, start: &G::State) -> Result<u64, Fault> {
    let (game, mut digest) = (&*rules.game, Portable(0));
    digest.write(rules.label.as_bytes());
    let mut seen = FxHashSet::from_iter([of_state(start, 0)]);
    digest.write_u64(of_state(start, 0));
    let (mut in_turn, mut stored) = (vec![start.clone()], Vec::new());
    let (mut moves, mut older) = (0, 0);
    while moves < MOVES {
        let state = match in_turn.pop() {
            Some(state) => state,
            None if stored.is_empty() => break,
            None => {
                let first = if older < stored.len() { older } else { 0 };
                let pick = digest.finish() % (stored.len() - first) as u64;
                older = stored.len() - 1;
                stored.swap_remove(first + pick as usize)
            }
        };
        let turn = game.turn(&state);
        let (kind, payoff) = match turn {
            Turn::Over(result) => (3u8, rules.payoff(&state, result)),
            _ => match rules.role(turn) {
                Role::Max => (0, rules.endless()),
                Role::Min => (1, rules.endless()),
                Role::Mean => (2, rules.endless()),
            },
        };
        (kind, payoff.numerator(), payoff.denominator()).hash(&mut digest);
        rules.moves::<Fault>(&state, turn, |action, weight| {
            let (form, swap) = rules.form(&game.play(&state, action));
            let hash = of_state(&form, 0);
            (hash, weight, game.reward(&state, action)).hash(&mut digest);
            (swap.is_some(), swap.unwrap_or(0), rules.is_stored(&form)).hash(&mut digest);
            moves += 1;
            match (seen.insert(hash), rules.is_stored(&form)) {
                (true, true) => stored.push(form),
                (true, false) => in_turn.push(form),
                (false, _) => {}
            }
            Ok(())
        })?;
    }
    Ok(digest.finish())
}
