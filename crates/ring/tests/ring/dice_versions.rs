//! Dice in a board file: version 1 keeps its meaning, and the whole dice language works.
#![cfg(feature = "toml")]

use oddsmith_ring::{BigRational, Board, Cell, ratio};

/// The probability that a cell with this test sends the player back to the start.
fn passes(header: &str, test: &str) -> BigRational {
    let file = format!(
        "{header}\ncells = ['A', {{ name = 'B', test = '{test}', pass = {{ go_to = 'A' }} }}, 'C']"
    );
    let jumps = Board::from_toml(&file)
        .unwrap_or_else(|error| panic!("{test}: {error}"))
        .jumps(Cell(1));
    jumps.into_iter().map(|(_, chance)| chance).sum()
}

#[test]
fn a_file_without_a_version_keeps_the_meaning_of_version_1() {
    for (test, chance) in [
        ("2d6>=8", ratio(5, 12)),
        ("3d6>=5", ratio(53, 54)),
        ("d6! > 60", ratio(0, 1)),
        ("d10!>=9", ratio(1, 5)),
        ("count(2d2!>=2) == 2", ratio(1, 4)),
        ("d66 > 60", ratio(1, 11)),
        ("d6ro<2 == 2", ratio(7, 36)),
        ("d2ro1ro1 == 1", ratio(1, 16)),
        ("3k3 == 9", ratio(1, 27)),
        ("d2+2 d2 == 6", ratio(1, 8)),
    ] {
        assert_eq!(passes("", test), chance, "{test}");
    }
    assert_eq!(
        passes(
            "parameters = { floor = 2, not = 1 }",
            "d6 > floor + not - 1"
        ),
        ratio(2, 3)
    );
    let board = Board::from_toml("size = 80\ndice = 'd6!'").unwrap();
    assert_eq!(board.dice().unwrap().to_string(), "explode(d6,9)");
}

#[test]
fn version_2_reads_dice_as_the_command_does() {
    assert_eq!(passes("version = 2", "d6! > 60"), ratio(1, 60_466_176));
    assert_eq!(passes("version = 2", "count(2d2!>=2) == 2"), ratio(3, 16));
    assert_eq!(passes("version = 2", "3d6>=5"), ratio(53, 54));
    for (file, cause) in [
        ("version = 2\nsize = 80\ndice = 'd66'", "d6*10+d6"),
        ("version = 2\nsize = 80\ndice = 'd6!'", "explode(d6,9)"),
        ("version = 3\nsize = 80", "versions 1 and 2"),
    ] {
        let error = Board::from_toml(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn new_syntax_needs_no_version() {
    assert_eq!(
        passes("", "let p = 2d6; matches(p) == 2 or p >= 11"),
        ratio(2, 9)
    );
    assert_eq!(passes("", "3d6>=5 and d2 == 1"), ratio(53, 108));
    let board =
        Board::from_toml("size = 40\ndice = 'let p = 2d6; if matches(p) == 2 then 2*p else p'")
            .unwrap();
    let dice = board.dice().unwrap();
    assert_eq!(
        (dice.count(), dice.roll_of(&[3, 3]).unwrap().steps()),
        (2, &[12][..])
    );
}
