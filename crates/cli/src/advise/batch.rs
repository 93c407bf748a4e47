//! Advice on a stream of boards, one a line, in constant memory.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oddsmith::base::Progress;
use oddsmith::engine::{Board, ParseBoardError};
use oddsmith_ask::coach::Batch;
use rayon::prelude::*;

use super::{args::Args, text};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::{files, output, progress};

/// Enough that threads seldom wait for the slowest board of a round.
const BOARDS_A_THREAD: usize = 128;

/// Bounds the memory of a file whose lines end in a carriage return alone.
const LONGEST_CHUNK: u64 = 16 * files::MIB;

pub(super) fn run(path: &Path, args: &Args, context: &Context) -> Result {
    let mut lines = Lines {
        source: files::open_text(path)?,
        number: 0,
        has_ended: false,
    };
    let (player, rules) = (args.player.settings()?, args.rules.settings());
    let batch = Batch::new(&player, rules, args.options(), &context.into())?;
    // On a terminal the answers are their own progress.
    let control = (!std::io::stdout().is_terminal()).then(progress::control);
    let done = AtomicU64::new(0);
    let answer = |number: u64, board: Board| {
        let advised = batch.advise(number, board)?;
        if let Some(control) = &control {
            let _ = control.report(Progress::new(
                "boards",
                done.fetch_add(1, Relaxed) + 1,
                None,
            ));
        }
        let written = match context.json {
            true => serde_json::to_string(&advised).map_err(Error::failure)?,
            false => output::printable(text::on_one_line(&advised)),
        };
        Ok((advised, written))
    };

    let (mut total, mut refused, mut sizes) = (0u64, 0u64, HashSet::new());
    while !lines.has_ended {
        let round = lines.read_round(BOARDS_A_THREAD * context.threads.get());
        let round = round.map_err(|error| files::unreadable(path, error))?;
        let boards = round
            .into_iter()
            .map(|(number, text)| (number, text.and_then(|text| Ok(*args.read(&text)?.board()))));
        let boards: Vec<_> = boards.collect();
        if total == refused
            && let Some((_, Ok(first))) = boards.iter().find(|(_, board)| board.is_ok())
        {
            batch.check(first)?;
        }
        let answers = boards
            .into_par_iter()
            .with_max_len(1)
            .map(|(number, board)| {
                let place = || format!("{}, line {number}", files::name(path));
                board
                    .and_then(|board| answer(number, board))
                    .map_err(|error: Error| error.at(place()))
            });
        let answers: Vec<Result<_>> = answers.collect();
        total += answers.len() as u64;
        output::stream(|out| {
            answers.iter().try_for_each(|answer| match answer {
                Ok((advised, written)) => {
                    if !context.json && sizes.insert(advised.size) {
                        out.flush()?;
                        output::message(text::assumptions(advised));
                    }
                    writeln!(out, "{written}")
                }
                Err(error) => {
                    refused += 1;
                    out.flush()
                        .map(|()| output::message(format_args!("error: {error}")))
                }
            })
        })?;
    }
    match refused {
        0 => Ok(()),
        _ => Err(Error::input(format!(
            "{refused} of {total} boards could not be answered"
        ))),
    }
}

struct Lines {
    source: BufReader<Box<dyn Read>>,
    /// That of the last line read.
    number: u64,
    has_ended: bool,
}

impl Lines {
    /// About `most` numbered lines, without blank ones and comments. A round also ends where the
    /// input pauses, so a program can write a board and wait for its answer.
    fn read_round(&mut self, most: usize) -> std::io::Result<Vec<(u64, Result<String>)>> {
        let mut round = Vec::new();
        while round.len() < most {
            let mut bytes = Vec::new();
            let length = self
                .source
                .by_ref()
                .take(LONGEST_CHUNK)
                .read_until(b'\n', &mut bytes)?;
            if length == 0 {
                self.has_ended = true;
                break;
            }
            if length as u64 == LONGEST_CHUNK && !bytes.ends_with(b"\n") {
                return Err(std::io::Error::other(format!(
                    "line {} is longer than the limit of 16 MiB",
                    self.number + 1
                )));
            }
            match files::decode(bytes) {
                Ok(text) => text
                    .lines()
                    .for_each(|line| round.extend(self.numbered(line))),
                Err(error) => {
                    self.number += 1;
                    round.push((self.number, Err(error)));
                }
            }
            if !self.source.buffer().contains(&b'\n') {
                break;
            }
        }
        Ok(round)
    }

    fn numbered(&mut self, line: &str) -> Option<(u64, Result<String>)> {
        self.number += 1;
        let start = line.trim_start();
        if start.is_empty() || start.starts_with('#') || start.starts_with("```") {
            return None;
        }
        let fits = line.len() <= Board::MAX_TEXT;
        Some((
            self.number,
            fits.then(|| line.to_owned())
                .ok_or_else(|| Error::input(ParseBoardError::TooLong)),
        ))
    }
}
