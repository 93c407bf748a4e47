//! `oddsmith tune`

use crate::support::{Folder, run, untimed, words};

const TUNE: &str =
    "tune --search greedy --generations 3 --population 6 --games 2 --test-games 5 --seed 7 --json";

#[test]
fn the_file_plays_as_the_test_said() {
    for eval in ["score", "matrices-untuned"] {
        let folder = Folder::new();
        let mut tuned = folder
            .run(&format!("{TUNE} --eval {eval} --out w.toml"))
            .json();
        assert_ne!(tuned["before"]["moves"], tuned["after"]["moves"]);
        for (side, eval) in [("before", eval), ("after", "w.toml")] {
            let played = folder
                .run(&format!(
                    "arena --search greedy --games 5 --seed 7 --json --eval {eval}"
                ))
                .json();
            for (name, value) in untimed(tuned[side].take()).as_object().unwrap() {
                assert_eq!(&played[name], value, "{name} {side}");
            }
        }
        assert!(!folder.path("w.toml.checkpoint").exists());
    }
}

#[test]
fn rounded_weights_are_whole_numbers() {
    let folder = Folder::new();
    let line = format!("{TUNE} --round --out w.toml --eval");
    folder.run(&format!("{line} score-untuned")).json();
    let file: toml::Table = folder.read("w.toml").parse().unwrap();
    let terms = file["score"]["phases"][0]["terms"].as_table().unwrap();
    let mut weights = terms
        .values()
        .chain(file["score"]["tiles"].as_array().unwrap());
    assert!(weights.all(|weight| weight.as_float().unwrap().fract() == 0.0));
    folder.run(&format!("{line} snake")).refused("--round");
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_earlier_file_and_the_run_resumes() {
    let (folder, line) = (Folder::new(), format!("{TUNE} --eval snake --out w.toml"));
    folder.run(&line).json();
    let unbroken = folder.read("w.toml");
    assert_eq!(folder.run_with_small_files(&line).code, Some(1));
    assert_eq!(folder.read("w.toml"), unbroken);

    std::fs::remove_file(folder.path("w.toml")).unwrap();
    folder
        .run(&format!("{line} --step 0.2"))
        .refused("different step");
    assert!(folder.run(&line).stderr.contains("resuming"));
    assert_eq!(folder.read("w.toml"), unbroken);
}

#[test]
fn bad_requests_are_refused() {
    let folder = Folder::new();
    folder
        .run("tune --out w.toml --search random")
        .refused("no weights");
    folder
        .run("tune --out w.toml --population 1")
        .refused("from 4 to 4096");
    folder
        .run("tune --out w.toml --goal fame")
        .refused("score, win or a tile");
    folder.run("tune --out .").refused("regular file");
}

#[test]
fn the_first_version_of_a_weights_file_still_opens() {
    for (name, value) in [
        ("score", 15.0 - 6.0 + 12.0 + 48.0 - 70.0),
        ("matrices", 0.5 * (64.0 + 24.0 + 8.0 + 2.0)),
    ] {
        let line = format!(
            "advise 1234000000000000 --search greedy --json --eval tests/cli/fixtures/{name}-v1.toml"
        );
        assert_eq!(run(&words(&line)).json()["moves"]["down"]["value"], value);
    }
}
