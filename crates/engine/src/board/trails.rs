//! Where each tile goes in a slide, so that a display can animate it without knowing the rules.

use super::SIDE;
use crate::{Board, Cell, Direction};

impl Board {
    /// The cell that each tile leaves and the one where it ends, for a move in `direction`. Both tiles
    /// of a merge end on one cell. If the move is illegal, every tile stays.
    ///
    /// ```
    /// use oddsmith_engine::{Board, Direction};
    ///
    /// let trails = "2 2 2 / . . .".parse::<Board>()?.trails(Direction::Right);
    /// let columns = Vec::from_iter(trails.iter().map(|(from, to)| (from.column(), to.column())));
    /// assert_eq!(columns, [(2, 2), (1, 2), (0, 1)]);
    /// # Ok::<(), oddsmith_engine::ParseBoardError>(())
    /// ```
    pub fn trails(&self, direction: Direction) -> Vec<(Cell, Cell)> {
        let slide = self.slide(direction).ok().flatten();
        let after = slide.map_or(*self, |slide| slide.after);
        let from_wall = |board: &Board| {
            let cells = board.size().cells();
            let mut cells = Vec::from_iter(cells.filter(|&cell| !board.tile(cell).is_empty()));
            cells.sort_by_key(|cell| match direction {
                Direction::Up => (cell.column(), cell.row()),
                Direction::Down => (cell.column(), SIDE - cell.row()),
                Direction::Left => (cell.row(), cell.column()),
                Direction::Right => (cell.row(), SIDE - cell.column()),
            });
            cells
        };
        // Tiles keep their order, so each new tile comes from the next old one, or the next two.
        let (mut sources, mut trails) = (from_wall(self).into_iter().peekable(), Vec::new());
        for to in from_wall(&after) {
            let is_kept = (sources.peek()).is_some_and(|&from| self.tile(from) == after.tile(to));
            let arrivals = sources.by_ref().take(if is_kept { 1 } else { 2 });
            trails.extend(arrivals.map(|from| (from, to)));
        }
        trails
    }
}
