//! Chooses the reader for a text, and says how the text was read.

use std::fmt;
use std::str::FromStr;

use super::word::{Row, offset};
use super::{ParseBoardError, cleaning, grid, lists, packed, padding, rows, saved};
use crate::{Board, Size};

/// A way to write a board down. It parses from its [keyword](Self::keyword).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardForm {
    /// One exponent a character, also as a hex number or in a link.
    Packed,
    /// Rows of face values: typed, drawn in a frame, or saved from a spreadsheet.
    Rows,
    /// Lists in brackets, as JSON, Python, NumPy and C write them.
    Lists,
    /// The saved game of the original browser game, play2048 or 2048verse.
    Saved,
}

impl BoardForm {
    /// Every form.
    pub const ALL: &[Self] = &[Self::Packed, Self::Rows, Self::Lists, Self::Saved];

    /// `packed`, `rows`, `lists` or `saved`.
    pub fn keyword(self) -> &'static str {
        ["packed", "rows", "lists", "saved"][self as usize]
    }
}

impl FromStr for BoardForm {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let found = Self::ALL
            .iter()
            .find(|form| form.keyword().eq_ignore_ascii_case(text));
        found.copied().ok_or(ParseBoardError::UnknownForm)
    }
}

/// Reads boards of any size, and tells how. By default the text shows its size and its form.
///
/// ```
/// use oddsmith_engine::BoardReader;
///
/// let reading = BoardReader::default().read("My game\n2 4 .\n. 8 .\n. . 2\n")?;
/// assert_eq!(reading.board().rows()[0], [2, 4, 0]);
/// assert_eq!(reading.to_string(), "a 3x3 board in rows of face values; skipped line 1");
/// # Ok::<(), oddsmith_engine::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardReader {
    size: Option<Size>,
    form: Option<BoardForm>,
}

impl BoardReader {
    /// Accepts only this size. That allows the forms that do not show their shape.
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self {
            size: size.into(),
            ..self
        }
    }

    /// Accepts only this form.
    #[must_use]
    pub fn with_form(self, form: impl Into<Option<BoardForm>>) -> Self {
        Self {
            form: form.into(),
            ..self
        }
    }

    /// The board in `text`.
    ///
    /// # Errors
    ///
    /// If the text is no board, one of another size, or has a line that may be a damaged row.
    pub fn read(&self, text: &str) -> Result<BoardReading, ParseBoardError> {
        if text.len() > Board::MAX_TEXT {
            return Err(ParseBoardError::TooLong);
        }
        let reading = match packed::plain(text, self.size) {
            Ok(board) if self.allows(BoardForm::Packed) => {
                BoardReading::new(board, BoardForm::Packed)
            }
            _ => self.read_clean(&cleaning::clean(text))?,
        };
        match (self.size, reading.board.size()) {
            (Some(expected), found) if expected != found => {
                Err(ParseBoardError::OtherSize { expected, found })
            }
            _ => Ok(reading),
        }
    }

    fn allows(&self, form: BoardForm) -> bool {
        self.form.is_none_or(|only| only == form)
    }

    fn read_clean(&self, text: &str) -> Result<BoardReading, ParseBoardError> {
        if ["grid", "board", "boardState"]
            .iter()
            .any(|name| lists::has_rival(text, name))
        {
            return Err(ParseBoardError::Several);
        }
        if self.allows(BoardForm::Saved)
            && let Some(rows) = saved::rows(text)?
        {
            return Ok(BoardReading::new(
                grid::board(rows, self.size)?,
                BoardForm::Saved,
            ));
        }
        if self.allows(BoardForm::Lists)
            && let Some(rows) = lists::rows(text)?
        {
            return self.settle(text, rows, BoardForm::Lists);
        }
        let rows = match self.allows(BoardForm::Rows) {
            true => rows::find(text, self.size),
            false => Err(ParseBoardError::NotFound),
        };
        match rows.and_then(|rows| self.settle(text, rows, BoardForm::Rows)) {
            Err(_) if packed::count(text, self.size) > 1 => Err(ParseBoardError::Several),
            Err(error) if self.allows(BoardForm::Packed) && error != ParseBoardError::Several => {
                let (board, words) = packed::find(text, self.size, error)?;
                Ok(BoardReading::new(board, BoardForm::Packed).around(text, words))
            }
            settled => settled,
        }
    }

    fn settle(
        &self,
        text: &str,
        rows: Vec<Row<'_>>,
        form: BoardForm,
    ) -> Result<BoardReading, ParseBoardError> {
        let words: Vec<&str> = rows.iter().flatten().map(|word| word.text()).collect();
        // Blank lines between bars may belong to tall cells, unless rules separate the rows.
        let rules = text
            .lines()
            .filter(|line| line.contains("==") || line.contains("--"))
            .count();
        let is_closed = text
            .lines()
            .any(|line| line.trim_start().starts_with(['|', '[']));
        let is_tall =
            rows.len() > rows.first().map_or(0, Vec::len).max(4) && rules + 1 < rows.len();
        let is_framed = form == BoardForm::Lists || is_closed && !is_tall;
        let board = grid::board(padding::trim(rows, self.size, is_framed)?, self.size)?;
        let reading = BoardReading::new(board, form).around(text, words);
        let mut skipped = (1..)
            .zip(text.lines())
            .filter(|(number, _)| reading.skipped_lines.binary_search(number).is_ok());
        if skipped.any(|(_, line)| {
            packed::plain(line.trim(), None).is_ok_and(|other| line.contains('0') && other != board)
        }) {
            return Err(ParseBoardError::Several);
        }
        Ok(reading)
    }
}

/// A board, and how its text was read. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardReading {
    board: Board,
    form: BoardForm,
    skipped_lines: Vec<usize>,
}

impl BoardReading {
    fn new(board: Board, form: BoardForm) -> Self {
        Self {
            board,
            form,
            skipped_lines: Vec::new(),
        }
    }

    /// Notes the lines of `text` that say something, but hold none of the board's `words`.
    fn around(mut self, text: &str, words: Vec<&str>) -> Self {
        let mut starts: Vec<usize> = words.iter().map(|word| offset(text, word)).collect();
        starts.sort_unstable();
        let is_skipped = |line: &str| {
            let start = offset(text, line);
            let next = starts.get(starts.partition_point(|&word| word < start));
            line.contains(char::is_alphanumeric)
                && next.is_none_or(|&word| word > start + line.len())
        };
        self.skipped_lines = (1..)
            .zip(text.lines())
            .filter(|(_, line)| is_skipped(line))
            .map(|(number, _)| number)
            .collect();
        self
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The form that the text was taken to have.
    pub fn form(&self) -> BoardForm {
        self.form
    }

    /// The titles, headers and notes, as line numbers from 1.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped_lines
    }
}

impl fmt::Display for BoardReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        let form = [
            "packed notation",
            "rows of face values",
            "lists of face values",
            "a saved game",
        ];
        write!(
            f,
            "a {} board in {}",
            self.board.size(),
            form[self.form as usize]
        )?;
        let lines = &self.skipped_lines;
        let shown = Vec::from_iter(lines.iter().take(SHOWN).map(usize::to_string)).join(", ");
        match lines.len() {
            0 => Ok(()),
            1 => write!(f, "; skipped line {shown}"),
            2..=SHOWN => write!(f, "; skipped lines {shown}"),
            _ => write!(f, "; skipped lines {shown}, …"),
        }
    }
}
