//! Alpha-beta against minimax.

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Game, GameId, Player, Rules};
use oddsmith_eval::{Contract, Evaluator, Matrices};
use oddsmith_search::{AlphaBeta, Expectimax, Minimax, Search, Threads};
use proptest::prelude::*;

use crate::{depth, noise, positions, seeded, situations, under};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn alpha_beta_equals_minimax((board, rules) in situations(), evaluator in noise(), moves in 1..=4u32) {
        let expected = under(rules, Minimax::new(evaluator, depth(moves))).advise(&board).unwrap();
        let chosen = under(rules, Minimax::new(evaluator, depth(moves))).choose(&board);
        let mut warm = under(rules, AlphaBeta::new(evaluator, depth(moves + 1)));
        warm.advise(&board).unwrap();
        warm.set_limits(depth(moves).into());
        let fresh = under(rules, AlphaBeta::new(evaluator, depth(moves)));
        for mut search in [fresh.clone(), fresh.without_cache(), warm] {
            let advice = search.advise(&board).unwrap();
            prop_assert_eq!(advice.ranked(), expected.ranked());
            prop_assert_eq!(search.choose(&board), chosen);
        }
    }

    #[test]
    fn ties_go_to_the_least_risk((board, rules) in situations(), evaluator in noise(), moves in 2..=3u32) {
        let mut search = under(rules, AlphaBeta::new(evaluator, depth(moves)));
        let worst = search.advise(&board).unwrap();
        let (Some(chosen), Some(first)) = (search.choose(&board), worst.ranked().first()) else {
            prop_assert!(board.is_over());
            return Ok(());
        };
        let is_hopeless = first.value < evaluator.contract().loss();
        let tied = worst.ranked().iter().filter(|rated| is_hopeless || rated.value == first.value);
        let tied: Vec<_> = tied.map(|rated| rated.direction).collect();
        prop_assert!(tied.contains(&chosen));

        let survival = under(rules, Expectimax::new(Alive, depth(3))).advise(&board).unwrap();
        let chance = |direction| survival.get(direction).unwrap().value;
        prop_assert!(tied.iter().all(|&other| chance(other) <= chance(chosen) + 1e-5));
    }
}

/// Under expectimax, this gives the chance to survive.
#[derive(Clone, Copy)]
struct Alive;

impl Evaluator for Alive {
    fn evaluate(&self, _: Bitboard) -> f32 {
        1.0
    }

    fn contract(&self) -> Contract {
        Contract::HEURISTIC.with_loss(0.0)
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
