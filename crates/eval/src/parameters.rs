//! Weights as a flat vector that an optimiser can move through.
//!
//! Only arithmetic and square roots are used, which round alike on every platform.

use oddsmith_engine::{Size, Tile};

use crate::{Formation, MatrixWeights, Scale, ScoreWeights, Term, TileWeights};

/// Offsets are held to this, which keeps every factor finite.
const MAX_OFFSET: f64 = 20.0;

/// Weights that can be tuned, as offsets from their present values.
///
/// All offsets are on one scale: 0 changes nothing, and ±1 is a large change, such as a weight
/// nearly three times as large or as small. A weight keeps its sign, so a term that is switched off
/// stays off. Changed values are rounded to five digits.
///
/// ```
/// use oddsmith_eval::{MatrixWeights, Tunable};
///
/// let weights = MatrixWeights::default();
/// let mut offsets = vec![0.0; weights.parameter_count()];
/// assert_eq!(weights.adjusted(&offsets), weights);
/// offsets[0] = 0.5;
/// assert_ne!(weights.adjusted(&offsets), weights);
/// ```
pub trait Tunable: Sized {
    /// How many offsets [`Tunable::adjusted`] reads.
    fn parameter_count(&self) -> usize;

    /// These weights moved by `offsets`. Missing offsets count as 0.
    #[must_use]
    fn adjusted(&self, offsets: &[f64]) -> Self;
}

macro_rules! tunable {
    ($weights:ty, $adjust:ident) => {
        impl Tunable for $weights {
            fn parameter_count(&self) -> usize {
                let mut offsets = Offsets {
                    values: &[],
                    taken: 0,
                };
                $adjust(&mut self.clone(), &mut offsets);
                offsets.taken
            }

            fn adjusted(&self, values: &[f64]) -> Self {
                let mut weights = self.clone();
                $adjust(&mut weights, &mut Offsets { values, taken: 0 });
                weights
            }
        }
    };
}

tunable!(ScoreWeights, adjust_score);
tunable!(MatrixWeights, adjust_matrices);

struct Offsets<'a> {
    values: &'a [f64],
    taken: usize,
}

impl Offsets<'_> {
    fn take(&mut self) -> f64 {
        let offset = self
            .values
            .get(self.taken)
            .filter(|offset| !offset.is_nan());
        self.taken += 1;
        offset.map_or(0.0, |offset| offset.clamp(-MAX_OFFSET, MAX_OFFSET))
    }

    /// Multiplies `weight` by the next offset's factor. Zero takes no offset, as none could move it.
    fn scale(&mut self, weight: &mut f64, reach: f64) {
        if *weight != 0.0 {
            set(weight, *weight * factor(reach * self.take()));
        }
    }
}

/// Close to e^`offset` near 0, and like it turned into its reciprocal by a change of sign.
fn factor(offset: f64) -> f64 {
    let root = offset / 2.0 + (1.0 + offset * offset / 4.0).sqrt();
    root * root
}

fn set(weight: &mut f64, value: f64) {
    if *weight != value {
        *weight = format!("{value:.4e}").parse().unwrap_or(value);
    }
}

/// Scales the step in weight from each tile to the next, so the tiles keep their order.
///
/// The first two offsets tilt all steps together, as a power of the exponent and of the face value,
/// which carries along the large tiles that few games see. The step up to 32 is the pivot.
fn adjust_tiles(tiles: &TileWeights, shift: f64, offsets: &mut Offsets<'_>) -> TileWeights {
    const PIVOT: u8 = 5;
    let (power, growth) = (offsets.take(), offsets.take());
    let tilt = |exponent: u8| -> f64 {
        let rise = |to: u8| factor(power / f64::from(to) + 0.1 * growth);
        (2..=exponent).map(rise).product()
    };
    let (mut previous, mut change) = (0.0, -shift);
    TileWeights::from_fn(|tile| {
        let mut weight = tiles.get(tile);
        let scale = tilt(tile.exponent()) / tilt(PIVOT) * factor(0.2 * offsets.take());
        change += (weight - previous) * (scale - 1.0);
        previous = weight;
        set(&mut weight, previous + change);
        weight
    })
}

fn adjust_score(weights: &mut ScoreWeights, offsets: &mut Offsets<'_>) {
    weights.tiles = adjust_tiles(&weights.tiles, 0.0, offsets);
    offsets.scale(&mut weights.loss, 1.0);
    let has_phases = weights.phases.len() > 1;
    for &term in Term::ALL {
        let is_used = weights.phases.iter().any(|phase| phase.terms[term] != 0.0);
        let shared = if is_used { factor(offsets.take()) } else { 1.0 };
        for phase in &mut weights.phases {
            let weight = &mut phase.terms[term];
            set(weight, *weight * shared);
            if has_phases {
                offsets.scale(weight, 0.5);
            }
        }
    }
}

fn adjust_matrices(weights: &mut MatrixWeights, offsets: &mut Offsets<'_>) {
    // Taking the same amount off every tile puts a price on filling a cell.
    let unit = (weights.tiles.get(Tile::FOUR) - weights.tiles.get(Tile::TWO)).abs();
    let shift = 8.0 * unit * offsets.take();
    weights.tiles = adjust_tiles(&weights.tiles, shift, offsets);
    let has_rivals = weights.formations.len() > 1;
    for formation in &mut weights.formations {
        adjust_formation(formation, offsets);
        if has_rivals {
            offsets.scale(&mut formation.share, 0.05);
        }
    }

    let heaviest = weights
        .formations
        .iter()
        .map(heaviest_cell)
        .fold(0.0, f64::max);
    let offset = offsets.take();
    let mut loss = match weights.loss {
        0.0 => 0.0 - offset * offset * 256.0 * unit * heaviest,
        loss => loss * factor(offset),
    };
    if shift > 0.0 {
        // Live boards must not sink to the value of a lost one.
        loss -= 16.0 * shift * heaviest;
    }
    set(&mut weights.loss, loss);
}

fn adjust_formation(formation: &mut Formation, offsets: &mut Offsets<'_>) {
    let before = heaviest_cell(formation);
    match &mut formation.scale {
        Scale::Base(base) => offsets.scale(base, 0.15),
        Scale::Linear => {
            for priority in formation.priorities.as_flattened_mut() {
                offsets.scale(priority, 0.3);
            }
        }
    }
    // The heaviest cell keeps its weight, or any change of base would settle which formation wins.
    let (share, after) = (formation.share, heaviest_cell(formation));
    if after > 0.0 {
        set(&mut formation.share, share * (before / after));
    }
}

fn heaviest_cell(formation: &Formation) -> f64 {
    let weights = Size::STANDARD
        .cells()
        .map(|cell| formation.cell_weight(cell).abs());
    weights.fold(0.0, f64::max)
}
