//! Alpha-beta against minimax.

use std::time::Duration;

use oddsmith_engine::{Game, GameId, Player, Rules, Simd};
use oddsmith_eval::Matrices;
use oddsmith_search::{AlphaBeta, Limits, Minimax, Search, Threads};
use proptest::prelude::*;

use crate::{depth, noise, positions, seeded, situations, under};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn alpha_beta_equals_minimax((board, rules) in situations(), evaluator in noise(), moves in 1..=4u32) {
        let expected = under(rules, Minimax::new(evaluator, depth(moves))).advise(&board).unwrap();
        let mut warm = under(rules, AlphaBeta::new(evaluator, depth(moves + 1)));
        warm.advise(&board).unwrap();
        warm.set_limits(depth(moves).into());
        let fresh = under(rules, AlphaBeta::new(evaluator, depth(moves)));
        for mut search in [fresh.clone(), fresh.without_cache(), warm] {
            let advice = search.advise(&board).unwrap();
            prop_assert_eq!(advice.ranked(), expected.ranked());
            prop_assert_eq!(search.choose(&board), expected.best());
        }
    }

    #[test]
    fn ties_go_to_the_best_value_at_depth_1((board, rules) in situations(), evaluator in noise(), moves in 1..=3u32) {
        let advise = |moves| under(rules, Minimax::new(evaluator, depth(moves))).advise(&board).unwrap();
        let (deep, shallow) = (advise(moves), advise(1));
        let mut expected: Vec<_> = shallow.ranked().iter().map(|rated| *deep.get(rated.direction).unwrap()).collect();
        expected.sort_by(|a, b| b.value.total_cmp(&a.value));
        let best = expected.first().map(|rated| rated.direction);

        let mut asked = under(rules, AlphaBeta::new(evaluator, depth(moves)).with_tie_break());
        let advice = asked.advise(&board).unwrap();
        prop_assert_eq!(advice.ranked(), &expected);
        prop_assert_eq!(asked.choose(&board), best);
        let timed = Limits::depth(depth(moves)).with_time(Duration::from_secs(3600));
        prop_assert_eq!(under(rules, AlphaBeta::new(evaluator, timed)).choose(&board), best);
    }
}

#[test]
fn depth_4_gives_the_values_of_minimax_with_a_tenth_of_its_nodes() {
    let mut plain = Minimax::new(Matrices::untuned(), depth(4));
    let mut pruned = AlphaBeta::new(Matrices::untuned(), depth(4));
    let (mut plain_nodes, mut pruned_nodes) = (0, 0);
    for board in positions() {
        let (expected, found) = (
            plain.advise(&board).unwrap(),
            pruned.advise(&board).unwrap(),
        );
        assert_eq!(found.ranked(), expected.ranked(), "{board:?}");
        plain_nodes += expected.nodes();
        pruned_nodes += found.nodes();
    }
    assert!(
        10 * pruned_nodes <= plain_nodes,
        "{pruned_nodes} against {plain_nodes}"
    );
}

#[test]
fn threads_change_no_value() {
    let mut alone = AlphaBeta::new(Matrices::untuned(), depth(6));
    let mut together = alone.clone().with_threads(Threads::new(3).unwrap());
    for board in positions().step_by(20) {
        assert_eq!(
            together.advise(&board).unwrap().ranked(),
            alone.advise(&board).unwrap().ranked()
        );
        assert_eq!(together.choose(&board), alone.choose(&board));
    }
}

#[test]
fn every_instruction_set_plays_the_same_game() {
    let play = |simd| {
        let mut game = Game::new(Rules::STANDARD, GameId::new(3, 0));
        game.play_out(&mut AlphaBeta::new(
            Matrices::untuned().with_simd(simd),
            depth(3),
        ))
        .unwrap();
        (*game.board(), game.score())
    };
    let portable = play(Simd::PORTABLE);
    assert!(Simd::available().all(|simd| play(simd) == portable));
}
