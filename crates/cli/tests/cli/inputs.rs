//! Files as people bring them. Each line of `inputs.jsonl` is one run, and what must come of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::{Folder, run, run_with_input, words};

#[test]
fn each_is_answered_rightly_or_refused_with_its_cause() {
    let folder = Folder::new();
    let path = folder.path("input");
    let mut failures = String::new();
    for line in include_str!("inputs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let decoded = case["file_base64"]
            .as_str()
            .map(|text| STANDARD.decode(text).unwrap());
        let bytes = decoded.unwrap_or_else(|| case["file"].as_str().unwrap_or_default().into());
        std::fs::write(&path, bytes).unwrap();
        let args = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        let args = args.map(|arg| {
            if arg == "FILE" {
                path.to_str().unwrap()
            } else {
                arg
            }
        });
        let outcome = run(&args.chain(["--json"]).collect::<Vec<_>>());

        let says = |field: &str| {
            let is_said = |word: &Value| outcome.stderr.contains(word.as_str().unwrap());
            outcome.code == Some(2)
                && case[field]
                    .as_array()
                    .is_some_and(|words| words.iter().all(is_said))
        };
        let answer: Value = serde_json::from_str(&outcome.stdout).unwrap_or_default();
        let is_expected = case["expect"]
            .as_object()
            .is_some_and(|fields| fields.iter().all(|(name, value)| answer[name] == *value));
        let is_expected =
            is_expected && outcome.code == Some(0) && !outcome.stderr.contains("warning");
        let is_told = says("refusal") || says("or_refusal");
        if !is_expected && !is_told {
            failures += &format!("{}: {outcome:?}\n", case["about"]);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn the_user_hears_how_a_file_was_read() {
    let edges = "Oz\nfrom,to,p\na,b,1\nb,a,1\n";
    let outcome = run_with_input(&words("chain stationary -"), edges);
    assert_eq!(
        outcome.stderr,
        "read an edge list with commas: 2 states, named by its edges; skipped line 1\n"
    );
    let reading = &run_with_input(&words("chain stationary - --json"), edges).json()["reading"];
    assert_eq!(
        (&reading["form"], &reading["skipped_lines"]),
        (&json!("edges"), &json!([1]))
    );
    run_with_input(&words("chain stationary - --form mtx"), edges).refused("announces no");

    let outcome = run_with_input(
        &words("advise - --depth 1 --eval score"),
        "Mine\n2 2\n4 8\n",
    );
    assert_eq!(
        outcome.stderr,
        "read a 2x2 board in rows of face values; skipped line 1\n"
    );
}

#[test]
fn a_reward_that_depends_on_the_next_state_has_no_variance() {
    let edges = "from,to,p,cost\na,a,0.5,1\na,b,0.5,3\nb,b,1,0\n";
    let ask = |flags| {
        let line = format!("chain steps - --target b --reward cost {flags}");
        run_with_input(&words(&line), edges)
    };
    assert_eq!(ask("--json").json()["values"], json!(["4", "0"]));
    ask("--variance").refused("next state");
}
