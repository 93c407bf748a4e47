use oddsmith_ring::markov::Distribution;
use oddsmith_ring::{Board, Cell, Effect, Error, Policy, Ring, Walk, ratio};

fn board(size: usize, effects: &[(usize, Effect)]) -> Result<Board, Error> {
    let effects = effects
        .iter()
        .map(|&(cell, effect)| (Cell(cell), Distribution::certain(effect)));
    Board::from(Ring::new(size)?).with_effects(effects)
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

#[cfg(feature = "toml")]
mod files {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_board() {
        let stuck =
            Distribution::weighted([(Effect::LoseTurns(2), 1), (Effect::Nothing, 9)]).unwrap();
        let effects = [
            (Cell(1), stuck),
            (Cell(2), Distribution::certain(Effect::GoTo(Cell(0)))),
        ];
        let expected = Board::named(["Home", "Bog", ""])
            .unwrap()
            .with_effects(effects)
            .unwrap();
        for text in [
            "```toml\ncells\u{A0}= [“Home”, “Bog”, {go_to = 0}]\neffects.1.by_chance = [{chance = '1/10', lose_turns = 2}]\n```",
            "cells = ['Home', 'Bog', {}]\n[effects]\nbog.by_chance = [{chance = 0.1, lose_turns = 2}]\n2.go_to = 0",
            "\u{FEFF}Name = 'x'\r\nsize = '3'\r\n[[cells]]\r\nname = ' Home'\r\n[[cells]]\r\nname = 'Bog'\r\n\
             [[cells.by-chance]]\r\nchance = '10%'\r\nloseTurns = 2.0\r\n[[cells]]\r\ngoto = 'home'\r\nroll_again = false",
        ] {
            assert_eq!(Board::from_toml(text), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, cause) in [
            ("", "needs `cells` or `size`"),
            ("cells = ['a'", "line 1"),
            ("cells = []", "at least one cell"),
            ("size = 3\ncells = ['a']", "`size` is 3"),
            ("size = 3\nsquares = 1", "unknown key \"squares\""),
            (
                "cells = ['a', {name = 'b', loose_turns = 1}]",
                "cell 1 b: unknown key \"loose_turns\"",
            ),
            ("cells = ['a', 'a', {go_to = 'a'}]", "0, 1"),
            ("cells = ['a', {go_to = 0, lose_turns = 1}]", "just one of"),
            ("cells = ['a', {lose_turns = -1}]", "whole number"),
            ("cells = ['a', {lose_turns = 5000}]", "1000 lost turns"),
            (
                "cells = ['a', {by_chance = [{chance = 2, go_to = 0}]}]",
                "sum to 2",
            ),
            ("cells = ['a', {go_to = 0}]\neffects.1.go_to = 0", "twice"),
            ("size = 2\neffects.b.go_to = 0", "no cell is called \"b\""),
        ] {
            let message = Board::from_toml(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
