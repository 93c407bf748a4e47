//! The searches of large boards against a plain recursion, and the opponent.

use oddsmith_base::Control;
use oddsmith_engine::{
    Bitboard, Board, Direction, FourChance, Game, GameId, Opponent, Player, Rules, Size, Tile,
};
use oddsmith_eval::{Evaluator, Matrices, ScoreHeuristic, TunedFor};
use oddsmith_search::{
    AlphaBeta, Depth, Expectimax, Greedy, Limits, Minimax, Safety, Search, SearchError, WorstSpawns,
};
use proptest::prelude::*;

use crate::{Noise, depth, forecasts::check, noise, seeded, situations, spawn_chances, under};

fn score(size: Size) -> ScoreHeuristic {
    ScoreHeuristic::tuned(TunedFor::AlphaBeta, size)
}

/// The value of `after` with `moves` still to make, where `fold` combines (probability, value) by spawn.
fn plain_value(score: &ScoreHeuristic, after: &Board, moves: u32, fold: Fold) -> f64 {
    if moves == 0 {
        return score.evaluate_board(after).into();
    }
    let share = 1.0 / after.empty_cells().len() as f64;
    let mut outcomes = Vec::new();
    for cell in after.empty_cells() {
        for (tile, chance) in [(Tile::TWO, 0.9), (Tile::FOUR, 0.1)] {
            let board = after.with_tile(cell, tile).unwrap();
            let slides = Direction::ALL.map(|direction| board.slide(direction).unwrap());
            let replies = slides.iter().flatten();
            let values = replies.map(|slide| plain_value(score, &slide.after, moves - 1, fold));
            let best = values.fold(score.contract().loss().into(), f64::max);
            outcomes.push((chance * share, best));
        }
    }
    fold(&outcomes)
}

type Fold = fn(&[(f64, f64)]) -> f64;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_values_are_those_of_a_plain_recursion(exponents in prop::collection::vec(0..=6u8, 10), is_tall: bool, moves in 1..=3u32) {
        static SCORES: std::sync::LazyLock<[(Size, ScoreHeuristic); 2]> =
            std::sync::LazyLock::new(|| ["2x5", "5x2"].map(|size| size.parse().unwrap()).map(|size| (size, score(size))));
        let (size, score) = &SCORES[usize::from(is_tall)];
        let mut tiles = exponents.into_iter().filter_map(Tile::from_exponent);
        let board = Board::from_fn(*size, |_| tiles.next().unwrap());
        let mean: Fold = |outcomes| outcomes.iter().map(|(chance, value)| chance * value).sum();
        let worst: Fold = |outcomes| outcomes.iter().map(|outcome| outcome.1).fold(f64::MAX, f64::min);
        let searches: [(Box<dyn Search>, Fold); 3] = [
            (Box::new(Expectimax::new(score.clone(), depth(moves))), mean),
            (Box::new(AlphaBeta::new(score.clone(), depth(moves))), worst),
            (Box::new(Minimax::new(score.clone(), depth(moves))), worst),
        ];
        for (mut search, fold) in searches {
            let advice = search.advise(&board).unwrap();
            prop_assert_eq!(search.choose(&board), advice.best());
            prop_assert_eq!(advice.ranked().len(), board.legal_moves().count());
            for rated in advice.ranked() {
                let value = plain_value(score, &rated.after, moves - 1, fold);
                prop_assert!((f64::from(rated.value) - value).abs() < 0.01 + 1e-5 * value.abs(), "{} against {value}", rated.value);
                check(board, rated.value, &search.forecast(&board, rated, advice.depth()));
            }
        }
    }

    #[test]
    fn the_opponent_places_the_worst_tile((board, rules) in situations(), evaluator in noise(), moves in 1..=3u32) {
        let evaluator = Noise { learned: false, ..evaluator };
        let mut player = under(rules, AlphaBeta::new(evaluator, depth(moves)));
        let mut worth = |board: Board| {
            let best = player.advise(&board).unwrap().ranked().first().map(|best| best.value);
            best.unwrap_or(f32::MIN).max(evaluator.contract().loss())
        };
        for direction in board.legal_moves() {
            let after = board.slide(direction).unwrap().unwrap().after;
            let spawn = WorstSpawns::new(evaluator, depth(moves)).spawn(&after, rules.four()).unwrap();
            let chosen = worth(after.with_tile(spawn.cell, spawn.tile).unwrap());
            for (tile, _) in spawn_chances(rules) {
                prop_assert!(after.empty_cells().all(|cell| worth(after.with_tile(cell, tile).unwrap()) >= chosen));
            }
            prop_assert!(spawn_chances(rules).any(|(tile, _)| tile == spawn.tile));
        }
    }
}

#[test]
fn play_goes_on_past_131072() {
    let board = Board::from_rows(&[[131072, 131072, 2, 0, 0], [4, 0, 0, 0, 0], [0; 5]]).unwrap();
    let mut game = Game::from_board(board, FourChance::STANDARD, GameId::default());
    let mut player = Greedy::new(score(board.size()));
    game.play_until(&mut player, |game| game.moves() == 20)
        .unwrap();
    assert_eq!(
        (game.moves(), game.board().max_tile().value()),
        (20, 262_144)
    );
}

#[test]
fn an_evaluator_of_bitboards_is_refused() {
    struct OnlyBitboards;
    impl Evaluator for OnlyBitboards {
        fn evaluate(&self, _: Bitboard) -> f32 {
            0.0
        }
    }
    let board = Board::from_rows(&[[2, 0, 0, 0, 0], [0; 5]]).unwrap();
    let searches: [Box<dyn Search>; 2] = [
        Box::new(Greedy::new(OnlyBitboards)),
        Box::new(AlphaBeta::new(Matrices::untuned(), depth(2))),
    ];
    for mut search in searches {
        let refusal = SearchError::UnsupportedSize(board.size());
        assert_eq!(search.advise(&board), Err(refusal));
        assert!(!search.supports(board.size()) && search.choose(&board).is_none());
    }
    let safety = Safety::new(&board, FourChance::STANDARD, depth(2));
    assert_eq!(safety.err(), Some(SearchError::SafetySize(board.size())));
}

#[test]
fn the_limits_hold_on_the_largest_board() {
    let size = Size::new(8, 8).unwrap();
    let game = Game::new(Rules::new(size, FourChance::STANDARD), GameId::new(3, 0));
    let advise = |limits: Limits| {
        let mut search = Expectimax::new(score(size), limits);
        search.advise(game.board()).unwrap()
    };
    let counted = advise(Limits::nodes(5000));
    assert!(
        counted.depth() == depth(2) && counted.nodes() < 6000,
        "{counted:?}"
    );

    let control = Control::new();
    control.cancel();
    let cancelled = advise(Limits::depth(Depth::MAX).with_control(control));
    assert!(cancelled.depth() == Depth::MIN && cancelled.best().is_some());
}

#[test]
fn against_the_worst_spawns_minimax_outlasts_expectimax() {
    let points = |player: &mut dyn Player| -> u64 {
        let mut opponent = WorstSpawns::for_size(Size::STANDARD).with_depth(depth(2));
        let mut play = |index| {
            let mut game = Game::new(Rules::STANDARD, GameId::new(1, index));
            while let Some(direction) = player.choose(game.board()) {
                game.play_against(direction, &mut opponent).unwrap();
            }
            game.score()
        };
        (0..8).map(&mut play).sum()
    };
    let score = score(Size::STANDARD);
    let wary = points(&mut AlphaBeta::new(&score, depth(3)));
    let hopeful = points(&mut Expectimax::new(&score, depth(3)));
    assert!(wary > hopeful, "{wary} against {hopeful}");
}
