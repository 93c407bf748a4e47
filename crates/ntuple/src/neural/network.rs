//! A neural network as an evaluator.

use std::sync::{Arc, OnceLock};

use oddsmith_base::{Instructions, Simd, dispatch};
use oddsmith_engine::{Bitboard, Size};
use oddsmith_eval::{Contract, Evaluator};

use super::memo::Memo;
use super::weights::{BATCH, Odds, Weights, worth_of_exit};
use crate::stretch;

/// A small neural network on top of n-tuples: an [`Evaluator`] of 4x4 afterstates that is several
/// times slower than a plain n-tuple network, and far stronger on crowded boards.
///
/// A value is the probability, without search, of surviving the board's *stretch*, which lasts until
/// the tile sum is next 64 above a multiple of 512. Leaving a stretch with a poor board counts as a
/// partial loss.
///
/// Loading, saving and training go through [`Network`](crate::Network), into which this type
/// converts. Clones share their weights.
#[doc(alias = "NNUE")]
#[derive(Clone, Debug)]
pub struct NeuralNetwork {
    pub(super) weights: Arc<Weights>,
    pub(crate) fingerprint: Arc<OnceLock<u64>>,
    memo: Memo,
    simd: Simd,
}

impl NeuralNetwork {
    pub(super) fn new(weights: Weights) -> Self {
        Self {
            weights: Arc::new(weights),
            fingerprint: Arc::default(),
            memo: Memo::new(),
            simd: Simd::detect(),
        }
    }

    /// Uses these vector instructions, which changes no value.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    #[inline(always)]
    fn evaluate_with(&self, cpu: impl Instructions, afterstates: &[Bitboard], values: &mut [f32]) {
        let count = afterstates.len().min(values.len());
        let (mut unknown, mut places) = ([Bitboard::EMPTY; BATCH], [0; BATCH]);
        let mut waiting = 0;
        for (place, &after) in afterstates[..count].iter().enumerate() {
            let known = self.memo.get(after);
            values[place] = known.unwrap_or_default().0.into();
            (unknown[waiting], places[waiting]) = (after, place);
            waiting += usize::from(known.is_none());
            if waiting == BATCH || (place + 1 == count && waiting > 0) {
                let odds = self.weights.odds(cpu, &unknown[..waiting]);
                for (&place, odds) in places[..waiting].iter().zip(odds) {
                    self.memo.set(afterstates[place], odds);
                    values[place] = odds.0.into();
                }
                waiting = 0;
            }
        }
        for value in &mut values[..count] {
            *value = Odds(*value as i16).chance();
        }
    }
}

impl Evaluator for NeuralNetwork {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mut value = [0.0];
        self.evaluate_batch(&[after], &mut value);
        value[0]
    }

    #[inline]
    fn contract(&self) -> Contract {
        (Contract::HEURISTIC.with_loss(0.0))
            .with_symmetry()
            .only_for(Size::STANDARD)
            .with_simd(self.simd)
    }

    /// A board beyond the stretch of `root` has got through it, and is then valued by how it compares
    /// with a board that enters the next stretch well.
    fn adjust_for_root(&self, root: Bitboard, afterstates: &[Bitboard], values: &mut [f32]) {
        let root_stretch = stretch::within_count(root.tile_sum());
        if let Some(par) = self.weights.pars.get(root_stretch + 1) {
            let (end, par) = (stretch::end_of(root_stretch), par.chance());
            for (value, after) in values.iter_mut().zip(afterstates) {
                if after.tile_sum() >= end {
                    *value = worth_of_exit(*value, par);
                }
            }
        }
    }

    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        dispatch!(self.simd, up to Avx512, |cpu| self.evaluate_with(cpu, afterstates, values));
    }
}
