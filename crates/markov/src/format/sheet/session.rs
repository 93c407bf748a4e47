//! Undoes what a console or a notebook does to the print of a matrix.

use std::borrow::Cow;

use crate::format::{FormatError, Result};

/// The text without its commands, line for line. If there is nothing else, they hold the matrix.
pub(super) fn output(text: &str) -> Result<String> {
    // R Markdown and reprex put a mark before every line of output.
    let marked = |mark: &&str| {
        2 * text.lines().filter(|line| line.starts_with(mark)).count() > text.lines().count()
    };
    let mark = ["##", "#>"].into_iter().find(marked).unwrap_or_default();
    let mut was_command = false;
    let lines = text.lines().map(|line| {
        let line = line.strip_prefix(mark).unwrap_or(line);
        let continued = || {
            ["... ", "...: ", "+ "]
                .iter()
                .find_map(|mark| line.trim_start().strip_prefix(mark))
        };
        let command = command(line).or_else(|| continued().filter(|_| was_command));
        was_command = command.is_some();
        (command.unwrap_or(line), was_command)
    });
    let lines: Vec<(&str, bool)> = lines.collect();
    let has_output = lines
        .iter()
        .any(|(line, is_command)| !is_command && line.contains(char::is_numeric));

    let mut output = String::with_capacity(text.len());
    for (number, (line, is_command)) in (1..).zip(lines) {
        if is_command && has_output {
            output.push('#');
        } else if line.contains("(c(") && !line.starts_with('#') {
            return Err(FormatError::at(
                number,
                "this is R code, which is not run: print the matrix, or save it with `write.csv`",
            ));
        } else {
            output += sparse_entry(line).as_deref().unwrap_or(line);
        }
        output.push('\n');
    }
    Ok(unstacked(&output).unwrap_or(output))
}

/// SymPy draws a long fraction over three lines. This writes it on the middle one, if there is any.
fn unstacked(text: &str) -> Option<String> {
    let is_bar = |c: &char| matches!(c, '─' | '-');
    let has_bar =
        |line: &str| line.starts_with(['[', '⎢']) && (line.contains('─') || line.contains("--"));
    (text.len() < 1 << 20 && text.lines().any(has_bar)).then_some(())?;
    // Each character is a string, so that a fraction can take its place and move no other.
    let mut lines: Vec<Vec<Cow<str>>> = text
        .lines()
        .map(|line| line.split_inclusive(|_| true).map(Cow::from).collect())
        .collect();
    for (at, line) in text
        .lines()
        .enumerate()
        .skip(1)
        .filter(|(_, line)| has_bar(line))
    {
        let (characters, mut end) = (line.chars().collect::<Vec<_>>(), 0);
        for run in characters.chunk_by(|a, b| is_bar(a) == is_bar(b)) {
            let span = end..end + run.len();
            end = span.end;
            if is_bar(&run[0]) {
                let mut take = |at: usize| {
                    Some(String::from_iter(
                        lines
                            .get_mut(at)?
                            .get_mut(span.clone())?
                            .iter_mut()
                            .map(std::mem::take),
                    ))
                };
                let (above, _, below) = (take(at - 1)?, take(at)?, take(at + 1)?);
                lines[at][span.start] = format!("{}/{}", above.trim(), below.trim()).into();
            }
        }
    }
    Some(lines.iter().map(|line| line.concat() + "\n").collect())
}

/// What follows a prompt, if it could be taken for data. A row called `> 50` ends with a number.
fn command(line: &str) -> Option<&str> {
    if let Some((_, command)) = line
        .strip_prefix("In [")
        .and_then(|rest| rest.split_once("]:"))
    {
        return Some(command);
    }
    let (prompt, command) = line.split_once("> ")?;
    let is_prompt = matches!(prompt, "" | ">" | ">>" | "julia") || prompt.starts_with("octave");
    let ends_with_number = command
        .trim_end_matches([',', ';', '\t', '%'])
        .ends_with(char::is_numeric);
    (is_prompt
        && command.contains(['(', '['])
        && (!ends_with_number || command.contains("<-") || !prompt.is_empty()))
    .then_some(command)
}

/// SciPy, MATLAB and Octave print an entry of a sparse matrix as `(1, 2)  0.5`, which is an edge.
fn sparse_entry(line: &str) -> Option<String> {
    let (place, value) = line.trim_start().strip_prefix('(')?.split_once(')')?;
    let (from, to) = place.split_once(',')?;
    let [from, to] = [from, to].map(|index| index.trim().parse::<usize>().ok());
    let value = value.trim().trim_start_matches("->").trim_start();
    (value.contains(char::is_alphanumeric)
        && value.split([' ', '\t', ';']).count() == 1
        && !value.contains(','))
    .then_some(format!("{} -> {} {value}", from?, to?))
}
