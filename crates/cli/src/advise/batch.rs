//! Advice on a stream of boards, one a line, in constant memory.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use oddsmith::engine::{Board, GameId, Rules, Size};
use oddsmith::search::Search;
use rayon::prelude::*;

use super::{Answer, Args};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{self, MIB};
use crate::player::Recipe;
use crate::progress::Progress;
use crate::{board, output};

/// Enough that threads seldom wait for the slowest board of a round.
const BOARDS_A_THREAD: usize = 128;

pub(super) fn run(path: &Path, args: &Args, context: &Context) -> Result {
    let mut lines = Lines {
        source: files::open_text(path)?,
        number: 0,
    };
    let mut players = Players::default();
    // On a terminal the answers are their own progress.
    let progress = (!std::io::stdout().is_terminal()).then(|| Progress::unbounded("boards"));
    let at = |number: u64| format!("{}, line {number}", files::name(path));
    loop {
        let mut boards = Vec::new();
        let more = lines.read_round(BOARDS_A_THREAD * context.threads.get(), |number, text| {
            let board = board::parse(text, args.rules.size)?;
            players.prepare(board.size(), args, context)?;
            boards.push((number, board));
            Ok(())
        });
        // The boards before a bad line still get their answers.
        let answers: Vec<Result<String>> = boards
            .par_iter()
            .with_max_len(1)
            .map(|&(number, board)| {
                let answer = players
                    .answer(board, number)
                    .map_err(|error| error.at(at(number)))?;
                progress.iter().for_each(Progress::advance);
                Ok(if context.json {
                    answer.json().to_string()
                } else {
                    answer.on_one_line()
                })
            })
            .collect();
        output::stream(|out| {
            answers
                .iter()
                .map_while(|answer| answer.as_ref().ok())
                .try_for_each(|text| writeln!(out, "{text}"))
        })?;
        answers
            .into_iter()
            .try_for_each(|answer| answer.map(drop))?;
        if !more.map_err(|error| error.at(at(lines.number)))? {
            return Ok(());
        }
    }
}

struct Lines {
    source: BufReader<Box<dyn Read>>,
    /// That of the last line read.
    number: u64,
}

impl Lines {
    /// Hands on up to `most` lines, and says whether more may follow. A round also ends where the
    /// input pauses, so a program can write a board and wait for its answer.
    fn read_round(
        &mut self,
        most: usize,
        mut each: impl FnMut(u64, &str) -> Result,
    ) -> Result<bool> {
        for _ in 0..most {
            let mut bytes = Vec::new();
            self.number += 1;
            let length = self.source.by_ref().take(MIB).read_until(b'\n', &mut bytes);
            match length.map_err(Error::input)? as u64 {
                0 => return Ok(false),
                MIB => return Err(Error::input("longer than the limit of 1 MiB")),
                _ => {}
            }
            // There are several where a carriage return alone ends a line.
            for (index, line) in files::decode(bytes)?.lines().map(str::trim).enumerate() {
                self.number += u64::from(index > 0);
                if !line.is_empty() && !line.starts_with('#') {
                    each(self.number, line)?;
                }
            }
            if !self.source.buffer().contains(&b'\n') {
                break;
            }
        }
        Ok(true)
    }
}

/// For each board size, a recipe and the searches that are idle: their caches are costly to build.
#[derive(Default)]
struct Players(HashMap<Size, (Recipe, Idle)>);

type Idle = Mutex<Vec<Box<dyn Search>>>;

impl Players {
    fn prepare(&mut self, size: Size, args: &Args, context: &Context) -> Result {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.0.entry(size) {
            let recipe = args
                .player
                .recipe(Rules::new(size, args.rules.four), context)?;
            entry.insert((recipe, Idle::default()));
        }
        Ok(())
    }

    fn answer(&self, board: Board, line: u64) -> Result<Answer> {
        let (recipe, idle) = &self.0[&board.size()];
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut search = spare.unwrap_or_else(|| recipe.build());
        // Even a random player's answer must not depend on the thread that took the line.
        search.start(recipe.rules, GameId::new(0, line));
        let answer = Answer::find(board, &mut search);
        idle().push(search);
        answer
    }
}
