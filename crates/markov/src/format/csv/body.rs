//! Finds the lines of a matrix among titles, notes and totals.

use super::grid::Line;
use crate::format::FormatError;

pub(super) struct Body<'a> {
    /// The lines before the matrix that could name its columns, the nearest first.
    pub(super) headers: Vec<&'a Line>,
    pub(super) rows: Vec<&'a Line>,
}

impl<'a> Body<'a> {
    pub(super) fn find(lines: &'a [Line]) -> Result<Self, FormatError> {
        let lines: Vec<&Line> = lines.iter().filter(|line| !is_note(line)).collect();
        let runs = lines.chunk_by(|a, b| holds_data(a) == holds_data(b));
        let numbers = |run: &&[&Line]| run.iter().map(|line| line.numbers).sum::<usize>();
        let run = runs
            .filter(|run| holds_data(run[0]))
            .max_by_key(numbers)
            .ok_or(FormatError::NoModel)?;

        let typical = run[run.len() / 2];
        let is_row = |line: &&Line| !is_stray(line, typical) || is_listed(line, &lines);
        let first = run.iter().position(is_row).unwrap_or(0);
        let last = run.iter().rposition(is_row).unwrap_or(first);
        let rows = run[first..=last].to_vec();

        let inside = rows[0].number..=rows[rows.len() - 1].number;
        let is_clean =
            |line: &&&Line| line.numbers > 1 && line.words == 0 && line.width() == typical.width();
        let outside = lines.iter().filter(|line| !inside.contains(&line.number));
        if let Some(other) = outside
            .filter(is_clean)
            .find(|line| !is_stray(line, typical))
        {
            return Err(interruption(&lines, other.number, *inside.start()));
        }
        let before = lines
            .iter()
            .rev()
            .filter(|line| line.number < *inside.start());
        Ok(Self {
            headers: before.copied().take(3).collect(),
            rows,
        })
    }
}

pub(super) fn is_total(name: &str) -> bool {
    let words = [
        "total",
        "totals",
        "sum",
        "row sum",
        "row total",
        "grand total",
        "σ",
    ];
    words.contains(&name.trim_end_matches(':').to_lowercase().as_str())
}

/// A comment, a title, or the rule under a header.
fn is_note(line: &Line) -> bool {
    let mut cells = line.filled().map(|column| line.cell(column));
    let is_rule = cells.all(|cell| cell.len() > 1 && cell.chars().all(|c| "-=:+".contains(c)));
    let first = line.cell(0);
    let marked = first == "#"
        || ["# ", "//", "% "]
            .iter()
            .any(|mark| first.starts_with(mark));
    // NumPy writes the names of the columns as a comment, and a state's name may begin with a mark.
    let is_header = line.numbers == 0 && first != "#" && !first.starts_with('/');
    let is_row = line.numbers > 1 && line.words == 0;
    is_rule || marked && !is_header && !is_row || line.width() == 1 && line.numbers == 0
}

/// Numbers are in the majority, so any other cell is a mistake to report.
fn holds_data(line: &Line) -> bool {
    line.numbers > 0 && line.numbers >= line.words
}

/// A line such as `Exported,2024` or a count of states, which only happens to hold a number.
fn is_stray(line: &Line, typical: &Line) -> bool {
    if line.width() == 1 {
        return typical.width() > 1 && line.cell(0).parse::<u64>().is_ok_and(|count| count > 1);
    }
    let narrower = line.width() < typical.width() || !typical.starts_with_name;
    let unlikely = |column| {
        line.cell(column)
            .parse::<u64>()
            .is_ok_and(|value| value > 100)
    };
    line.starts_with_name
        && line.numbers == 1
        && (narrower || line.filled().any(unlikely))
        && !std::ptr::eq(line, typical)
}

/// Whether one of the first lines has the name of `line` among its later cells, as a header would.
fn is_listed(line: &Line, lines: &[&Line]) -> bool {
    let name = line.filled().next().map(|column| line.cell(column));
    let lists = |other: &&Line| {
        other
            .filled()
            .any(|column| column > 0 && Some(other.cell(column)) == name)
    };
    lines
        .iter()
        .take(10)
        .take_while(|other| other.number < line.number)
        .any(lists)
}

/// There are rows on both sides of a line that is not one.
fn interruption(lines: &[&Line], one: usize, other: usize) -> FormatError {
    let between = |line: &&&Line| (one.min(other)..one.max(other)).contains(&line.number);
    let line = lines.iter().filter(between).find(|line| !holds_data(line));
    let problem = "this line is not a row of numbers, but there are rows both before and after it";
    FormatError::at(line.map_or(one, |line| line.number), problem)
}
