//! Where each tile went in a slide, so that the page can animate it without knowing the rules.

use oddsmith::engine::{Board, Cell, Direction};

/// `[from, to]` for each tile of `before`, each as `[row, column]`.
pub(super) fn trails(before: &Board, after: &Board, direction: Direction) -> Vec<[[usize; 2]; 2]> {
    let from_wall = |board: &Board| {
        let mut cells: Vec<Cell> = board
            .size()
            .cells()
            .filter(|&cell| !board.tile(cell).is_empty())
            .collect();
        cells.sort_by_key(|cell| match direction {
            Direction::Up => (cell.column(), cell.row()),
            Direction::Down => (cell.column(), 3 - cell.row()),
            Direction::Left => (cell.row(), cell.column()),
            Direction::Right => (cell.row(), 3 - cell.column()),
        });
        cells
    };
    // Tiles keep their order, so each new tile comes from the next old one, or the next two.
    let (mut sources, mut trails) = (from_wall(before).into_iter().peekable(), Vec::new());
    for to in from_wall(after) {
        let is_kept = sources
            .peek()
            .is_some_and(|&from| before.tile(from) == after.tile(to));
        let arrivals = sources.by_ref().take(if is_kept { 1 } else { 2 });
        trails.extend(arrivals.map(|from| [from, to].map(|cell| [cell.row(), cell.column()])));
    }
    trails
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_tiles_of_a_merge_go_to_one_cell() {
        let before: Board = "2 2 2 / 4 . .".parse().unwrap();
        let after = before.slide(Direction::Right).unwrap().unwrap().after;
        let expected = [
            [[0, 2], [0, 2]],
            [[0, 1], [0, 2]],
            [[0, 0], [0, 1]],
            [[1, 0], [1, 2]],
        ];
        assert_eq!(trails(&before, &after, Direction::Right), expected);
    }
}
