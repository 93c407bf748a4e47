//! The table player, on tables that are small enough to solve here.

use oddsmith_engine::{Board, Direction, FourChance, GameId, Player, Rules, Size, Symmetry, Tile};
use oddsmith_players::{TablePlayer, Tables, TablesError};
use oddsmith_search::Search;
use oddsmith_solve::{Problem, Solver, TableError};

/// Eight large tiles, and small ones that sum to 36.
const COVERED: &str = "abcd987641120031";

fn problem() -> Problem {
    let (start, goal) = (
        "xxxxxxxx11000000".parse().unwrap(),
        Tile::from_value(64).unwrap(),
    );
    Problem::formation(start, goal, FourChance::STANDARD).unwrap()
}

fn tables() -> Tables {
    Tables::new([Solver::new().table(&problem()).unwrap()]).unwrap()
}

fn board(packed: &str) -> Board {
    packed.parse().unwrap()
}

#[test]
fn it_plays_from_a_table_under_every_symmetry() {
    let tables = tables();
    let (_, moves) = tables
        .moves(&board(COVERED), FourChance::STANDARD)
        .next()
        .unwrap();
    let (best, value) = moves.best().unwrap();
    let mut player = TablePlayer::new(tables).unwrap();
    for symmetry in Symmetry::ALL {
        let image = board(COVERED).transformed(symmetry);
        let advice = player.advise(&image).unwrap();
        assert_eq!(
            (advice.nodes(), advice.ranked()[0].value),
            (0, value.lower_bound() as f32)
        );
        assert_eq!(player.choose(&image), Some(symmetry.direction(best)));
    }
}

#[test]
fn it_searches_where_no_table_is_to_be_trusted() {
    let mut player = TablePlayer::new(tables()).unwrap();
    let (misplaced, twins, roomy) = ("abcd987141620031", "abc6d87d41120031", "abcd987611200001");
    for packed in [misplaced, twins, roomy] {
        assert!(
            player.advise(&board(packed)).unwrap().nodes() > 0,
            "{packed}"
        );
    }
    player.start(
        Rules::new(Size::STANDARD, "0.5".parse().unwrap()),
        GameId::default(),
    );
    assert!(player.advise(&board(COVERED)).unwrap().nodes() > 0);
}

#[test]
fn a_table_may_risk_more_where_the_search_would_too() {
    let (start, goal) = (
        "xxx0xx0000000000".parse().unwrap(),
        Tile::from_value(32).unwrap(),
    );
    let problem = Problem::formation(start, goal, FourChance::STANDARD).unwrap();
    let tables = Tables::new([Solver::new().table(&problem).unwrap()]).unwrap();
    let mut player = TablePlayer::new(tables.clone()).unwrap();
    let small_tiles = (0..4u32.pow(6)).map(|code| (0..6).map(move |cell| code >> (2 * cell) & 3));
    let mut tried = 0;
    for small in small_tiles.step_by(7) {
        let small: String = small.map(|exponent| exponent.to_string()).collect();
        let [early, late] =
            ["9860750", "edb0ca0"].map(|large| board(&format!("{large}{small}200")));
        let Some((_, moves)) = tables.moves(&early, FourChance::STANDARD).next() else {
            continue;
        };
        let (chance, sum) = (moves.best().unwrap().1.lower_bound(), early.tile_sum() % 32);
        if (0.9..0.97).contains(&chance) && sum >= 24 {
            assert!(player.advise(&early).unwrap().nodes() > 0, "{early}");
            assert_eq!(player.advise(&late).unwrap().nodes(), 0, "{late}");
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn its_search_turns_with_the_board() {
    let mut player = TablePlayer::new(tables()).unwrap();
    let original = board("ba98321010000100");
    let expected = player.advise(&original).unwrap();
    for symmetry in Symmetry::ALL {
        let found = player.advise(&original.transformed(symmetry)).unwrap();
        for direction in Direction::ALL {
            let value = found
                .get(symmetry.direction(direction))
                .map_or(-1.0, |rated| rated.value);
            let expected = expected.get(direction).map_or(-1.0, |rated| rated.value);
            assert!((value - expected).abs() < 1e-5, "{symmetry} {direction}");
        }
    }
}

#[test]
fn a_forecast_turns_with_the_board_or_names_the_table() {
    let mut player = TablePlayer::new(tables()).unwrap();
    let mut forecast = |board: Board| {
        let advice = player.advise(&board).unwrap();
        let best = advice.ranked()[0];
        let forecast = player.forecast(&board, &best, advice.depth());
        let first = forecast.line()[0];
        assert_eq!((first.direction, first.after), (best.direction, best.after));
        assert_eq!(forecast.explanation().value(), best.value);
        forecast
    };
    let (searched, turn) = (board("ba98321010000100"), Symmetry::TurnClockwise);
    assert!(forecast(searched).line().len() > 1);
    assert_eq!(
        forecast(searched.transformed(turn)),
        forecast(searched).transformed(turn)
    );

    let solved = forecast(board(COVERED));
    assert_eq!(solved.explanation().terms().next().unwrap().0, "table");
}

#[test]
fn a_part_of_the_standard_set_is_not_enough() {
    let directory = tempfile::tempdir().unwrap();
    assert!(matches!(
        Tables::open(directory.path()),
        Err(TablesError::Empty(_))
    ));
    let (name, _) = Tables::standard(FourChance::STANDARD).next().unwrap();
    Solver::new()
        .build(&problem(), directory.path().join(name))
        .unwrap();
    let error = Tables::open(directory.path()).unwrap_err();
    assert!(
        matches!(
            error,
            TablesError::File {
                cause: TableError::Missing,
                ..
            }
        ),
        "{error}"
    );
}
