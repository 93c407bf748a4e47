//! Expectimax against a plain recursion.

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Board, Direction, Player, Rules, Size};
use oddsmith_eval::{Contract, Evaluator, ScoreHeuristic};
use oddsmith_search::{Advice, Cutoff, Depth, Expectimax, Limits, Search, Threads};
use proptest::prelude::*;

use crate::{depth, noise, positions, seeded, situations, spawn_chances, under};

/// Tries every line. It rounds where the fast search does, so the two must agree exactly.
struct Twin<E> {
    evaluator: E,
    rules: Rules,
    cutoff: f32,
}

impl<E: Evaluator> Twin<E> {
    fn value(&self, board: Bitboard, direction: Direction, moves: u32, chance: f32) -> Option<f32> {
        let after = board.slide(direction, self.rules.size());
        let gain = if self.evaluator.contract().adds_gains() {
            board.gain(direction)
        } else {
            0
        };
        (after != board).then(|| gain as f32 + self.mean(after, moves - 1, chance))
    }

    fn mean(&self, after: Bitboard, moves: u32, chance: f32) -> f32 {
        if moves == 0 || chance < self.cutoff {
            return self.evaluator.evaluate(after);
        }
        let (cells, mut mean) = (after.empty_cells(self.rules.size()), 0.0);
        for (tile, tile_chance) in spawn_chances(self.rules) {
            let share = tile_chance as f32 / cells.len() as f32;
            let best = |cell| {
                let values = Direction::ALL
                    .map(|way| self.value(after.with_tile(cell, tile), way, moves, chance * share));
                values
                    .into_iter()
                    .flatten()
                    .fold(self.evaluator.contract().loss(), f32::max)
            };
            mean += cells.clone().map(best).sum::<f32>() * share;
        }
        mean
    }

    fn values(&self, board: &Board, moves: u32) -> [Option<f32>; 4] {
        Direction::ALL
            .map(|direction| self.value(board.to_bitboard().unwrap(), direction, moves, 1.0))
    }
}

fn values(advice: Advice) -> [Option<f32>; 4] {
    Direction::ALL.map(|direction| advice.get(direction).map(|rated| rated.value))
}

fn score() -> ScoreHeuristic {
    ScoreHeuristic::untuned(Size::STANDARD)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn without_a_cutoff_it_equals_its_twin((board, rules) in situations(), evaluator in noise(), moves in 1..=4u32, threads in 2..=4usize) {
        let expected = Twin { evaluator, rules, cutoff: 0.0 }.values(&board, moves);
        let mut warm = under(rules, Expectimax::new(evaluator, depth(moves + 1)));
        warm.advise(&board).unwrap();
        warm.set_limits(depth(moves).into());
        let fresh = under(rules, Expectimax::new(evaluator, depth(moves)));
        let threaded = fresh.clone().with_threads(Threads::new(threads).unwrap());
        for mut search in [fresh.clone(), fresh.without_cache(), warm, threaded] {
            let advice = search.advise(&board).unwrap();
            prop_assert_eq!(search.choose(&board), advice.best());
            prop_assert_eq!(values(advice), expected);
        }
    }

    #[test]
    fn without_the_cache_a_cutoff_is_that_of_its_twin((board, rules) in situations(), evaluator in noise(), odds in 1..300u32) {
        let cutoff = Cutoff::one_in(odds);
        let expected = Twin { evaluator, rules, cutoff: cutoff.get() as f32 }.values(&board, 5);
        let mut search = under(rules, Expectimax::new(evaluator, depth(5)).with_cutoff(cutoff).without_cache());
        prop_assert_eq!(values(search.advise(&board).unwrap()), expected);
    }
}

/// The worked case in the documentation of the module.
#[test]
fn the_worked_case_comes_out_as_written() {
    struct TopRow;

    impl Evaluator for TopRow {
        fn evaluate(&self, after: Bitboard) -> f32 {
            after.rows()[0]
                .tiles()
                .map(|tile| tile.value() as f32)
                .iter()
                .sum()
        }
    }

    let board = Board::from_rows(&[[0, 4], [0, 0]]).unwrap();
    let only_twos = Rules::new(board.size(), "0".parse().unwrap());
    let advice = under(only_twos, Expectimax::new(TopRow, depth(3)))
        .advise(&board)
        .unwrap();
    let left = advice.get(Direction::Left).unwrap().value;
    assert!((left - 19.0 / 3.0).abs() < 1e-5, "{left}");
}

/// Is worth more the further it has been searched.
struct TileSum;

impl Evaluator for TileSum {
    fn evaluate(&self, after: Bitboard) -> f32 {
        after.tile_sum() as f32
    }

    fn contract(&self) -> Contract {
        Contract::HEURISTIC.with_loss(0.0)
    }
}

#[test]
fn merging_boards_never_ends_a_line_early() {
    // On these boards no line is lost, so a value can only grow by looking further.
    let (mut compared, mut further) = (0, 0);
    for packed in ["1200340056007000", "0010203040506070", "9876543000000012"] {
        for (moves, odds) in [(4, 30), (5, 300), (5, 5000), (6, 1000), (7, 200)] {
            let (board, cutoff) = (packed.parse().unwrap(), Cutoff::one_in(odds));
            let twin = Twin {
                evaluator: TileSum,
                rules: Rules::STANDARD,
                cutoff: cutoff.get() as f32,
            };
            let mut search = Expectimax::new(TileSum, depth(moves)).with_cutoff(cutoff);
            let found = values(search.advise(&board).unwrap());
            for (found, least) in found.into_iter().zip(twin.values(&board, moves)) {
                let rounding = least.map(|least| least - 1e-3);
                assert!(found >= rounding, "{packed} {moves} {odds}");
                compared += 1;
                further += usize::from(found > least.map(|least| least + 1e-3));
            }
        }
    }
    assert!((1..compared).contains(&further), "{further} of {compared}");
}

#[test]
fn the_vector_leaves_equal_the_twin_on_real_positions() {
    let twin = Twin {
        evaluator: score(),
        rules: Rules::STANDARD,
        cutoff: 0.0,
    };
    let mut search = Expectimax::new(score(), depth(4)).with_threads(Threads::new(2).unwrap());
    for board in positions().step_by(10) {
        assert_eq!(
            values(search.advise(&board).unwrap()),
            twin.values(&board, 4)
        );
    }
}

#[test]
fn a_layer_too_large_to_hold_is_searched_in_parts() {
    // Without the cache, its last layer has more than a million spawns.
    let (board, mut search) = (
        "100021003233a985".parse().unwrap(),
        Expectimax::new(score(), depth(6)),
    );
    let whole = search.advise(&board).unwrap();
    let in_parts = search.without_cache().advise(&board).unwrap();
    assert!(in_parts.nodes() > 100_000_000, "{}", in_parts.nodes());
    assert_eq!(values(in_parts), values(whole));
}

#[test]
fn with_a_cutoff_neither_threads_nor_instruction_sets_nor_history_matter() {
    let search =
        |simd| Expectimax::new(score().with_simd(simd), depth(6)).with_cutoff(Cutoff::one_in(2000));
    let mut used: Vec<_> = Simd::available()
        .map(|simd| search(simd).with_threads(Threads::new(3).unwrap()))
        .collect();
    for board in positions().step_by(20) {
        let expected = search(Simd::PORTABLE).advise(&board).unwrap();
        assert!(
            used.iter_mut()
                .all(|search| search.advise(&board).unwrap() == expected)
        );
    }
}

#[test]
fn deepening_ends_once_the_cutoff_has_ended_every_line() {
    let board = positions().nth(3).unwrap();
    let advise = |limits: Limits| {
        Expectimax::new(score(), limits)
            .with_cutoff(Cutoff::one_in(50))
            .advise(&board)
            .unwrap()
    };
    let (stepwise, direct) = (advise(Limits::nodes(u64::MAX)), advise(Depth::MAX.into()));
    assert!(stepwise.depth() < depth(12));
    assert_eq!(values(stepwise), values(direct));
}
