//! Undoes what a console or a notebook does to the print of a matrix.

use std::borrow::Cow;

use super::code::THREE_DIMENSIONS;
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
    for (at, &(line, is_command)) in lines.iter().enumerate() {
        // MATLAB and Julia head each slice with `(:,:,1)`, and R with `, , 1` and an empty line.
        let is_slice = line.contains(":,:,")
            || line.contains(":, :,")
            || line.starts_with(", , ")
                && line.matches(',').count() == 2
                && lines.get(at + 1).is_some_and(|next| next.0.is_empty());
        if is_slice && !is_command {
            return Err(FormatError::at(at + 1, THREE_DIMENSIONS));
        }
        output += if is_command && has_output { "#" } else { line };
        output.push('\n');
    }
    // Julia writes a fraction as `1//2`.
    for digit in ('0'..='9').filter(|_| text.contains("//")) {
        output = output.replace(&format!("{digit}//"), &format!("{digit}/"));
    }
    if output.contains('⎡') {
        output = output
            .replace(['⎡', '⎢', '⎣'], "[")
            .replace(['⎤', '⎥', '⎦'], "]");
    }
    Ok(unstacked(&output).unwrap_or(output))
}

/// SymPy draws a long fraction over three lines. This writes it on the middle one, if there is any.
fn unstacked(text: &str) -> Option<String> {
    let is_bar = |c: &char| matches!(c, '─' | '-');
    let has_bar = |line: &str| line.starts_with('[') && (line.contains('─') || line.contains("--"));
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

/// What follows a prompt. A row called `> 50` or `> high` is no command.
fn command(line: &str) -> Option<&str> {
    if line.starts_with("In [") || line.starts_with("In[") {
        return Some(line.split_once("]:")?.1.trim_start_matches('='));
    }
    let (prompt, command) = line.split_once("> ")?;
    let is_row = command
        .trim_end_matches([',', ';', '\t', '%'])
        .ends_with(char::is_numeric)
        && !command.contains(['<', '=', '^', '*']);
    let is_prompt = matches!(prompt, ">" | ">>" | "julia") || prompt.starts_with("octave");
    (is_prompt || prompt.is_empty() && !is_row).then_some(command)
}
