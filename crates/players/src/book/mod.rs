//! The book: excerpts of the endgame tables, which overrule the search where it errs most.
//!
//! A book holds the true values of a few afterstates. If it has that of the move that the search
//! likes best, and that of a better move, the better one is played. A gap in it is thus harmless.

mod selection;

use std::sync::LazyLock;

use oddsmith_engine::{Board, Direction, FourChance};
use oddsmith_search::Advice;
use oddsmith_solve::{MoveValues, Table};

use crate::Tables;

const FILES: [&[u8]; 6] = [
    include_bytes!("../../book/five-128.table"),
    include_bytes!("../../book/five-256.table"),
    include_bytes!("../../book/five-512.table"),
    include_bytes!("../../book/six-128.table"),
    include_bytes!("../../book/six-256.table"),
    include_bytes!("../../book/six-512.table"),
];

/// The book that comes with the crate.
pub(crate) fn bundled() -> Tables {
    static BOOK: LazyLock<Tables> = LazyLock::new(|| {
        Tables::unverified(
            FILES
                .iter()
                .filter_map(|file| Table::from_bytes(file.to_vec()).ok()),
        )
    });
    BOOK.clone()
}

/// `advice` with the book's move first, if the book refutes its best one. That move's value then
/// leads by as much as it does in the book.
pub(crate) fn corrected(book: &Tables, board: &Board, four: FourChance, advice: Advice) -> Advice {
    let [liked, _, ..] = *advice.ranked() else {
        return advice;
    };
    // Tables aim at different goals, so to heed now one and now another would be worse than none.
    let comparison = |&(_, moves): &(_, MoveValues)| {
        let (_, own) = stored(moves).find(|&(direction, _)| direction == liked.direction)?;
        let (best, most) = stored(moves).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (most > own).then_some((best, most / own))
    };
    let Some((best, ratio)) = book.by_preference(board, four).first().and_then(comparison) else {
        return advice;
    };
    let mut moves = advice.ranked().to_vec();
    for rated in moves.iter_mut().filter(|rated| rated.direction == best) {
        rated.value = (liked.value * ratio as f32)
            .min(1.0)
            .max(liked.value.next_up());
    }
    Advice::new(moves, advice.depth(), advice.nodes())
}

/// The moves whose values a table stores. It gives 0 for a move that it lacks, and 1 for any that
/// makes the goal.
fn stored(moves: MoveValues) -> impl Iterator<Item = (Direction, f64)> {
    let values = Direction::ALL
        .into_iter()
        .filter_map(move |direction| Some((direction, moves.get(direction)?.lower_bound())));
    values.filter(|&(_, value)| 0.0 < value && value < 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundled_file_is_whole() {
        assert_eq!(bundled().iter().count(), FILES.len());
        bundled().verify().unwrap();
    }
}
