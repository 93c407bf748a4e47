//! Board files: what they mean, and what is said about their faults.

use oddsmith_ring::markov::Distribution;
use oddsmith_ring::{
    Board, Cell, Doubles, Effect, Encounter, End, Link, Policy, PolicyName, Region, Result, Shape,
    Walk, ratio,
};

/// The file uses every key of the first version of the format. The answers are those of version 0.1.0.
#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let board = Board::from_toml(include_str!("board_version_1.toml")).unwrap();
    let walk = Walk::new(board, "d3".parse().unwrap(), [Cell(6)]).unwrap();
    let turns = walk.with_policy(Policy::Nearest).duration(Cell(0)).unwrap();
    assert_eq!(
        format!("{} {}", turns.mean, turns.variance),
        "577/102 124121/10404"
    );
}

/// The answer is that of version 0.1.0, whose preset this was.
#[test]
fn the_first_talisman_file_keeps_its_meaning() {
    let board = Board::from_toml(include_str!("talisman_0_1.toml")).unwrap();
    let turns = Walk::on(board, [Cell(48)])
        .unwrap()
        .duration(Cell(0))
        .unwrap();
    assert_eq!(
        turns.mean.to_string(),
        "1439745141694845661/87291311714611200"
    );
}

#[test]
fn names_lose_their_control_characters() {
    let file = r#"assumes = "a\u001b[2Jb"
        regions = [{ name = "up\u001b]0;x\u0007\u009b", cells = ["a\r\nb", "c\u001b[31m"] }]"#;
    let board = Board::from_toml(file).unwrap();
    let names = [
        board.assumptions(),
        board.regions()[0].name(),
        board.name(Cell(0)),
        board.name(Cell(1)),
    ];
    assert_eq!(
        names.map(Option::unwrap),
        ["a [2Jb", "up ]0;x", "a b", "c [31m"]
    );
}

#[test]
fn a_file_and_the_builder_give_the_same_board() -> Result<()> {
    let file = Board::from_toml(
        r#"
        dice = "d4+speed"
        policy = "optimal"
        doubles = true
        parameters = { Speed = 1 }
        regions = [
            { name = "town", cells = ["Inn", "Gate", "Well"], one_way = true },
            { name = "road", size = 3, end = "bounce", dice = 1, retreat_to = "road/0" },
        ]
        links = [{ from = "town/Gate", to = "road/0", test = "d6 > speed", ends_move = true }]
        [effects]
        Inn = { test = "1/2", pass = { offer = "road" }, fail = { hold_until = 3 } }
        Well = { roll = "d6", by_roll = [{ on = [1, 3], move_by = -1 }, { at_least = 6, move_again = true }] }
        4 = { trial = "1/3", times = "d2" }
        "#,
    )?;
    let gate = Link::new(Cell(1), Cell(3))
        .with_test("d6 > speed".parse()?)
        .ending_move();
    let inn = Encounter::Test {
        test: ratio(1, 2).into(),
        pass: Box::new(Encounter::Offer([3, 4, 5].map(Cell).into())),
        fail: Box::new(Effect::HoldUntil(3).into()),
    };
    let well = vec![
        (1..=1, Encounter::MoveBy(-1)),
        (3..=3, Encounter::MoveBy(-1)),
        (6..=i64::MAX, Effect::MoveAgain.into()),
    ];
    let trials = Encounter::Trials {
        count: "d2".parse()?,
        test: ratio(1, 3).into(),
    };
    let built = Board::named(["Inn", "Gate", "Well", "", "", ""])?
        .with_parameters([("speed", 1)])?
        .with_regions([
            Region::new(Shape::Ring, 3).named("town").one_way(),
            Region::new(Shape::Track(End::Bounce), 3)
                .named("road")
                .with_retreat_to(Cell(3))
                .with_dice("1".parse()?),
        ])?
        .with_links([gate.clone(), gate.reversed()])?
        .with_encounters([
            (Cell(0), inn),
            (Cell(2), Encounter::ByRoll("d6".parse()?, well)),
            (Cell(4), trials),
        ])?
        .with_dice("d4+speed".parse()?)?
        .with_doubles(Doubles::default())?
        .with_policy(PolicyName::Optimal);
    assert_eq!(file, built);

    let faster = built.with_values([("SPEED", 4)])?;
    assert_eq!(faster.link_chances()[0], ratio(1, 3));
    assert_eq!(
        faster.dice().unwrap().totals().unwrap().chance_of(&8),
        ratio(1, 4)
    );
    Ok(())
}

#[test]
fn every_preset_is_a_board_file() {
    for name in Board::presets() {
        let board = Board::from_toml(Board::preset_file(name).unwrap()).unwrap();
        #[cfg(feature = "serde")]
        {
            let stored = serde_json::to_string(&board).unwrap();
            assert_eq!(serde_json::from_str::<Board>(&stored).unwrap(), board);
        }
        assert_eq!(Board::preset(name), Some(board));
    }
}

#[test]
fn every_spelling_gives_the_same_board() {
    let stuck = Distribution::weighted([(Effect::LoseTurns(2), 1), (Effect::Nothing, 9)]).unwrap();
    let effects = [
        (Cell(1), stuck.into()),
        (Cell(2), Effect::GoTo(Cell(0)).into()),
    ];
    let expected = Board::named(["Home", "Bog", ""])
        .unwrap()
        .with_encounters(effects)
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
        ("size = 2\nSize = 2", "given twice"),
        ("cells = 'a'", "`cells`"),
        ("cells = ['a', 7]", "cell 1: expected a name in quotes"),
        ("size = 2\neffects.1 = 0", "cell 1: expected a table"),
        (
            "cells = ['1', '2', '3']\neffects.3.go_to = 1",
            "`go_to`: 1 could mean",
        ),
        ("size = 3\nend = 'stop'", "`end`: expected one of \"stay\""),
        ("size = 3\nend = 'stay'\nshape = 'ring'", "makes a track"),
        (
            "size = 3\nregions = [{size = 3}]",
            "`size` belongs in a region",
        ),
        (
            "regions = [{size = 3}, {name = 'b'}]",
            "region 2: a board needs",
        ),
        (
            "regions = [{size = 3, name = 'a'}, {size = 1, name = 'A'}]",
            "two regions",
        ),
        (
            "cells = ['a', 'b']\nlinks = [{from = 'b', to = 'c'}]",
            "link 1: `to`: no cell is called \"c\"",
        ),
        (
            "size = 2\nlinks = [{from = 1, to = 2}]",
            "`to`: cell 2 is off the board",
        ),
        ("size = 2\nlinks = [{from = 1}]", "link 1: `to` is missing"),
        (
            "size = 2\nlinks = [{from = 1, to = 1}]",
            "cell 1: the link to 1: it must lead to another",
        ),
        (
            "cells = ['a', 'b']\nlinks = [{from = 0, to = 1, test = 'd6 > luck'}]",
            "cell 0 a: the link to 1: the board has no parameter \"luck\"",
        ),
        (
            "size = 2\nlinks = [{from = 0, to = 1, test = 2}]",
            "from 0 to 1, not 2",
        ),
        (
            "parameters.luck = 0\ncells = ['a', {name = 'b', trial = 'd6+luck > 6'}]",
            "cell 1 b: the trial `d6+luck > 6` cannot be passed with luck = 0",
        ),
        ("cells = ['a', {trial = 'd6'}]", "is no test"),
        ("cells = ['a', {trial = '1/2', times = 101}]", "100 trials"),
        ("cells = ['a', {times = 2}]", "`times` needs `trial`"),
        (
            "cells = ['a', {test = '1/2'}]",
            "`test` needs `pass` or `fail`",
        ),
        ("cells = ['a', {offer = 1}]", "another cell"),
        (
            "end = 'pass'\ncells = ['a', {go_to_next = 'a'}]",
            "lies ahead",
        ),
        (
            "cells = ['a', {roll = 'd6', by_roll = [{on = 2}, {at_most = 3}]}]",
            "both cover a roll of 2",
        ),
        (
            "cells = ['a', {roll = 'd6', by_roll = [{go_to = 0}]}]",
            "either `on`",
        ),
        (
            "size = 3\none_way = true\ntowards = 1",
            "cannot also head towards",
        ),
        (
            "regions = [{size = 2, retreat_to = 3}, {size = 2}]",
            "cell 3, which is outside",
        ),
        (
            "parameters.x = 1\ncells = ['a', {roll_once.x = 'd6', trial = 'd8 > x'}]",
            "cannot name a roll",
        ),
        (
            "cells = ['a', {roll_once.x = 'd6', trial = 'd6 > x'}]",
            "cannot be passed with x = 6",
        ),
        (
            "cells = ['a', {roll_once = {x = 'd1000', y = 'd1000'}, lose_turns = 1}]",
            "500000 effects",
        ),
        ("size = 2\nparameters.d6 = 1", "cannot name a parameter"),
        (
            "size = 2\ndice = 'd6+speed'",
            "`dice`: the board has no parameter",
        ),
        (
            "size = 2\ndoubles.penalty.go_to = 0",
            "`penalty` needs `limit`",
        ),
        (
            "size = 2\ndoubles = {limit = 2, penalty.move_by = 1}",
            "a penalty is one of",
        ),
        ("size = 100000\neffects.1.offer = 'a'", "no cell is called"),
        (
            "regions = [{name = 'a', size = 1000}]\neffects.a.offer = 'a'",
            "500000 effects",
        ),
    ] {
        let message = Board::from_toml(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
