//! Matches between players of every kind.

use oddsmith_game::{
    AlphaBeta, Control, Game, Limits, Match, MatchError, Mcts, Minimax, Random, Win,
};

use crate::known::{START, TicTacToe, Walk};
use crate::mcts::Made;

type Marks = [u16; 2];

fn lowest_cell(marks: &Marks) -> Option<u8> {
    TicTacToe.actions(marks).into_iter().next()
}

fn tic_tac_toe() -> Match<TicTacToe> {
    Match::new(TicTacToe, [0, 0], Win::Above(0.0))
}

#[test]
fn seats_rotate() {
    // When both take the lowest cell, whoever starts wins.
    let standings = tic_tac_toe()
        .play(3, [&mut lowest_cell, &mut lowest_cell])
        .unwrap();
    for standing in standings {
        assert_eq!(
            (standing.wins(), standing.draws(), standing.losses()),
            (3, 0, 3)
        );
        assert!(standing.mean_payoff().abs() < 1e-12);
    }
    let text = "won 50.0% (18.8 to 81.2) of 6 games, drew 0 and lost 3";
    assert_eq!(standings[0].to_string(), text);
}

#[test]
fn perfect_play_never_loses() {
    let mut perfect = AlphaBeta::new(&TicTacToe, |_: &Marks| 0.0).into_player(Limits::depth(9));
    let mut shallow = Minimax::new(TicTacToe, |_: &Marks| 0.0).into_player(Limits::depth(1));
    let [strong, weak] = tic_tac_toe().play(2, [&mut perfect, &mut shallow]).unwrap();
    assert_eq!((strong.wins(), weak.losses()), (4, 4));
}

#[test]
fn one_player_takes_every_seat_and_the_intervals_hold_the_known_odds() {
    // Between random players, crosses win 737 of 1260 games and noughts 363.
    let [crosses] = tic_tac_toe().play(4000, [&mut Random]).unwrap();
    let (wins, payoff) = (crosses.win_interval(), crosses.payoff_interval().unwrap());
    assert!((wins.low..wins.high).contains(&(737.0 / 1260.0)), "{wins}");
    assert!(
        (payoff.low..payoff.high).contains(&(374.0 / 1260.0)),
        "{payoff}"
    );
    assert!(wins.high - wins.low < 0.04 && payoff.high - payoff.low < 0.06);
}

#[test]
fn the_threshold_decides_what_a_win_is() {
    let standings = |win| Match::new(TicTacToe, [0, 0], win).play(100, [&mut Random, &mut Random]);
    let [usual, _] = standings(Win::Above(0.0)).unwrap();
    assert_eq!(standings(Win::Highest).unwrap()[0], usual);
    // Here Min also wins the games that are usually drawn.
    let [first, second] = standings(Win::Above(0.5)).unwrap();
    assert!(usual.draws() > 0 && first.draws() == 0);
    assert_eq!(first.wins() + second.wins(), 200);
}

#[test]
fn the_seed_fixes_a_match_whatever_the_players_did_before() {
    let mut search = Mcts::new(TicTacToe).into_player(Limits::nodes(10));
    let mut play = |seed| {
        tic_tac_toe()
            .with_seed(seed)
            .play(30, [&mut search, &mut Random])
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn a_random_opening_varies_the_games() {
    let varied = tic_tac_toe().with_random_opening(3);
    let [crosses] = varied.play(50, [&mut lowest_cell]).unwrap();
    assert!(crosses.wins() > 0 && crosses.losses() > 0);
}

#[test]
fn tree_search_beats_two_random_players() {
    let game = Made::<3> { has_rewards: true };
    let mut search = Mcts::new(game).into_player(Limits::nodes(100));
    let contest = Match::new(game, (5, 9), Win::Highest);
    let [strong, weak @ ..] = contest
        .play(100, [&mut search, &mut Random, &mut Random])
        .unwrap();
    assert_eq!(strong.games(), 300);
    for weak in weak {
        assert!(
            strong.win_interval().low > weak.win_interval().high,
            "{strong}; {weak}"
        );
    }
}

#[test]
fn a_match_that_cannot_be_scored_fails_with_its_cause() {
    let error = |player, game| Err(MatchError::IllegalAction { player, game });
    assert_eq!(
        tic_tac_toe().play(1, [&mut Random, &mut |_: &Marks| 9]),
        error(1, 0)
    );
    assert_eq!(
        tic_tac_toe().play(1, [&mut |_: &Marks| None, &mut Random]),
        error(0, 0)
    );

    let endless = Match::new(Walk, START, Win::Above(0.0));
    assert_eq!(
        endless.play(1, [&mut Random]),
        Err(MatchError::Endless { game: 0 })
    );
    assert_eq!(
        endless.with_step_limit(9).play(2, [&mut Random]).unwrap()[0].draws(),
        2
    );

    let cancelled = tic_tac_toe().with_control(Control::new().cancel_when(|| true));
    assert!(matches!(
        cancelled.play(1, [&mut Random]),
        Err(MatchError::Cancelled(_))
    ));
}
