//! Lists in brackets, as Python, NumPy, SymPy, JSON, MATLAB, Julia and Mathematica write them.
//!
//! A row ends at a closing bracket or a semicolon. It also ends with its line, unless it has brackets
//! of its own within others: NumPy wraps long rows.

use super::line::Line;
use crate::Error;
use crate::format::{FormatError, Result};
use crate::limits::MAX_MATRIX_LINES;
use crate::number::{looks_like_number, quote};

const OPENING: [char; 6] = ['[', '(', '{', '⎡', '⎢', '⎣'];
const CLOSING: [char; 6] = [']', ')', '}', '⎤', '⎥', '⎦'];

/// Calls that only wrap a number, or a numerator and a denominator.
const WRAPPERS: [&str; 8] = [
    "Rational", "Fraction", "Integer", "S", "float64", "float32", "int64", "int32",
];

/// A stretch of text between two brackets or ends of rows.
struct Piece {
    line: usize,
    text: String,
    is_inside: bool,
    follows_bracket: bool,
}

/// The rows, with a comment for each line that has anything else. `None` if the numbers are not in
/// brackets, as in R's `[1,] 0.5 0.5`.
pub(super) fn lines(text: &str) -> Result<Option<Vec<Line>>> {
    if !text.contains(OPENING) {
        return Ok(None);
    }
    let (pieces, is_closed) = pieces(text);
    let (mut inside, mut outside) = (0, 0);
    for piece in &pieces {
        let words = piece
            .text
            .split([' ', '\t', ',', ';', '|', '"'])
            .filter(|word| !word.is_empty());
        let are_numbers: Vec<bool> = words.map(looks_like_number).collect();
        if !piece.is_inside && are_numbers.windows(2).any(|pair| pair == [true, true]) {
            return Ok(None);
        }
        *if piece.is_inside {
            &mut inside
        } else {
            &mut outside
        } += are_numbers.iter().filter(|&&is| is).count();
    }
    if inside <= outside {
        return Ok(None);
    } else if !is_closed {
        return Err(FormatError::at(
            text.lines().count(),
            "a bracket is never closed: the text seems to be cut short",
        ));
    }
    Error::check(
        "rows in brackets",
        pieces.len() as u64,
        10 * MAX_MATRIX_LINES as u64,
    )?;
    let line = |piece: &Piece| {
        let code = piece.text.trim_start_matches([')', ' ']);
        let operates = piece.follows_bracket
            && code.starts_with(['.', '\'', '*', '/', '^', '+', '-', '@'])
            && !code.starts_with("//");
        match piece.is_inside {
            true => Some(Ok(Line::spaced(
                piece.line,
                &piece
                    .text
                    .replace(',', " ")
                    .replace('\'', "\"")
                    .replace("//", "/"),
            ))),
            false if operates || code.to_lowercase().ends_with("transpose(") => {
                let problem = format!(
                    "`{}` would change the matrix, but code is not run: print the result",
                    quote(code)
                );
                Some(Err(FormatError::at(piece.line, problem)))
            }
            false => {
                let is_note = !piece.follows_bracket && !code.trim_end().ends_with(['(', '=', ':']);
                (is_note && code.contains(char::is_alphanumeric))
                    .then(|| Ok(Line::new(piece.line, ["#"])))
            }
        }
    };
    pieces
        .iter()
        .filter_map(line)
        .collect::<Result<_>>()
        .map(Some)
}

/// The pieces that hold anything, and whether every bracket is closed.
fn pieces(text: &str) -> (Vec<Piece>, bool) {
    let (mut pieces, mut depth) = (Vec::new(), 0usize);
    let new = |line, depth, follows_bracket| Piece {
        line,
        text: String::new(),
        is_inside: depth > 0,
        follows_bracket,
    };
    let mut piece = new(1, 0, false);
    for (number, line) in (1..).zip(text.lines()) {
        let code = without_comment(line);
        // A line of comment is kept as a note, to be reported as skipped.
        let line = if depth == 0 && code.is_empty() && !line.is_empty() {
            "note"
        } else {
            code
        };
        let continued = line
            .trim_end()
            .strip_suffix("...")
            .filter(|_| depth == 1 || line.contains('['));
        let mut rest = continued.unwrap_or(line);
        let mut cut = |piece: &mut Piece, line, depth, follows_bracket| {
            let done = std::mem::replace(piece, new(line, depth, follows_bracket));
            pieces.extend((!done.text.trim_matches([' ', '\t', ',']).is_empty()).then_some(done));
        };
        while let Some(c) = rest.chars().next() {
            rest = &rest[c.len_utf8()..];
            // `array(` and `P[2][2]` open no row, and an object's brace opens none either.
            let is_attached = piece
                .text
                .ends_with(|c: char| c.is_alphanumeric() || c == ']');
            if c == '(' && is_attached && depth > 0 {
                let (arguments, after) = rest.split_once(')').unwrap_or((rest, ""));
                call(&mut piece.text, arguments);
                rest = after;
            } else if OPENING.contains(&c)
                && (depth > 0 || !is_attached && (c != '{' || rest.trim_start().starts_with('{')))
            {
                depth += 1;
                cut(&mut piece, number, depth, false);
            } else if depth > 0 && (c == ';' || CLOSING.contains(&c)) {
                depth -= usize::from(c != ';');
                cut(&mut piece, number, depth, true);
            } else {
                piece.text.push(c);
            }
        }
        match depth < 2 && continued.is_none() {
            true => cut(&mut piece, number + 1, depth, false),
            false => piece.text.push(' '),
        }
    }
    pieces.push(piece);
    pieces.retain(|piece| !piece.text.is_empty());
    (pieces, depth == 0)
}

/// Writes `Fraction(1, 3)` as `1/3`. Any other call stays, to be refused as no number.
fn call(text: &mut String, arguments: &str) {
    let start = text
        .trim_end_matches(|c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '.')
        .len();
    let arguments = arguments.replace(' ', "");
    if WRAPPERS.contains(&text[start..].rsplit('.').next().unwrap_or_default()) {
        text.truncate(start);
        text.push_str(&arguments.replace(',', "/"));
    } else {
        text.extend(["(", &arguments, ")"]);
    }
}

fn without_comment(line: &str) -> &str {
    let is_comment = |&(at, mark): &(usize, &str)| {
        let words = line[at + mark.len()..].strip_prefix(' ');
        at == 0 || words.is_some_and(|words| words.starts_with(char::is_alphabetic))
    };
    let starts = ["#", "%", "//"].map(|mark| line.match_indices(mark).find(is_comment));
    &line[..starts
        .iter()
        .flatten()
        .map(|&(at, _)| at)
        .min()
        .unwrap_or(line.len())]
}
