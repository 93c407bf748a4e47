//! Matrices and edge lists, as people, spreadsheets and scripts write them.
//!
//! Neither form announces itself, so the text is first cut into lines of cells:
//!
//! ```text
//! text ─ session ─┬─ code ─┬─ columns ─ edges ───────────┬─ draft
//!                 └─ cut ──┴─ aligned ─ layout ─ matrix ─┘
//! ```
//!
//! For `Oz⏎,a,b,All⏎a,1,3,4⏎b,2,2,4⏎All,3,5,8`, `cut` picks the comma, `layout` sets the title aside
//! and finds the header, and `matrix` pairs the names and finds that `All` only sums the others.

mod aligned;
mod code;
mod columns;
mod cut;
mod edges;
mod layout;
mod line;
mod literal;
mod matrix;
mod session;

use self::columns::Columns;
use self::cut::Cut;
use self::line::Line;
use super::draft::Draft;
use super::rounding::Fit;
use super::{Form, FormatError, Result};
use crate::BigRational;

const TITLE_THEM: &str = "title its columns `from`, `to` and `probability` (or `count`)";

/// `form` is [`Form::Matrix`] or [`Form::Edges`], if the user said which.
pub(super) fn read(text: &str, form: Option<Form>) -> Result<Draft> {
    cut::check_size(text)?;
    let text = session::output(text)?;
    let (cut, lines) = match code::lines(&text)? {
        Some(lines) => (Cut::Brackets, lines),
        None => cut::lines(&text)?,
    };
    let matrix = |lines| match cut {
        Cut::Spaces => matrix::read(aligned::lines(&text)?, cut),
        _ => matrix::read(lines, cut),
    };
    if form == Some(Form::Matrix) {
        return matrix(lines);
    } else if let Some(columns) = Columns::titled(&lines) {
        return edges::read(&lines, &columns, cut);
    }
    let untitled = Columns::untitled();
    let edges = || edges::read(&lines, &untitled, cut);
    let titles = untitled.check_titles(&lines, cut);
    let with_numbers = || lines.iter().filter(|line| line.numbers > 0);
    let are_most = |test: &dyn Fn(&Line) -> bool| {
        2 * with_numbers().filter(|line| test(line)).count() > with_numbers().count()
    };
    let are_triples = are_most(&|line| untitled.edge(line).is_some());
    let have_two_names = are_most(&|line| line.words + usize::from(line.is_labelled) > 1);
    if form.is_some() || cut == Cut::Arrows || are_triples && have_two_names {
        titles.and_then(|()| edges())
    } else if are_triples {
        let edges = edges();
        choose(matrix(lines), edges, titles)
    } else {
        matrix(lines).map_err(|error| {
            if have_two_names {
                or_edges(error)
            } else {
                error
            }
        })
    }
}

/// Three columns of numbers can be a small matrix or an edge list. Only one may make sense.
fn choose(matrix: Result<Draft>, edges: Result<Draft>, titles: Result) -> Result<Draft> {
    let edges = match (&matrix, edges) {
        (_, Ok(edges)) => edges,
        (Err(FormatError::NotSquare { rows: 4.., .. }), error) => return error,
        _ => return matrix.map_err(or_edges),
    };
    let (has_chances, is_closed) = (edges.fit() >= Fit::Near, edges.is_closed());
    let is_numbered = edges
        .names
        .iter()
        .zip(1..)
        .all(|(name, number)| *name == number.to_string());
    let left = (0..edges.reading.states)
        .filter(|&state| edges.is_left(state))
        .count();
    let has_words =
        edges.names.iter().any(|name| line::is_word(name)) && 2 * left >= edges.reading.states;
    let is_rival = match &matrix {
        Err(_) if is_closed || has_chances && (is_numbered || has_words) => {
            return titles.and(Ok(edges));
        }
        Err(_) => false,
        Ok(matrix) if matrix.has_paired_names => false,
        Ok(matrix) if matrix.fit() > Fit::Far => has_chances && is_closed,
        Ok(_)
            if has_chances
                && (is_closed
                    || is_numbered && !edges.numbers.values().all(BigRational::is_integer)) =>
        {
            return titles.and(Ok(edges));
        }
        Ok(_) => (is_closed || is_numbered) && !edges.has_repeats(),
    };
    if is_rival {
        let problem = "these three columns could be a matrix or an edge list; pass --form matrix or --form edges";
        return Err(FormatError::Ambiguous(problem.to_owned()));
    }
    matrix.map_err(or_edges)
}

/// Adds to the fault of a matrix that the file may be meant as an edge list.
fn or_edges(error: FormatError) -> FormatError {
    match error {
        FormatError::Model(_) | FormatError::Ambiguous(_) => error,
        _ => FormatError::Ambiguous(format!("{error}. If this is an edge list, {TITLE_THEM}")),
    }
}
