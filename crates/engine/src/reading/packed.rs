//! The packed notation, as people dress it: in quotes, in groups, as a hex literal, in a link.

use super::word::Word;
use super::{ParseBoardError, grid, line};
use crate::{Board, Size, Tile};

/// `0-9a-p` covers the exponents up to that of the largest tile.
const RADIX: u32 = Tile::MAX.exponent() as u32 + 1;

/// Exactly one exponent for each cell. Without a size, the board is square.
pub(crate) fn plain(text: &str, size: Option<Size>) -> Result<Board, ParseBoardError> {
    let tile = |c: char| {
        c.to_digit(RADIX)
            .map(|exponent| Tile(exponent as u8))
            .ok_or(ParseBoardError::Character(c))
    };
    let tiles = text.chars().map(tile).collect::<Result<Vec<_>, _>>()?;
    let found = tiles.len();
    let size = size.or(grid::square(found)).unwrap_or_default();
    if found != size.cells().len() {
        return Err(ParseBoardError::Length { size, found });
    }
    let mut cells = size.cells().zip(tiles).zip(text.chars());
    cells.try_fold(Board::empty(size), |board, ((cell, tile), digit)| {
        (board.with_tile(cell, tile)).map_err(|_| ParseBoardError::Character(digit))
    })
}

/// The packed board in `text`, and the words that hold it. `otherwise` is why it is no board of face
/// values.
pub(super) fn find(
    text: &str,
    size: Option<Size>,
    otherwise: ParseBoardError,
) -> Result<(Board, Vec<&str>), ParseBoardError> {
    let words = text.lines().map(|line| {
        link(line).unwrap_or_else(|| {
            let line = line::without_comment(line);
            let line = line::after_label(line).unwrap_or(line);
            Word::new(line.trim_end_matches([',', ';', '}', ' ', '\t'])).text()
        })
    });
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if let Some(board) = grouped(&words, size)? {
        return Ok((board, words));
    }
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let tokens = words.iter().map(|word| word.trim_end_matches('.'));
    let tokens = tokens.filter(|word| {
        word.chars().all(|c| c.is_alphanumeric() || c == '_')
            && (has_digit(word) || word.len() == 16)
    });
    let mut readings: Vec<_> = tokens.map(|word| (word, literal(word, size))).collect();
    let is_long = |word: &str| word.len() >= 16 && has_digit(word);
    if otherwise != ParseBoardError::NotFound
        && !text.contains("/p/")
        && !readings
            .iter()
            .any(|(word, board)| is_long(word) || word.len() >= 9 && board.is_ok())
    {
        return Err(otherwise);
    }
    readings.sort_by_key(|(word, board)| (board.is_ok(), word.len()));
    let (word, board) = readings.pop().ok_or(otherwise)?;
    let board = board?;
    // A second board is one too many, even if it is damaged.
    if readings
        .iter()
        .any(|(other, board)| board.is_ok() || is_long(other) && other.len() == word.len())
    {
        return Err(ParseBoardError::Several);
    }
    Ok((board, vec![word]))
}

/// How many words of `text` are whole boards.
pub(super) fn count(text: &str, size: Option<Size>) -> usize {
    let words = text.split([' ', ',', ';', '\t', '\n']);
    words
        .filter(|word| word.len() >= 16 && word.contains('0') && plain(word, size).is_ok())
        .count()
}

/// 2048verse links to a position as `https://2048verse.com/p/1234000100000000`.
fn link(line: &str) -> Option<&str> {
    line.split_once("/p/")?
        .1
        .split(|c: char| !c.is_alphanumeric())
        .next()
}

fn literal(word: &str, size: Option<Size>) -> Result<Board, ParseBoardError> {
    let Some(hex) = word.strip_prefix("0x").or(word.strip_prefix("0X")) else {
        return plain(&word.replace('_', ""), size);
    };
    let size = size.unwrap_or(Size::STANDARD);
    let digits = hex
        .trim_end_matches("u64")
        .trim_end_matches(['u', 'U', 'l', 'L'])
        .replace('_', "");
    // A number is printed without its leading zeros; one that has some and is short was cut.
    let width = if digits.starts_with('0') || digits.is_empty() {
        0
    } else {
        size.rows() * size.columns()
    };
    plain(&format!("{digits:0>width$}"), Some(size))
}

/// `0012 0341 2567 ba98`. A leading zero or a letter shows that the groups are not face values.
fn grouped(words: &[&str], size: Option<Size>) -> Result<Option<Board>, ParseBoardError> {
    let groups = words
        .iter()
        .flat_map(|word| word.split([' ', '/', '-', '|', ',', '\t']));
    let groups: Vec<&str> = groups.filter(|group| !group.is_empty()).collect();
    let size = size.or(grid::square(groups.len().pow(2)));
    let Some(size) = size.filter(|size| {
        groups.len() == size.rows() && groups.iter().all(|group| group.len() == size.columns())
    }) else {
        return Ok(None);
    };
    let cells = groups.concat();
    let is_marked = |group: &&str| group.starts_with('0') || group.contains(char::is_alphabetic);
    let are_tiles = groups.iter().all(|group| Word::new(group).tile().is_some());
    match plain(&cells.replace(['.', '_'], "0"), Some(size)) {
        Ok(board) if groups.iter().any(is_marked) && !cells.contains(['.', '_']) => Ok(Some(board)),
        Ok(_) if !are_tiles => Err(ParseBoardError::Unspaced),
        _ => Ok(None),
    }
}
