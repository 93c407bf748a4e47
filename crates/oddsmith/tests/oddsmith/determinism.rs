//! A seed gives the same games everywhere.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;

use oddsmith::arena::{Arena, GameRecord};
use oddsmith::base::{Control, Simd};
use oddsmith::engine::{Player, Size};
use oddsmith::eval::{Matrices, ScoreHeuristic, TunedFor};
use oddsmith::search::{AlphaBeta, Cutoff, Depth, Expectimax, Limits, Random};

/// Asserts that every game ends alike on each vector level and number of threads.
fn assert_reproducible<P: Player + Clone + Sync>(player: impl Fn(Simd) -> P) {
    let play = |simd, threads| {
        let arena = Arena::new(4)
            .unwrap()
            .with_seed(11)
            .with_threads(NonZeroUsize::new(threads).unwrap());
        let (player, (sender, results)) = (player(simd), mpsc::channel());
        let control = Control::new().on_progress(move |progress| {
            let game: &GameRecord = progress.detail().unwrap();
            sender
                .send((game.id().index(), game.score(), game.moves()))
                .unwrap();
            ControlFlow::Continue(())
        });
        arena.with_control(control).play(|| player.clone()).unwrap();
        let mut games = Vec::from_iter(results);
        games.sort_unstable();
        games
    };
    let expected = play(Simd::PORTABLE, 1);
    for (simd, threads) in Simd::available().zip([6, 2, 3]) {
        assert_eq!(
            play(simd, threads),
            expected,
            "{simd:?} on {threads} threads"
        );
    }
}

#[test]
fn random_play() {
    assert_reproducible(|_| Random::new());
}

#[test]
fn alpha_beta_to_a_depth() {
    assert_reproducible(|simd| {
        AlphaBeta::new(Matrices::untuned().with_simd(simd), Depth::clamped(3))
    });
}

#[test]
fn alpha_beta_within_a_number_of_nodes() {
    let score = ScoreHeuristic::untuned(Size::STANDARD);
    assert_reproducible(|simd| AlphaBeta::new(score.clone().with_simd(simd), Limits::nodes(300)));
}

#[test]
fn expectimax_with_a_cutoff() {
    let score = ScoreHeuristic::tuned(TunedFor::Expectimax, Size::STANDARD);
    assert_reproducible(|simd| {
        Expectimax::new(score.clone().with_simd(simd), Depth::clamped(3))
            .with_cutoff(Cutoff::one_in(6))
    });
}
