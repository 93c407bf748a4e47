//! Matrices and edge lists, as people, spreadsheets and scripts write them.
//!
//! Neither has a header that says what it is, so the text is first cut into cells:
//!
//! ```text
//! text ─ session ─┬─ brackets ─┬─ edges ──────────────────────────────┬─ draft
//!                 └─ cut ──────┴─ aligned ─ body ─ names ─ matrix ─ margins
//! ```
//!
//! For `Oz⏎,a,b,All⏎a,1,3,4⏎b,2,2,4⏎All,3,5,8`, `cut` picks the comma, `body` sets the title aside,
//! `names` matches the header with the first column, `matrix` reads three states, and `margins`
//! finds that the third only sums the others.

mod aligned;
mod body;
mod brackets;
mod cut;
mod edges;
mod line;
mod margins;
mod matrix;
mod names;
mod session;

use self::cut::Cut;
use self::edges::Columns;
use super::draft::Draft;
use super::rounding::Fit;
use super::{Form, FormatError, Naming, Result, Warning};

/// `form` is [`Form::Matrix`] or [`Form::Edges`], if the user said which.
pub(super) fn read(text: &str, form: Option<Form>) -> Result<Draft> {
    cut::check_size(text)?;
    let text = session::output(text)?;
    let (cut, lines) = match brackets::lines(&text)? {
        Some(lines) => (Cut::Brackets, lines),
        None => cut::lines(&text)?,
    };
    let columns = match form {
        Some(Form::Matrix) => None,
        _ => Columns::find(&lines, form.is_some()),
    };
    let edges = columns.map(|columns| (columns.is_certain, edges::read(&lines, &columns, cut)));
    let mut draft = match (edges, form) {
        (Some((true, edges)), _) => edges,
        (Some((false, edges)), _) => likelier(matrix::read(lines, cut), edges),
        (None, Some(Form::Edges)) => Err(FormatError::at(
            1,
            "found no columns for from, to and chance",
        )),
        (None, _) => matrix::read(lines, cut),
    }?;
    if let (1, [line, ..]) = (draft.reading.states, &draft.reading.skipped_lines[..]) {
        let warning = format!("only one state was found, so line {line} may be a damaged row");
        draft.reading.warnings.push(Warning::Meaning(warning));
    }
    Ok(draft)
}

/// Three columns of numbers can be a matrix or a list of edges. Their sums mostly tell which.
fn likelier(matrix: Result<Draft>, edges: Result<Draft>) -> Result<Draft> {
    let (mut draft, other) = match (matrix, edges) {
        (Ok(matrix), _)
            if matrix.reading.naming == Naming::RowsAndColumns || matrix.fit() > Fit::Far =>
        {
            return Ok(matrix);
        }
        (_, Ok(edges)) if edges.fit() > Fit::Percent => return Ok(edges),
        (Ok(matrix), Ok(_)) => (matrix, "a matrix, but could be a list of edges"),
        (Err(error @ FormatError::Number { .. }), _) => return Err(error),
        (Err(_), Ok(edges)) => (edges, "from, to and weight, though no header says so"),
        (Err(FormatError::NotSquare { .. }), edges @ Err(FormatError::Malformed { .. })) => {
            return edges;
        }
        (matrix, Err(_)) => return matrix,
    };
    draft.reading.warnings.push(Warning::Form(format!(
        "the three columns were read as {other}"
    )));
    Ok(draft)
}
