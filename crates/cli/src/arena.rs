//! `oddsmith arena`: one player's results on seeded games.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use oddsmith::arena::{Arena, ArenaError, FileError, Log, Runner, Shard, Summary};
use oddsmith::base::Destination;
use oddsmith::engine::{GameId, Tile};
use oddsmith::search::{Depth, WorstSpawns};
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::PlayerArgs;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::statistics::{self, Statistics, grouped};
use crate::{files, output, stretches};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many games to play
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        allow_negative_numbers = true
    )]
    games: u64,
    /// The same seed gives the same games
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    stop_at: Option<Tile>,
    /// Write each game to this file as it ends, and resume from the games already there
    #[arg(long, value_name = "F.jsonl")]
    log: Option<PathBuf>,
    /// Save each game in this folder as a .vrs replay, for `review`
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Play only part I of N, counted from 1; `report` merges the parts' logs
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Try the crowded stretches of each game several times, and show where games are lost
    #[arg(long, conflicts_with_all = ["log", "replays", "shard", "spawns"])]
    stretches: bool,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
    /// Who places the new tiles, after the two that open a game
    #[arg(long, value_name = "HOW", default_value = "random")]
    spawns: Spawns,
    /// The player's moves that the worst spawns look ahead [default: 3, or 2 above 4x4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    spawn_depth: Option<Depth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Spawns {
    /// Chance, as in the real game
    Random,
    /// An opponent who looks ahead for the worst tile
    Worst,
}

/// A player's results with what they were measured on.
#[derive(Debug, Serialize)]
pub(crate) struct Measured<'a> {
    player: &'a str,
    seed: u64,
    size: String,
    four: String,
    stop_at: Option<u32>,
    #[serde(flatten)]
    statistics: Statistics,
}

impl<'a> Measured<'a> {
    pub(crate) fn new(player: &'a str, arena: Arena, summary: &Summary) -> Self {
        Self {
            player,
            seed: arena.seed(),
            size: arena.rules().size().to_string(),
            four: arena.rules().four().to_string(),
            stop_at: arena.stop_at().map(Tile::value),
            statistics: Statistics::new(summary),
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let arena = Arena::new(args.games)?
        .with_seed(args.seed)
        .with_rules(args.rules.rules())
        .with_stop_at(args.stop_at)
        .with_shard(args.shard)
        .with_threads(context.threads);
    let (player, opponent) = (args.player.description(context)?, args.opponent()?);
    if args.stretches {
        return stretches::run(arena, &player, context);
    }
    let named = |player: &str| match &opponent {
        Some(opponent) => format!("{player} against {opponent}"),
        None => player.to_owned(),
    };
    let recipe = player.recipe(arena.rules())?;
    let name = named(recipe.name());
    let summary = play(arena, &name, &args, |games| match &opponent {
        Some(opponent) => games.play_against(|| recipe.build(), || opponent.clone()),
        None => games.play(|| recipe.build()),
    })?;
    if context.json {
        return output::json(&Measured::new(&name, arena, &summary));
    }
    output::line(format_args!(
        "{}: {} {} of seed {}, {} moves\n\n{}",
        name,
        grouped(summary.games()),
        if summary.games() == 1 {
            "game"
        } else {
            "games"
        },
        arena.seed(),
        grouped(summary.moves()),
        statistics::describe(&summary),
    ))
}

impl Args {
    fn opponent(&self) -> Result<Option<WorstSpawns>> {
        let usual = || WorstSpawns::for_size(self.rules.rules().size());
        match (self.spawns, self.spawn_depth) {
            (Spawns::Random, None) => Ok(None),
            (Spawns::Random, Some(_)) => Err(Error::input("--spawn-depth needs --spawns worst")),
            (Spawns::Worst, None) => Ok(Some(usual())),
            (Spawns::Worst, Some(depth)) => Ok(Some(usual().with_depth(depth))),
        }
    }
}

/// Sets up the log, the replays and the progress bar, and lets `start` play the games.
fn play(
    arena: Arena,
    name: &str,
    args: &Args,
    start: impl FnOnce(Runner<'_>) -> Result<Summary, ArenaError>,
) -> Result<Summary> {
    if let Some(path) = &args.log {
        claim_journal(path)?;
    }
    if let Some(folder) = &args.replays {
        let refused =
            |error| Error::failure(format!("cannot create {}: {error}", folder.display()));
        std::fs::create_dir_all(folder).map_err(refused)?;
        files::claim_any(&replay_path(folder, GameId::new(arena.seed(), 0)))?;
    }
    let progress = Progress::new(0, "games");
    let mut runner = match &args.log {
        Some(path) => open_log(path, arena, name)?.runner(),
        None => arena.runner(),
    };
    if let Some(folder) = &args.replays {
        runner = runner.with_replays(|id, replay| {
            let file = Destination::new(replay_path(folder, id));
            (file.and_then(|file| file.write(replay.to_bytes()))).map_err(std::io::Error::other)
        });
    }
    let runner = runner.with_progress(|reached| {
        progress.set_total(reached.total);
        progress.set(reached.done);
        ControlFlow::Continue(())
    });
    start(runner).map_err(|error| match &args.log {
        Some(path) => in_file(error, path),
        None => error.into(),
    })
}

fn open_log(path: &Path, arena: Arena, name: &str) -> Result<Log> {
    let log = Log::open(path, arena, name).map_err(|error| in_file(error, path))?;
    if let played @ 1.. = log.summary().games() {
        let (path, games) = (path.display(), arena.shard().games(arena.games()));
        output::message(format_args!("{path} already has {played} of {games} games"));
    }
    Ok(log)
}

fn replay_path(folder: &Path, id: GameId) -> PathBuf {
    folder.join(format!("seed{}-game{}.vrs", id.seed(), id.index()))
}

/// Claims a log or a tuning checkpoint, which is read back to resume and so cannot be a stream.
pub(crate) fn claim_journal(path: &Path) -> Result {
    if files::is_stdin(path) || files::claim_any(path)?.file().is_none() {
        return Err(Error::input(format!(
            "a run needs a file that it can resume from, not `{}`",
            path.display()
        )));
    }
    Ok(())
}

/// Names `path` if the fault lies with the log or checkpoint there.
pub(crate) fn in_file(error: impl Into<ArenaError>, path: &Path) -> Error {
    match error.into() {
        error @ ArenaError::File(_) => Error::from(error).at(files::name(path)),
        error => error.into(),
    }
}

/// A tile that is not the empty cell.
pub(crate) fn parse_tile(text: &str) -> Result<Tile> {
    let tile: Tile = text.parse().map_err(Error::input)?;
    if tile.is_empty() {
        return Err(Error::input("0 is an empty cell, not a tile"));
    }
    Ok(tile)
}

impl From<ArenaError> for Error {
    fn from(error: ArenaError) -> Self {
        match error {
            ArenaError::File(FileError::Write(_) | FileError::Busy) => Self::failure(error),
            ArenaError::UnsupportedSize(..)
            | ArenaError::Games(_)
            | ArenaError::Setting { .. }
            | ArenaError::File(_) => Self::input(error),
            _ => Self::failure(error),
        }
    }
}
