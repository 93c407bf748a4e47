//! Advice on a stream of boards, one a line, in constant memory.

use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use oddsmith::engine::{Board, GameId, ParseBoardError};
use rayon::prelude::*;

use super::answer::Answer;
use super::args::Args;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::pool::Pool;
use crate::progress::Progress;
use crate::{files, output};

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
    let player = args.player.description(context)?;
    let players = Pool::new(player, args.rules.four, context.threads);
    let suits = |size| players.recipe(size).map(drop);
    // On a terminal the answers are their own progress.
    let progress = (!std::io::stdout().is_terminal()).then(|| Progress::unbounded("boards"));
    let answer = |number: u64, board: Board| {
        // Even a random player's answer must not depend on the thread that took the line.
        let id = GameId::new(0, number);
        let answer = players.with(board.size(), id, |search, recipe| {
            Answer::find(board, search, recipe, args.extras)
        })?;
        progress.iter().for_each(Progress::advance);
        if !context.json {
            return Ok(answer.on_one_line());
        }
        let mut json = answer.json();
        json["line"] = number.into();
        Ok(json.to_string())
    };

    let (mut total, mut refused) = (0u64, 0u64);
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
            // A fault of the flags, such as an evaluator for another size, is no fault of a line.
            suits(first.size()).or_else(|_| suits(args.rules.rules().size()))?;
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
        let answers: Vec<Result<String>> = answers.collect();
        total += answers.len() as u64;
        output::stream(|out| {
            answers.iter().try_for_each(|answer| match answer {
                Ok(text) => writeln!(out, "{text}"),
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
