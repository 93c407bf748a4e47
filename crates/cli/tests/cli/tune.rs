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
        let is_unchanged = tuned["before"]["moves"] == tuned["after"]["moves"];
        assert_eq!(is_unchanged, tuned["rejected"].is_object());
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

/// The settings of `tuning-v1.checkpoint`, whose tuned weights do worse than the starting ones.
const OLD_RUN: &str = "tune --search greedy --eval score --round --generations 2 --population 4 \
    --games 1 --test-games 2 --out w.toml --checkpoint old --json";

#[test]
fn an_old_checkpoint_resumes_and_worse_weights_are_not_saved() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("old"),
        include_str!("fixtures/tuning-v1.checkpoint"),
    )
    .unwrap();
    let outcome = folder.run(OLD_RUN);
    assert!(
        outcome.stderr.contains("resuming after generation 2"),
        "{outcome:?}"
    );
    let tuned = outcome.json();
    assert!(
        tuned["rejected"]["mean_score"].as_f64().unwrap()
            < tuned["before"]["mean_score"].as_f64().unwrap()
    );
    let played = folder
        .run("arena --search greedy --eval w.toml --games 2 --json")
        .json();
    assert_eq!(played["mean_score"], tuned["before"]["mean_score"]);
}

#[test]
fn an_old_checkpoint_does_not_override_the_starting_weights() {
    let folder = Folder::new();
    let old = include_str!("fixtures/tuning-v1.checkpoint");
    // One candidate scores differently, as if the bundled weights had changed.
    std::fs::write(folder.path("old"), old.replace("8380.0", "8384.0")).unwrap();
    folder.run(OLD_RUN).refused("different player");
}

#[test]
fn outputs_replace_only_their_own_kind_unless_forced() {
    let folder = Folder::new();
    for line in [
        format!("{TUNE} --out notes"),
        format!("{TUNE} --out w.toml --checkpoint notes"),
        "arena --search random --games 2 --log notes".to_owned(),
    ] {
        let notes = "# On oddsmith-weights\ntitle = \"notes\"\n";
        std::fs::write(folder.path("notes"), notes).unwrap();
        folder.run(&line).refused("--force");
        assert_eq!(folder.read("notes"), notes);
        folder.run(&format!("{line} --force")).text();
        folder.run(&line).text();
    }
    // Forcing never empties a log that is merely another run's.
    (folder.run("arena --search greedy --log notes --force")).refused("different player");
}
