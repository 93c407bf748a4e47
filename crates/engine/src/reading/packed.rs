//! The packed notation, as people dress it: in quotes, in groups, as a hex literal, under a title.

use super::word::Word;
use super::{ParseBoardError, line};
use crate::{Board, Size};

/// The packed board in `text`. `otherwise` is why it is no board of face values.
pub(super) fn find(
    text: &str,
    size: Option<Size>,
    otherwise: ParseBoardError,
) -> Result<Board, ParseBoardError> {
    let lines = text.lines().map(line::without_comment);
    let lines = lines.map(|line| line::after_label(line).unwrap_or(line));
    let words =
        lines.map(|line| Word::new(line.trim_end_matches([',', ';', '.', '}', ' ', '\t'])).text());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if let Some(board) = grouped(&words, size.unwrap_or_default()) {
        return Ok(board);
    }
    let is_token = |word: &&&str| word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_long = |word: &&&str| word.len() >= 16 && word.contains(|c: char| c.is_ascii_digit());
    if otherwise != ParseBoardError::NotFound
        && !words.iter().filter(is_token).any(|word| is_long(&word))
    {
        return Err(otherwise);
    }
    let tokens = words.iter().filter(is_token);
    let tokens =
        tokens.filter(|word| word.contains(|c: char| c.is_ascii_digit()) || word.len() == 16);
    let mut readings: Vec<_> = tokens
        .map(|word| (word.len(), literal(word, size)))
        .collect();
    if readings.iter().filter(|(_, board)| board.is_ok()).count() > 1 {
        return Err(ParseBoardError::Several);
    }
    readings.sort_by_key(|(length, board)| (board.is_ok(), *length));
    readings.pop().map_or(Err(otherwise), |(_, board)| board)
}

fn literal(word: &str, size: Option<Size>) -> Result<Board, ParseBoardError> {
    let Some(hex) = word.strip_prefix("0x").or(word.strip_prefix("0X")) else {
        let square = Size::new(3, 3).ok().filter(|_| word.len() == 9);
        return Board::from_packed(&word.replace('_', ""), size.or(square).unwrap_or_default());
    };
    let size = size.unwrap_or_default();
    let digits = hex
        .trim_end_matches("u64")
        .trim_end_matches(['u', 'U', 'l', 'L'])
        .replace('_', "");
    // A number is printed without its leading zeros; one that has some and is short was cut.
    let width = if digits.starts_with('0') || digits.is_empty() {
        0
    } else {
        size.cells().len()
    };
    Board::from_packed(&format!("{digits:0>width$}"), size)
}

/// `0012 0341 2567 ba98`. A leading zero or a letter shows that the groups are not face values.
fn grouped(words: &[&str], size: Size) -> Option<Board> {
    let groups = words
        .iter()
        .flat_map(|word| word.split([' ', '/', '-', '|', ',', '\t']));
    let groups: Vec<&str> = groups.filter(|group| !group.is_empty()).collect();
    let is_marked = |group: &&str| group.starts_with('0') || group.contains(char::is_alphabetic);
    let fits =
        groups.iter().all(|group| group.len() == size.columns()) && groups.iter().any(is_marked);
    Board::from_packed(&groups.concat(), size)
        .ok()
        .filter(|_| fits)
}
