//! What dependents rely on, and a private field could take away unnoticed.

use std::error::Error;
use std::fmt::Debug;

use oddsmith::{arena, engine, eval, markov, ntuple, players, ring, search, solve};

const fn shared<T: Clone + Debug + Send + Sync>() {}
const fn sent<T: Debug + Send>() {}
const fn error<T: Error + Send + Sync + 'static>() {}

const _: () = {
    shared::<markov::Chain>();
    shared::<markov::Distribution<u8>>();
    shared::<markov::DecisionProcess<u8, u8>>();
    shared::<markov::Moments<'_, u8>>();
    shared::<markov::Optimum<'_, u8, u8>>();
    shared::<markov::Plan<'_, u8, u8>>();
    shared::<markov::format::Model>();
    shared::<ring::Walk>();
    shared::<engine::Game>();
    shared::<engine::Replay>();
    shared::<search::AlphaBeta<eval::Matrices>>();
    shared::<search::Expectimax<eval::ScoreHeuristic>>();
    shared::<search::Greedy<ntuple::Network>>();
    shared::<search::Greedy<ntuple::NeuralNetwork>>();
    shared::<search::Random>();
    shared::<arena::Report>();
    shared::<arena::Tuner>();
    shared::<solve::PerfectPlayer>();
    shared::<players::DefaultPlayer>();
    shared::<players::TablePlayer>();
    shared::<players::Reviewer<'_>>();

    sent::<arena::Log>();
    sent::<ntuple::Trainer>();
    sent::<solve::Solver>();

    error::<markov::format::FormatError>();
    error::<ring::Error>();
    error::<engine::ParseBoardError>();
    error::<engine::ReplayError>();
    error::<eval::WeightsError>();
    error::<arena::ArenaError>();
    error::<ntuple::ReadError>();
    error::<ntuple::TrainError>();
    error::<solve::ProblemError>();
    error::<solve::SolveError>();
    error::<players::ReviewError>();
    error::<players::TablesError>();
};

#[test]
fn a_borrowed_search_is_a_search() {
    fn best(mut search: impl search::Search, board: &engine::Board) -> Option<engine::Direction> {
        assert_eq!(search.advise(board).unwrap().best(), search.choose(board));
        search.choose(board)
    }
    let mut greedy = search::Greedy::new(eval::Matrices::untuned());
    let board = "1234000000000000".parse().unwrap();
    assert_eq!(best(&mut greedy, &board), Some(engine::Direction::Down));
}

#[test]
fn a_loop_over_the_legal_moves_may_play_one() {
    let mut game = engine::Game::new(engine::Rules::STANDARD, engine::GameId::default());
    for direction in game.board().legal_moves().take(1) {
        game.play(direction).unwrap();
    }
    assert_eq!(game.moves(), 1);
}

#[test]
#[cfg(all(feature = "toml", feature = "eval"))]
fn saved_weights_replace_only_weights() {
    let weights: oddsmith::eval::Weights = "[score]\nloss = -5.0\n".parse().unwrap();
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("notes.toml");
    std::fs::write(&path, "title = 'Notes'\n").unwrap();
    assert!(weights.save(&path).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "title = 'Notes'\n");
    std::fs::write(&path, "[score]\nloss = -1.0\n").unwrap();
    weights.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), weights.to_toml());
}
