//! How many points each player gives away against perfect play. Pass a size up to 3x3.
//!
//! A move's regret is its value below that of the best move. Summed over a game, that is on average
//! the distance to the perfect score.

use std::error::Error;

use oddsmith::engine::{Bitboard, FourChance, Game, GameId, Player, Rules, Size};
use oddsmith::eval::{Evaluator, ScoreHeuristic};
use oddsmith::search::{AlphaBeta, Depth, Expectimax, Greedy, Random};
use oddsmith::solve::{Goal, PerfectPlayer, Problem, Solver, Table};

const GAMES: u64 = 100;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Counts empty cells and nothing else.
struct Room(Size);

impl Evaluator for Room {
    fn evaluate(&self, after: Bitboard) -> f32 {
        after.empty_cells(self.0).len() as f32
    }
}

fn regret(table: &Table, player: &mut impl Player, id: GameId) -> Outcome<f64> {
    let mut game = Game::new(table.problem().rules(), id);
    player.start(game.rules(), id);
    let mut regret = 0.0;
    while let Some(choice) = player.choose(game.board()) {
        let moves = table
            .moves(game.board())?
            .ok_or("the table lacks a board")?;
        let ((_, best), chosen) = moves
            .best()
            .zip(moves.get(choice))
            .ok_or("an illegal move")?;
        regret += best.lower_bound() - chosen.lower_bound();
        game.play(choice)?;
    }
    Ok(regret)
}

fn measure(table: &Table, name: &str, mut player: impl Player) -> Outcome {
    let games = (0..GAMES).map(|index| regret(table, &mut player, GameId::new(1, index)));
    let regrets = games.collect::<Outcome<Vec<_>>>()?;
    let count = GAMES as f64;
    let mean = regrets.iter().sum::<f64>() / count;
    let variance = regrets
        .iter()
        .map(|regret| (regret - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0);
    println!(
        "{name:<28}{mean:>7.0} ± {:.0}",
        1.96 * (variance / count).sqrt()
    );
    Ok(())
}

fn measure_searches(table: &Table, name: &str, evaluator: impl Evaluator) -> Outcome {
    measure(table, &format!("{name}, greedy"), Greedy::new(&evaluator))?;
    for depth in [Depth::new(2)?, Depth::new(4)?] {
        let (careful, bold) = (
            AlphaBeta::new(&evaluator, depth),
            Expectimax::new(&evaluator, depth),
        );
        measure(table, &format!("{name}, alpha-beta depth {depth}"), careful)?;
        measure(table, &format!("{name}, expectimax depth {depth}"), bold)?;
    }
    Ok(())
}

fn main() -> Outcome {
    let size = std::env::args()
        .nth(1)
        .as_deref()
        .unwrap_or("2x4")
        .parse()?;
    let problem = Problem::game(Rules::new(size, FourChance::STANDARD), Goal::Score)?;
    let table = std::sync::Arc::new(Solver::new().table(&problem)?);
    println!(
        "Perfect play on {size} averages {:.0} points.",
        table.solution().value().lower_bound()
    );
    println!("Points given away a game, over {GAMES} games, with 95% intervals:\n");

    measure(&table, "random", Random::new())?;
    measure_searches(&table, "room", Room(size))?;
    measure_searches(&table, "score", ScoreHeuristic::untuned(size))?;
    measure(&table, "perfect", PerfectPlayer::new(table.clone()))
}
