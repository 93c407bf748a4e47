//! The layered solver against plain recursion on wide boards.

use std::collections::HashMap;

use oddsmith_base::Simd;
use oddsmith_engine::{Board, Cell, Direction, FourChance, Rules, Size, Tile};
use oddsmith_solve::{Formation, Goal, Problem, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{assert_near, formation, pruned, solve, table};

struct Twin {
    problem: Problem,
    known: HashMap<Board, f64>,
}

impl Twin {
    fn new(problem: Problem) -> Self {
        let known = HashMap::new();
        Self { problem, known }
    }

    fn state(&mut self, board: Board) -> f64 {
        if let Some(&value) = self.known.get(&board) {
            return value;
        }
        let lost = match self.problem.goal() {
            Goal::Forced => board.max_tile().value().into(),
            _ => 0.0,
        };
        let moves = Direction::ALL.map(|direction| self.slide(board, direction));
        let value = moves.into_iter().flatten().fold(lost, f64::max);
        self.known.insert(board, value);
        value
    }

    fn slide(&mut self, board: Board, direction: Direction) -> Option<f64> {
        let slide = board.slide(direction).unwrap()?;
        let locked = Vec::from_iter(
            self.problem
                .start()
                .into_iter()
                .flat_map(Formation::locked_cells),
        );
        if locked
            .iter()
            .any(|&cell| slide.after.tile(cell) != board.tile(cell))
        {
            return Some(0.0);
        }
        let mut free = board.size().cells().filter(|cell| !locked.contains(cell));
        Some(match self.problem.goal() {
            Goal::Tile(goal) if free.any(|cell| slide.after.tile(cell) >= goal) => {
                let placed = |cell| slide.after.tile(cell) == goal;
                u8::from(self.problem.cell().is_none_or(placed)).into()
            }
            Goal::Score => f64::from(slide.gain) + self.spawn(slide.after, Self::state),
            _ => self.spawn(slide.after, Self::state),
        })
    }

    fn spawn(&mut self, after: Board, next: fn(&mut Self, Board) -> f64) -> f64 {
        let four = self.problem.rules().four().to_f64();
        let (mut mean, mut worst) = (0.0, f64::INFINITY);
        for (tile, chance) in [(Tile::TWO, 1.0 - four), (Tile::FOUR, four)] {
            for cell in after.empty_cells().filter(|_| chance > 0.0) {
                let value = next(self, after.with_tile(cell, tile).unwrap());
                mean += chance * value / after.empty_cells().len() as f64;
                worst = worst.min(value);
            }
        }
        if self.problem.goal() == Goal::Forced {
            worst
        } else {
            mean
        }
    }

    fn opening(&mut self, frame: Board) -> f64 {
        self.spawn(frame, |twin, board| twin.spawn(board, Self::state))
    }
}

/// A real board for `formation`. No two locked tiles of a row or a column are equal.
fn with_large_tiles(formation: Formation) -> Board {
    let large = |cell: Cell| Tile::from_exponent(10 + (cell.row() + cell.column()) as u8).unwrap();
    Board::from_fn(Size::STANDARD, |cell| {
        formation.tile(cell).unwrap_or(large(cell))
    })
}

fn fours() -> impl Strategy<Value = FourChance> {
    prop::sample::select(&["0", "0.1", "2/7", "1"]).prop_map(|text| text.parse().unwrap())
}

fn formations() -> impl Strategy<Value = Problem> {
    let shapes = [
        "xxxxxxxxxx..xx..",
        "xxxxxxxxx...xx..",
        "xxxxxxxxx..x....",
        "x..xxxxxxxxxx..x",
        "xxx.xxx.xxx.x...",
    ];
    let tiles = prop::collection::vec(prop::sample::select(&['0', '0', '1', '2']), 16);
    (
        prop::sample::select(shapes.to_vec()),
        tiles,
        3..6u8,
        0..16usize,
        fours(),
    )
        .prop_map(|(shape, tiles, goal, cell, four)| {
            let fill = |(mark, tile)| if mark == 'x' { mark } else { tile };
            let start = String::from_iter(shape.chars().zip(tiles).map(fill));
            let goal = Tile::from_exponent(goal).unwrap();
            let problem = Problem::formation(start.parse().unwrap(), goal, four).unwrap();
            problem
                .on_cell(Cell::from_index(cell).unwrap())
                .unwrap_or(problem)
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn games_equal_the_twin(
        size in prop::sample::select(&["2x2", "2x2", "2x2", "3x2"]),
        goal in prop::sample::select(&["score", "forced", "4", "16", "32"]),
        four in fours(),
    ) {
        let rules = Rules::new(size.parse().unwrap(), four);
        let problem = Problem::game(rules, goal.parse().unwrap()).unwrap();
        let (table, mut twin) = (table(problem), Twin::new(problem));
        let value = twin.opening(Board::empty(rules.size()));
        assert_near(table.solution().value().exact().unwrap(), value, 1e-9);

        let exact = Solver::new().solve_exactly(&problem).unwrap() * num_bigint::BigInt::from(1_000_000);
        assert_near(u64::try_from(exact.to_integer()).unwrap() as f64 / 1e6, value, 2e-6);

        for (board, value) in twin.known.into_iter().filter(|_| goal != "4") {
            if let Some((_, best)) = table.moves(&board).unwrap().unwrap().best() {
                assert_near(best.exact().unwrap(), value, 1e-5);
            }
        }
    }

    #[test]
    fn formations_equal_the_twin(problem in formations()) {
        let (solution, mut twin) = (solve(problem), Twin::new(problem));
        let board = with_large_tiles(problem.start().unwrap());
        let Some(moves) = solution.moves() else {
            assert_near(solution.value().exact().unwrap(), twin.opening(board), 1e-12);
            return Ok(());
        };
        assert_near(solution.value().exact().unwrap(), twin.state(board), 1e-12);
        for direction in Direction::ALL {
            let found = moves.get(direction).map_or(-1.0, |value| value.exact().unwrap());
            assert_near(found, twin.slide(board, direction).unwrap_or(-1.0), 1e-12);
        }
    }
}

#[test]
fn pruning_gives_a_lower_bound_that_rises_to_the_truth() {
    let problem = formation("xxxxxxxx11120011", "64");
    let exact = solve(problem);
    let bound = |width| solve(pruned(problem, width));
    let [narrow, wide, whole] = [300, 1500, 1 << 20].map(bound);
    assert_eq!(narrow.value().exact(), None);
    assert!(narrow.value().lower_bound() < wide.value().lower_bound());
    assert!(wide.value().lower_bound() < exact.value().lower_bound());
    assert!(wide.value().lower_bound() > 0.9 && wide.afterstates() < exact.afterstates());
    assert_near(
        whole.value().lower_bound(),
        exact.value().lower_bound(),
        1e-6,
    );
}

#[test]
fn threads_and_instructions_change_no_bit() {
    let problem = pruned(formation("xxx0xxx0x0211111", "32"), 5000);
    let expected = table(problem);
    for (simd, threads) in Simd::available().zip([1, 5, 3]) {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let found = pool.install(|| Solver::new().with_simd(simd).table(&problem).unwrap());
        assert!(found.to_bytes().unwrap() == expected.to_bytes().unwrap());
    }
}
