//! `dice`.

use serde_json::json;

use crate::support::{Folder, run, untimed};

#[test]
fn json_has_every_chance() {
    let answer = run(&["dice", "-2d2+3", "--json"]).json();
    assert!(answer["seconds"].is_f64());
    let expected = json!({
        "chances": {"-1": "1/4", "0": "1/2", "1": "1/4"},
        "at_least": {"-1": "1", "0": "3/4", "1": "1/4"},
        "at_most": {"-1": "1/4", "0": "3/4", "1": "1"},
        "mean": "0",
        "variance": "1/2",
    });
    assert_eq!(untimed(answer), expected);
}

#[test]
fn the_table_has_percentages_beside_fractions() {
    let text = run(&["dice", "4d6dl1"]).text();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("18 1.62% 7/432 1.62% 7/432 100.00% 1 ███ "),
        "{text}"
    );
    assert!(words.contains("mean 12.2446 15869/1296"), "{text}");
}

#[test]
fn parameters_are_set_by_name() {
    let fight = "d6+strength > d6+9";
    assert!(
        run(&["dice", fight, "--set", "Strength=7"])
            .text()
            .contains("16.67% (1/6)")
    );
    run(&["dice", fight]).refused("`strength`");
    run(&["dice", "d6", "--set", "luck=1"]).refused("no parameter `luck`");
}

#[test]
fn notes_go_to_standard_error() {
    for (text, other) in [
        ("d66", "d6*10+d6"),
        ("10d10>=8", "count(10d10>=8)"),
        ("d6!", "9 extra rolls"),
    ] {
        let outcome = run(&["dice", text, "--json"]);
        assert!(outcome.stderr.contains(other), "{outcome:?}");
        assert!(outcome.json()["chances"].is_object());
    }
    assert_eq!(run(&["dice", "2d6"]).stderr, "");
}

#[test]
fn a_refusal_underlines_its_place() {
    run(&["dice", "1 − 2d6kh3"]).refused("cannot keep 3 of 2 dice\n  1 − 2d6kh3\n      ^^^^^^\n");
    run(&["dice", "10000d100"]).refused("the limit is");
}

#[test]
fn a_plot_replaces_only_a_plot() {
    let folder = Folder::new();
    for text in ["7", "d2000", "3d6"] {
        folder.run(&format!("dice {text} --plot odds.svg")).text();
    }
    assert!(folder.read("odds.svg").matches("<rect").count() >= 16);
    std::fs::write(folder.path("notes.txt"), "mine").unwrap();
    folder.run("dice 3d6 --plot notes.txt").refused("plot");
    assert_eq!(folder.read("notes.txt"), "mine");
}
