//! `oddsmith arena`: one player's results on seeded games.

mod text;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use oddsmith::arena::Log;
use oddsmith::base::Control;
use oddsmith::engine::Tile;
use oddsmith_ask::Question;
use oddsmith_ask::arena::{ArenaRequest, Batch, Resumed, Spawns, StretchesRequest};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::PlayerArgs;
use crate::progress::Bar;
use crate::rules::RuleArgs;
use crate::{files, output};

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The number of games to play
    #[arg(long, value_name = "N", default_value_t = Batch::default().games)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = Batch::default().seed)]
    seed: u64,
    /// Stop each game once it has this tile
    #[arg(long, value_name = "TILE")]
    stop_at: Option<Tile>,
    /// Write each game to this file as it ends, and resume from the games already there
    #[arg(long, value_name = "F.jsonl")]
    log: Option<PathBuf>,
    /// Save each game in this folder as a .vrs replay, for `review`
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Play only part I of N, counted from 1; `report` merges the logs of the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Show where games are lost, by playing the crowded stretches of each game several times
    #[arg(long, conflicts_with_all = ["log", "replays", "shard", "spawns", "spawn_depth"])]
    stretches: bool,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
    /// Who places the new tiles: chance, or an opponent that searches for the worst tile
    #[arg(long, value_name = "HOW", default_value = "random", value_parser = ["random", "worst"])]
    spawns: String,
    /// How many of the player's moves the opponent looks ahead [default: 3, or 2 above 4x4]
    #[arg(long, value_name = "N")]
    spawn_depth: Option<u32>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let batch = Batch {
        games: args.games,
        seed: args.seed,
        stop_at: args.stop_at.map(|tile| tile.value().into()),
        player: args.player.settings()?,
        rules: args.rules.settings(),
    };
    let watched = || oddsmith_ask::Context::from(context).with_control(control(args.log.clone()));
    if args.stretches {
        let answer = StretchesRequest { batch }.answer(&watched())?;
        return match context.json {
            true => output::json(&answer),
            false => output::line(text::stretches(&answer)),
        };
    }
    if let Some(path) = &args.log {
        claim_resumable(path, "an arena log", Log::recognises)?;
    }
    let request = ArenaRequest {
        batch,
        shard: args.shard,
        spawns: match &*args.spawns {
            "worst" => Spawns::Worst,
            _ => Spawns::Random,
        },
        spawn_depth: args.spawn_depth,
        log: args.log.clone(),
        replays: args.replays,
        force: files::is_forced(),
    };
    let answer = request.answer(&watched())?;
    match context.json {
        true => output::json(&answer),
        false => output::line(text::games(&answer)),
    }
}

fn control(log: Option<PathBuf>) -> Control {
    let mut bar = Bar::new();
    Control::new().on_progress(move |progress| {
        match (progress.detail(), &log) {
            (Some(Resumed { played, games, .. }), Some(log)) => bar.message(format_args!(
                "{} already has {played} of {games} games",
                log.display()
            )),
            _ => bar.show(progress),
        }
        ControlFlow::Continue(())
    })
}

/// Claims a log or a tuning checkpoint, which is read back to resume and so cannot be a stream. With
/// `--force`, a file of another kind is emptied.
pub(crate) fn claim_resumable(
    path: &Path,
    kind: &'static str,
    is_of_kind: fn(&[u8]) -> bool,
) -> Result {
    let file = (!files::is_stdin(path)).then(|| files::claim(path, kind, is_of_kind));
    let Some(file) = file.transpose()?.filter(|file| file.file().is_some()) else {
        let path = path.display();
        return Err(Error::input(format!(
            "a run needs a file that it can resume from, not `{path}`"
        )));
    };
    if files::is_forced() {
        let mut is_foreign = false;
        let file = file.only_over(kind, |head| {
            is_foreign = !is_of_kind(head);
            true
        })?;
        if is_foreign {
            file.exclusive()?.write("")?;
        }
    }
    Ok(())
}
