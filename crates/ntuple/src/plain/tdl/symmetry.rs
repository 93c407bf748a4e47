//! Detects weights that TDL2048+ trained without symmetry, which its files do not record.
//!
//! By default TDL2048+ updates a table once for each of a board's eight images, as oddsmith does.
//! But a network such as `-n 0123:0123` reads its table for the board alone, and gives the same kind
//! of file. Summing such a table over eight images would give values that nobody trained.
//!
//! Symmetric training leaves a trace. Take the pattern `012345`, whose cells 0 to 3 are mirrored
//! onto 3 to 0. If a board with the top row `2 4 8 16` was trained, so was one with `16 8 4 2`. So the
//! top rows of the entries that training has changed form a set that equals its mirror image. If
//! a symmetry maps the whole pattern onto itself, mirrored entries even have the same weight.

use std::collections::HashSet;

use oddsmith_engine::{Cell, Size, Symmetry};

use crate::Pattern;

/// A table with fewer trained entries than this is too empty to judge.
const LEAST_TRAINED: usize = 32;

/// Whether two patterns are images of one another. Only a network without symmetry has a use for that.
pub(super) fn has_images(patterns: &[Pattern]) -> bool {
    let least_image = |pattern: &Pattern| {
        let cells =
            |symmetry| image(pattern, symmetry).fold(0u16, |set, cell| set | 1 << cell.index());
        Symmetry::ALL.map(cells).into_iter().min()
    };
    HashSet::<_>::from_iter(patterns.iter().map(least_image)).len() < patterns.len()
}

/// Whether symmetric training cannot have given these `weights`, which are in the file's order.
pub(super) fn is_broken(pattern: &Pattern, weights: &[f32]) -> bool {
    let Some(overlap) = largest_overlap(pattern) else {
        return false;
    };
    // No game fills a pattern with 32768s, so the last entry still has the initial weight.
    let initial = weights[weights.len() - 1];
    let trained = || (0..weights.len()).filter(|&index| weights[index] != initial);
    if trained().nth(LEAST_TRAINED - 1).is_none() {
        return false;
    }
    let nibble = |index: usize, place: usize| index >> (4 * place) & 15;

    // The tiles that trained entries have on the overlap (bit 0), and on its image (bit 1).
    let mut seen = vec![0u8; 1 << (4 * overlap.len())];
    let (mut paired, mut unequal) = (0, 0);
    for index in trained() {
        let (mut here, mut there) = (0, 0);
        for &(from, to) in overlap.iter().rev() {
            (here, there) = (
                here << 4 | nibble(index, from),
                there << 4 | nibble(index, to),
            );
        }
        seen[here] |= 1;
        seen[there] |= 2;
        if overlap.len() == pattern.cells().len() && there != index {
            // Threads that train without locks lose some updates, so twins can differ a little.
            let (own, twin) = (weights[index] - initial, weights[there] - initial);
            paired += 1;
            unequal += usize::from((own - twin).abs() > 0.1 * own.abs().max(twin.abs()));
        }
    }
    let count = |bits| seen.iter().filter(|&&seen| seen == bits).count();
    100 * count(1) > count(3) || 2 * unequal > paired
}

fn image(pattern: &Pattern, symmetry: Symmetry) -> impl Iterator<Item = Cell> {
    (pattern.cells().iter()).filter_map(move |&cell| symmetry.cell(cell, Size::STANDARD))
}

/// For the symmetry that keeps the most cells within the pattern while it moves some: the place of
/// each such cell in the pattern, and the place that it goes to.
fn largest_overlap(pattern: &Pattern) -> Option<Vec<(usize, usize)>> {
    let place = |cell| pattern.cells().iter().position(|&own| own == cell);
    let overlap = |symmetry| {
        let places = image(pattern, symmetry).enumerate();
        Vec::from_iter(places.filter_map(|(from, cell)| Some((from, place(cell)?))))
    };
    let moves = |overlap: &Vec<(usize, usize)>| overlap.iter().any(|(from, to)| from != to);
    Symmetry::ALL
        .map(overlap)
        .into_iter()
        .filter(moves)
        .max_by_key(Vec::len)
}
