//! Positions and evaluators that other engines get wrong.

use oddsmith_engine::{Bitboard, Board, BoardError, Direction, Game, GameId, Rules, Size};
use oddsmith_eval::{Evaluator, Matrices, ScoreHeuristic};
use oddsmith_search::{AlphaBeta, Greedy, Random, Search, SearchError};

use crate::{depth, tree_searches};

#[derive(Clone)]
struct Constant(f32);

impl Evaluator for Constant {
    fn evaluate(&self, _: Bitboard) -> f32 {
        self.0
    }
}

fn all_searches<E: Evaluator + Clone + 'static>(evaluator: E) -> Vec<Box<dyn Search>> {
    let mut searches = tree_searches(evaluator.clone(), depth(3));
    searches.push(Box::new(Greedy::new(evaluator)));
    searches.push(Box::new(Random::new()));
    searches
}

fn board(rows: [[u32; 4]; 4]) -> Board {
    Board::from_rows(&rows).unwrap()
}

#[test]
fn a_move_is_played_even_when_all_lose() {
    let doomed = board([
        [8, 16, 8, 16],
        [32, 64, 32, 64],
        [8, 16, 8, 128],
        [256, 512, 1024, 0],
    ]);
    let searches = all_searches(Matrices::untuned())
        .into_iter()
        .chain(all_searches(Constant(f32::NAN)));
    for mut search in searches {
        let advice = search.advise(&doomed).unwrap();
        assert!(
            advice
                .ranked()
                .iter()
                .all(|rated| !rated.value.is_infinite())
        );
        for choice in [search.choose(&doomed), advice.best()] {
            assert!(matches!(choice, Some(Direction::Right | Direction::Down)));
        }
    }
}

/// Down loses at once. Right lines up the two 1024s, which is good for two more moves.
const DOWN_IS_FATAL: [[u32; 4]; 4] = [
    [8, 16, 8, 16],
    [32, 64, 32, 64],
    [8, 16, 1024, 128],
    [256, 1024, 512, 0],
];

#[test]
fn a_safe_move_beats_a_fatal_one_under_negative_values() {
    for mut search in tree_searches(Constant(-1e12), depth(2)) {
        assert_eq!(search.choose(&board(DOWN_IS_FATAL)), Some(Direction::Right));
    }
}

#[test]
fn a_later_loss_ranks_above_a_sooner_one() {
    let advice = AlphaBeta::new(Constant(0.0), depth(12))
        .advise(&board(DOWN_IS_FATAL))
        .unwrap();
    assert!(
        advice
            .ranked()
            .iter()
            .all(|rated| rated.value < Constant(0.0).contract().loss())
    );
    assert_eq!(advice.best(), Some(Direction::Right));
}

#[test]
fn the_largest_tiles_merge() {
    for tile in [32768, 65536] {
        let pair = board([
            [tile, tile, 2, 4],
            [8, 16, 32, 64],
            [2, 4, 8, 16],
            [8, 16, 32, 64],
        ]);
        for mut search in all_searches(ScoreHeuristic::untuned(Size::STANDARD)) {
            let best = search.advise(&pair).unwrap().ranked()[0];
            assert_eq!(
                (best.gain, best.after.max_tile().value()),
                (2 * tile, 2 * tile)
            );
        }
    }
}

#[test]
fn impossible_requests_get_an_error() {
    let overflowing = board([[131072, 131072, 0, 0], [0; 4], [0; 4], [0; 4]]);
    for mut search in all_searches(Matrices::untuned()) {
        assert!(matches!(
            search.advise(&overflowing),
            Err(SearchError::Board(BoardError::Overflow { .. }))
        ));
    }
    let small = Board::from_rows(&[[2, 0], [0, 2]]).unwrap();
    for mut search in tree_searches(Matrices::untuned(), depth(2)) {
        assert_eq!(
            search.advise(&small),
            Err(SearchError::UnsupportedSize(small.size()))
        );
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let over = board([[2, 4, 2, 4], [4, 2, 4, 2], [2, 4, 2, 4], [4, 2, 4, 2]]);
    for mut search in all_searches(Matrices::untuned()) {
        assert_eq!(
            (search.choose(&over), search.advise(&over).unwrap().best()),
            (None, None)
        );
    }
}

#[test]
fn one_game_never_steers_the_next() {
    for mut search in all_searches(ScoreHeuristic::untuned(Size::new(3, 3).unwrap())) {
        let mut play = |index| {
            let rules = Rules::new(Size::new(3, 3).unwrap(), Default::default());
            let mut game = Game::new(rules, GameId::new(8, index));
            game.play_out(&mut search).unwrap();
            (*game.board(), game.score())
        };
        let [first, other, again] = [0, 1, 0].map(&mut play);
        assert!(first == again && first != other);
    }
}
