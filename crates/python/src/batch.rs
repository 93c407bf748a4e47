//! The games of an environment. Arrays cross as bytes, which NumPy then views without a copy.

use oddsmith::engine::{self, Board, Direction, GameId, Size};
use oddsmith_ask::Error;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::Arguments;
use crate::board::{self, direction_of};
use crate::coach::read_rules;
use crate::error::{bad_value, exception};

/// This many games take about 5 GB.
const MAX_GAMES: usize = 10_000_000;

/// A step of fewer games takes less time than getting the GIL back may.
const DETACHED_FROM: usize = 1 << 14;

type Bytes<'py> = Bound<'py, PyByteArray>;

/// Games of 2048 that move in step.
#[pyclass(module = "oddsmith._native")]
pub(crate) struct GameBatch(engine::GameBatch);

/// An array with `N` bytes for each of the `items`.
fn array<'py, T, const N: usize>(
    py: Python<'py>,
    items: &[T],
    bytes: impl Fn(&T) -> [u8; N],
) -> PyResult<Bytes<'py>> {
    PyByteArray::new_with(py, N * items.len(), |array| {
        (array.as_chunks_mut().0.iter_mut().zip(items))
            .for_each(|(place, item)| *place = bytes(item));
        Ok(())
    })
}

#[inline(always)]
fn write_exponents(board: &Board, size: Size, cells: &mut [u8]) {
    for (row, tiles) in cells.chunks_exact_mut(size.columns()).zip(board.grid()) {
        (row.iter_mut().zip(tiles)).for_each(|(cell, tile)| *cell = tile.exponent());
    }
}

impl GameBatch {
    fn exponents<'py>(
        &self,
        py: Python<'py>,
        boards: impl Iterator<Item = Board>,
        count: usize,
    ) -> PyResult<Bytes<'py>> {
        let size = self.0.rules().size();
        let cells = size.rows() * size.columns();
        PyByteArray::new_with(py, cells * count, |array| {
            if size == Size::STANDARD {
                // With a constant size, this compiles to four moves.
                let places = array.as_chunks_mut::<16>().0.iter_mut();
                places
                    .zip(boards)
                    .for_each(|(place, board)| write_exponents(&board, Size::STANDARD, place));
            } else {
                let places = array.chunks_exact_mut(cells);
                places
                    .zip(boards)
                    .for_each(|(place, board)| write_exponents(&board, size, place));
            }
            Ok(())
        })
    }
}

#[pymethods]
impl GameBatch {
    #[new]
    fn new(request: Arguments) -> PyResult<Self> {
        let rules = read_rules(&request)?.rules();
        let first = GameId::new(request.required("seed")?, request.or_default("first")?);
        match request.required("num_envs")? {
            0 => Err(bad_value("num_envs must be at least 1")),
            count @ ..=MAX_GAMES => Ok(Self(
                request
                    .py()
                    .detach(|| engine::GameBatch::new(rules, first, count)),
            )),
            _ => Err(exception(Error::over_limit(format!(
                "the limit is {MAX_GAMES} environments"
            )))),
        }
    }

    /// The numbers of rows and columns, and the exponent of the largest possible tile.
    fn limits(&self) -> ((usize, usize), u8) {
        let size = self.0.rules().size();
        (board::shape(size), size.max_tile().exponent())
    }

    /// Plays one action, of 64 bits, in each game. If any is invalid, none is played.
    fn step(&mut self, py: Python<'_>, actions: &[u8]) -> PyResult<()> {
        let (actions, count) = (actions.as_chunks().0, self.0.games().len());
        if actions.len() != count {
            return Err(bad_value(format!(
                "give {count} actions, not {}",
                actions.len()
            )));
        }
        let actions = actions.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        if actions.clone().fold(0, |bits, action| bits | action) & !3 != 0 {
            actions
                .clone()
                .try_for_each(|action| direction_of(action).map(drop))?;
        }
        let directions = Vec::from_iter(actions.map(|action| Direction::ALL[action as usize & 3]));
        if count < DETACHED_FROM {
            self.0.step(&directions);
        } else {
            py.detach(|| self.0.step(&directions));
        }
        Ok(())
    }

    /// The exponents (uint8), gains (float64), ends (bool), legal moves (int8) and scores (int64).
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<[Bytes<'py>; 5]> {
        let (games, legal) = (self.0.games(), self.0.legal_moves());
        Ok([
            self.exponents(py, games.iter().map(|game| *game.board()), games.len())?,
            array(py, self.0.gains(), |&gain| f64::from(gain).to_ne_bytes())?,
            array(py, legal, |legal| [u8::from(*legal == [false; 4])])?,
            array(py, legal, |legal| legal.map(u8::from))?,
            array(py, games, |game| game.score().to_ne_bytes())?,
        ])
    }

    /// For each game and action, the exponents (uint8) before the new tile, and the gain (float64).
    fn afterstates<'py>(&self, py: Python<'py>) -> PyResult<[Bytes<'py>; 2]> {
        let mut gains = Vec::with_capacity(4 * self.0.games().len());
        let moves = self
            .0
            .games()
            .iter()
            .flat_map(|game| Direction::ALL.map(|way| (game.board(), way)));
        let boards = moves.map(|(board, direction)| {
            let slide = board.slide(direction).ok().flatten();
            gains.push(slide.map_or(0, |slide| slide.gain));
            slide.map_or(*board, |slide| slide.after)
        });
        let exponents = self.exponents(py, boards, 4 * self.0.games().len())?;
        Ok([
            exponents,
            array(py, &gains, |&gain| f64::from(gain).to_ne_bytes())?,
        ])
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0.clone())
    }

    fn boards(&self) -> Vec<board::Board> {
        self.0
            .games()
            .iter()
            .map(|game| board::Board(*game.board()))
            .collect()
    }
}
