//! Games against an opponent.

use std::sync::mpsc;

use oddsmith_arena::Arena;
use oddsmith_engine::{Board, FourChance, Opponent, Spawn, Tile};

use crate::support::FirstLegal;

struct Fours;

impl Opponent for Fours {
    fn spawn(&mut self, after: &Board, _: FourChance) -> Option<Spawn> {
        let (cell, tile) = (after.empty_cells().last()?, Tile::FOUR);
        Some(Spawn { cell, tile })
    }
}

#[test]
fn a_replay_has_the_spawns_of_the_opponent() {
    let (sender, kept) = mpsc::channel();
    let arena = Arena::new(1).unwrap().with_replays(move |_, replay| {
        sender.send(replay).unwrap();
        Ok(())
    });
    let summary = arena.play_against(|| FirstLegal, || Fours).unwrap();
    let replay = kept.recv().unwrap();
    assert!(replay.board().is_over() && replay.steps().all(|step| step.spawn.tile == Tile::FOUR));
    assert_eq!(replay.score() as f64, summary.mean_score());
}
