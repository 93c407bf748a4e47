//! Cells with names and effects, from presets and from files.

use oddsmith_ring::{Board, Cell, Effect, Error, Policy, Ring, Walk, ratio};

fn board(size: usize, effects: &[(usize, Effect)]) -> Result<Board, Error> {
    let effects = effects
        .iter()
        .map(|&(cell, effect)| (Cell(cell), effect.into()));
    Board::from(Ring::new(size)?).with_encounters(effects)
}

fn forward(board: Board, dice: &str, target: usize) -> Walk {
    Walk::new(board, dice.parse().unwrap(), [Cell(target)])
        .unwrap()
        .with_policy(Policy::Forward)
}

#[test]
fn each_effect_takes_its_turns() {
    let turns = |effects: &[_]| {
        forward(board(9, effects).unwrap(), "1", 5)
            .duration(Cell(0))
            .unwrap()
            .mean
    };
    assert_eq!(turns(&[(2, Effect::LoseTurns(3))]), ratio(8, 1));
    assert_eq!(
        turns(&[(1, Effect::RollAgain), (2, Effect::RollAgain)]),
        ratio(3, 1)
    );
    assert_eq!(
        turns(&[(1, Effect::GoTo(Cell(4))), (4, Effect::LoseTurns(1))]),
        ratio(3, 1)
    );
    assert_eq!(turns(&[(1, Effect::GoTo(Cell(5)))]), ratio(1, 1));
    // Neither the start's effect nor the target's applies.
    assert_eq!(
        turns(&[(0, Effect::LoseTurns(1)), (5, Effect::GoTo(Cell(1)))]),
        ratio(5, 1)
    );
}

#[test]
fn rolling_again_may_go_on_for_any_time() {
    // From 0 or 1 a d3 lands on the target, on 0, or on 1 to roll again.
    let walk = forward(board(3, &[(1, Effect::RollAgain)]).unwrap(), "d3", 2);
    assert_eq!(
        walk.within(Cell(0), 2).unwrap(),
        [ratio(0, 1), ratio(1, 2), ratio(3, 4)]
    );
}

#[test]
fn endless_effects_are_refused() {
    let swap = [
        (1, Effect::GoTo(Cell(2))),
        (2, Effect::GoTo(Cell(1))),
        (3, Effect::GoTo(Cell(0))),
    ];
    assert_eq!(
        board(4, &swap),
        Err(Error::EndlessEffects(vec![Cell(1), Cell(2)]))
    );
    let restless = [(0, Effect::RollAgain), (1, Effect::GoTo(Cell(0)))];
    assert!(matches!(board(2, &restless), Err(Error::EndlessEffects(_))));
    let even = board(4, &[(0, Effect::RollAgain), (2, Effect::RollAgain)]).unwrap();
    assert_eq!(
        forward(even, "2", 1).within(Cell(0), 1),
        Err(Error::EndlessTurn(Cell(0)))
    );
}

#[test]
fn presets_know_their_names() {
    let [outer, middle] =
        ["talisman-outer", "talisman-middle"].map(|name| Board::preset(name).unwrap());
    assert_eq!((outer.ring().size(), middle.ring().size()), (24, 16));
    assert_eq!(outer.cell(" city "), Ok(Cell(12)));
    assert_eq!(middle.cell("warlock’s cave"), Ok(Cell(8)));
    let refusal = outer.cell("Hills").unwrap_err().to_string();
    assert_eq!(
        refusal,
        "several cells are called \"Hills\"; give one of the numbers 5, 14"
    );
}

#[test]
fn names_match_however_an_accent_is_encoded_but_keep_their_signs() {
    let board = Board::named(["Caf\u{E9}", "A", "A+", "A-", "Zoe\u{308}"]).unwrap();
    let found =
        ["CAFE\u{301}", "a", "a+", "a-", "zo\u{EB}"].map(|name| board.cell(name).unwrap().0);
    assert_eq!(found, [0, 1, 2, 3, 4]);
}
