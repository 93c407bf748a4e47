//! The 2048 board. It is a class of this crate, because a player in Python gets one for every move.

use oddsmith::engine::{self, Direction, Size, Tile};
use oddsmith_ask::coach::GivenBoard;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::error::{OrRaise, bad_type, bad_value};
use crate::json;

/// A 2048 position on a board of 2 to 8 rows and columns. It is immutable and hashable.
///
/// `tiles` holds rows of face values, as lists or as an array, with 0 for an empty cell. It can also
/// be text in any form that the command reads, such as `"2 2 . / 4 8 . / 16 32 64"`.
#[pyclass(frozen, eq, hash, module = "oddsmith")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Board(pub(crate) engine::Board);

pub(crate) fn read_board(tiles: &Bound<'_, PyAny>) -> PyResult<engine::Board> {
    match tiles.cast::<Board>() {
        Ok(board) => Ok(board.get().0),
        Err(_) => json::read(tiles).map(|GivenBoard(board)| board),
    }
}

/// Reads a name such as `"left"`, or an action from 0 to 3.
pub(crate) fn read_direction(given: &Bound<'_, PyAny>) -> PyResult<Direction> {
    if let Ok(name) = given.cast::<PyString>() {
        return name.to_str()?.parse().or_raise();
    }
    let action = given
        .extract()
        .map_err(|_| bad_type("a direction, or an action from 0 to 3", given));
    direction_of(action?)
}

#[inline]
pub(crate) fn direction_of(action: i64) -> PyResult<Direction> {
    match action {
        0..4 => Ok(Direction::ALL[action as usize]),
        _ => Err(bad_value(format!(
            "an action is 0 to 3 for up, down, left and right, not {action}"
        ))),
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(tiles: &Bound<'_, PyAny>) -> PyResult<Self> {
        read_board(tiles).map(Self)
    }

    /// The board of an environment's observation, which holds the base-2 logarithm of each tile.
    #[staticmethod]
    fn from_exponents(exponents: &Bound<'_, PyAny>) -> PyResult<Self> {
        let value = |exponent: u8| match Tile::from_exponent(exponent) {
            Some(tile) => Ok(tile.value()),
            None => Err(bad_value(format!("no tile has the exponent {exponent}"))),
        };
        let row = |row: Vec<u8>| row.into_iter().map(value).collect::<PyResult<Vec<u32>>>();
        let rows = json::read::<Vec<Vec<u8>>>(exponents)?.into_iter().map(row);
        let board = engine::Board::from_rows(&rows.collect::<PyResult<Vec<_>>>()?);
        board.map(Self).or_raise()
    }

    /// The face values row by row, with 0 for an empty cell.
    #[getter]
    fn rows(&self) -> Vec<Vec<u32>> {
        self.0.rows()
    }

    /// The numbers of rows and of columns.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        shape(self.0.size())
    }

    /// The value of the largest tile.
    #[getter]
    fn max_tile(&self) -> u32 {
        self.0.max_tile().value()
    }

    /// The row and column of each cell that holds no tile.
    #[getter]
    fn empty_cells(&self) -> Vec<(usize, usize)> {
        self.0
            .empty_cells()
            .map(|cell| (cell.row(), cell.column()))
            .collect()
    }

    /// The moves that can be played, in the order up, down, left, right.
    #[getter]
    fn legal_moves(&self) -> Vec<&'static str> {
        self.0.legal_moves().map(Direction::name).collect()
    }

    /// Whether no move can be played.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The board after a move but before the new tile, and the points earned.
    ///
    /// The move is a name or an action from 0 to 3. An illegal move raises `ValueError`.
    fn slide(&self, direction: &Bound<'_, PyAny>) -> PyResult<(Self, u32)> {
        let direction = read_direction(direction)?;
        let slide = self.0.slide(direction);
        let slide = slide
            .or_raise()?
            .ok_or(engine::MoveError::Illegal(direction))
            .or_raise()?;
        Ok((Self(slide.after), slide.gain))
    }

    /// This board with a tile of `value` on one cell. Rows and columns count from 0.
    fn with_tile(
        &self,
        row: &Bound<'_, PyAny>,
        column: &Bound<'_, PyAny>,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (row, column) = (json::read(row)?, json::read(column)?);
        let cell = engine::Cell::new(row, column);
        let cell =
            cell.ok_or_else(|| bad_value(format!("no board has the cell ({row}, {column})")))?;
        let tile = Tile::from_value(json::read(value)?).or_raise()?;
        self.0.with_tile(cell, tile).map(Self).or_raise()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(bad_value(
                "a board cannot be viewed as an array without a copy",
            ));
        }
        py.import("numpy")?
            .call_method1("array", (self.rows(), dtype))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<Vec<u32>>,)) {
        (py.get_type::<Self>(), (self.rows(),))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board({:?})", self.rows())
    }

    fn _repr_html_(&self) -> String {
        let cell = |&value: &u32| match value {
            0 => "<td>·</td>".to_owned(),
            _ => format!("<td>{value}</td>"),
        };
        let row = |row: &Vec<u32>| format!("<tr>{}</tr>", String::from_iter(row.iter().map(cell)));
        format!(
            "<table>{}</table>",
            String::from_iter(self.rows().iter().map(row))
        )
    }
}

pub(crate) fn shape(size: Size) -> (usize, usize) {
    (size.rows(), size.columns())
}
