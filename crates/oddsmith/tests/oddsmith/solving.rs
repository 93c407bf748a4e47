//! The solver against the other crates, which reach the same figures in other ways.

#![cfg(feature = "solve")]

use std::collections::HashMap;

use oddsmith::arena::Arena;
use oddsmith::engine::{Bitboard, Board, FourChance, Rules, Tile};
use oddsmith::eval::Evaluator;
use oddsmith::search::{AlphaBeta, Depth, Search};
use oddsmith::solve::{Goal, PerfectPlayer, Problem, Solver, Table};

fn rules(size: &str) -> Rules {
    Rules::new(size.parse().unwrap(), FourChance::STANDARD)
}

fn table(rules: Rules, goal: Goal) -> Table {
    Solver::new()
        .table(&Problem::game(rules, goal).unwrap())
        .unwrap()
}

/// The boards that one spawn makes of `board`, with their odds.
fn spawns(board: Board) -> impl Iterator<Item = (Board, u32)> {
    let spawn = move |cell, tile| board.with_tile(cell, tile).unwrap();
    let both = move |cell| [(spawn(cell, Tile::TWO), 9), (spawn(cell, Tile::FOUR), 1)];
    board.empty_cells().flat_map(both)
}

struct LargestTile;

impl Evaluator for LargestTile {
    fn evaluate(&self, after: Bitboard) -> f32 {
        after.max_tile().value() as f32
    }
}

/// The largest tile that `search` ends with from `board`, under the worst of all spawns.
fn worst_end(search: &mut impl Search, board: Board, known: &mut HashMap<Board, Tile>) -> Tile {
    if let Some(&tile) = known.get(&board) {
        return tile;
    }
    let tile = match search.choose(&board) {
        None => board.max_tile(),
        Some(direction) => {
            let after = board.slide(direction).unwrap().unwrap().after;
            let ends = spawns(after).map(|(next, _)| worst_end(search, next, known));
            ends.min().unwrap()
        }
    };
    known.insert(board, tile);
    tile
}

#[test]
fn alpha_beta_forces_the_same_tile() {
    for rules in [rules("2x2"), rules("2x3")] {
        let table = table(rules, Goal::Forced);
        let mut search = AlphaBeta::new(LargestTile, Depth::clamped(5));
        let mut known = HashMap::new();
        let openings = spawns(Board::empty(rules.size())).flat_map(|(board, _)| spawns(board));
        let ends = openings.map(|(opening, _)| worst_end(&mut search, opening, &mut known));
        let forced = ends.min().map(|tile| f64::from(tile.value()));
        assert_eq!(forced, table.solution().value().exact());

        for (board, tile) in known {
            if let Some((_, solved)) = table.moves(&board).unwrap().unwrap().best() {
                assert!(f64::from(tile.value()) <= solved.lower_bound(), "{board:?}");
            }
        }
    }
}

#[cfg(feature = "markov")]
#[test]
fn a_decision_process_gives_the_same_fractions() {
    use oddsmith::markov::{BigRational, DecisionProcess, Distribution, Goal::Max};

    let rules = rules("2x2");
    let spawn = |board: &Board| Distribution::weighted(spawns(*board)).unwrap();
    let slides = |board: &Board| {
        let slide = |direction| board.slide(direction).unwrap().unwrap();
        Vec::from_iter(
            board
                .legal_moves()
                .map(slide)
                .map(|slide| (slide.gain, spawn(&slide.after))),
        )
    };
    let openings = spawn(&Board::empty(rules.size())).and_then(spawn);
    let game = DecisionProcess::explore(openings.outcomes().copied(), 10_000, slides).unwrap();
    let mean = |value: &dyn Fn(&Board) -> BigRational| -> BigRational {
        openings
            .iter()
            .map(|(board, chance)| chance * value(board))
            .sum()
    };
    let solved = |goal| {
        Solver::new()
            .solve_exactly(&Problem::game(rules, goal).unwrap())
            .unwrap()
    };

    let points = |_: &Board, &gain: &u32| BigRational::from_integer(gain.into());
    let score = game.reward(Max, Board::is_over, points).unwrap();
    let score = mean(&|board| score.values().get(board).unwrap().finite().unwrap().clone());
    assert_eq!(score, solved(Goal::Score));

    for tile in Tile::all().take(6) {
        let chance = game.reach(Max, |board| board.max_tile() >= tile).unwrap();
        let chance = mean(&|board| chance.values().get(board).unwrap());
        assert_eq!(chance, solved(Goal::Tile(tile)));
    }
}

#[test]
fn the_perfect_player_achieves_the_solved_value() {
    let (rules, tile) = (rules("2x3"), Tile::from_value(128).unwrap());
    let play = |goal| {
        let table = table(rules, goal);
        let value = table.solution().value().exact().unwrap();
        let (player, arena) = (PerfectPlayer::new(table), Arena::new(4000).unwrap());
        (
            value,
            arena.with_rules(rules).play(|| player.clone()).unwrap(),
        )
    };

    let (mean, games) = play(Goal::Score);
    let interval = games.score_interval().unwrap();
    assert!(
        (interval.low..interval.high).contains(&mean),
        "{interval:?}"
    );

    let (chance, games) = play(Goal::Tile(tile));
    let interval = games.reached_interval(tile);
    assert!(
        (interval.low..interval.high).contains(&chance),
        "{interval:?}"
    );

    let (forced, games) = play(Goal::Forced);
    assert_eq!(games.reached(Tile::from_value(forced as u64).unwrap()), 1.0);
}
