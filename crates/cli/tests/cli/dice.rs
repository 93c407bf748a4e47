//! `dice`.

use serde_json::json;

use crate::support::{Folder, run, untimed};

#[test]
fn json_has_every_chance() {
    let answer = run(&["dice", "-2d2+3", "--json"]).json();
    assert!(answer["seconds"].is_f64());
    let expected = json!({
        "dice": "-2d2+3",
        "words": "minus the sum of 2 two-sided dice plus 3",
        "exact": true,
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
fn every_answer_says_what_was_rolled() {
    let outcome = run(&["dice", "4d6k3"]);
    assert_eq!(outcome.stderr, "");
    assert!(outcome.text().contains("the highest 3 of 4 six-sided dice"));
}

#[test]
fn a_yes_or_no_question_is_one_probability() {
    let text = run(&["dice", "let p = 5d6; matches(p) == 3 and distinct(p) == 2"]).text();
    assert!(
        text.ends_with("\n\nProbability: 3.86% (25/648)\n"),
        "{text}"
    );
    assert_eq!(
        run(&["dice", "d6! > 60", "--json"]).json()["probability"],
        "1/60466176"
    );
}

#[test]
fn endless_explosions_are_cut_off_and_not_called_exact() {
    let answer = run(&["dice", "d6!", "--json"]).json();
    assert_eq!(
        (&answer["exact"], &answer["chances"]["7"]),
        (&json!(false), &json!("1/36"))
    );
    assert_eq!(answer["at_least"]["7"], "1/6");
    assert!(answer["cut_off"].is_string());
    let text = run(&["dice", "d6!"]).text();
    assert!(text.contains("not exact") && !text.contains('/'), "{text}");
}

#[test]
fn several_rolls_share_one_table_and_one_plot() {
    let folder = Folder::new();
    let text = folder.run("dice 2d6 d12 d6>3 --plot odds.svg").text();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "1 0.00% 8.33% 100.00% 100.00% 2 2.78% 8.33%",
        "Probability of C: 50.00% (1/2)",
        "A against B 50.00% (1/2) 8.33% (1/12) 41.67% (5/12)",
    ] {
        assert!(words.contains(part), "{text}");
    }
    assert!(folder.read("odds.svg").contains("B: d12"));
    let answer = run(&["dice", "d2", "d2+x", "--set", "x=1", "--json"]).json();
    assert_eq!(answer["rolls"][1]["mean"], "5/2");
    let pair = json!({"first": 0, "second": 1, "higher": "0", "equal": "1/4", "lower": "3/4", "exact": true});
    assert_eq!(answer["pairs"], json!([pair]));
}

#[test]
fn a_refusal_underlines_its_place() {
    run(&["dice", "1 − 2d6kh3"]).refused("cannot keep 3 of 2 dice\n  1 − 2d6kh3\n      ^^^^^^\n");
    run(&["dice", "d6", "1+d66"]).refused("faces\n  1+d66\n    ^^^\n");
    run(&["dice", &format!("{}d0", "d6 + ".repeat(50))]).refused("+ d0\n  ");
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

#[test]
fn every_recipe_of_the_manual_prints_its_figure() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dice.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let lines = manual
        .lines()
        .filter_map(|line| line.strip_prefix("oddsmith dice '"));
    let recipes: Vec<_> = lines.filter_map(|line| line.split_once("'  # ")).collect();
    assert!(recipes.len() >= 15);
    for (roll, figure) in recipes {
        let text = run(&["dice", roll]).text();
        let is_result = |line: &&str| line.starts_with("mean") || line.starts_with("Probability:");
        let result = text
            .lines()
            .find(is_result)
            .and_then(|line| line.split_whitespace().nth(1));
        assert_eq!(result, Some(figure), "{roll}");
    }
}
