//! No command loses a file by writing another.

use std::fs;

use crate::support::Folder;

const ARENA: &str = "arena --search greedy --size 2x2 --games 2";
const TRAIN: &str = "train --tuples 01 --threads 1";
const TUNE: &str = "tune --search greedy --generations 1 --population 4 --games 1 --test-games 1";

/// A folder with one input of each kind.
fn inputs() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("chain.csv"), "1/2,1/2\n0,1\n").unwrap();
    fs::write(folder.path("w.toml"), "[score]\nloss = -5.0\n").unwrap();
    folder.run(&format!("{ARENA} --log run.jsonl")).text();
    fs::write(folder.path("game.vrs"), "2x2-1_00000g001").unwrap();
    folder.run(&format!("{TRAIN} --games 1 --out net")).text();
    folder
}

#[test]
fn no_output_replaces_an_input() {
    let folder = inputs();
    for (line, input) in [
        ("report run.jsonl --plot ./run.jsonl", "run.jsonl"),
        ("review game.vrs --plot game.vrs", "game.vrs"),
        ("chain export chain.csv --out chain.csv", "chain.csv"),
        ("tune --eval w.toml --out w.toml", "w.toml"),
        ("tune --eval w.toml --out x --checkpoint w.toml", "w.toml"),
        ("arena --eval w.toml --log w.toml", "w.toml"),
        ("train --from net --games 1 --out net", "net"),
        ("train --from net --games 1 --out x --checkpoint net", "net"),
    ] {
        let before = fs::read(folder.path(input)).unwrap();
        folder.run(line).refused("would replace");
        assert_eq!(fs::read(folder.path(input)).unwrap(), before, "{line}");
    }
}

#[test]
fn a_plot_replaces_nothing_but_a_plot() {
    let folder = inputs();
    fs::copy(folder.path("run.jsonl"), folder.path("first.jsonl")).unwrap();
    for line in [
        "report run.jsonl",
        "review game.vrs",
        "ring table",
        &format!("{TRAIN} --games 1 --out x"),
    ] {
        (folder.run(&format!("{line} --plot first.jsonl"))).refused("not a plot");
        folder.run(&format!("{line} --plot plot.svg")).text();
    }
    assert_eq!(folder.read("first.jsonl"), folder.read("run.jsonl"));
}

#[test]
fn force_replaces_a_file_of_another_kind_but_never_an_input() {
    let folder = inputs();
    (folder.run("ring table --plot w.toml")).refused("--force");
    folder.run("ring table --plot w.toml --force").text();
    assert!(folder.read("w.toml").starts_with("<svg"));
    (folder.run("report run.jsonl --plot run.jsonl --force")).refused("would replace");
}

#[test]
fn a_bad_path_is_found_before_the_work() {
    let folder = inputs();
    // The work of each would take hours, or fail for another cause.
    for line in [
        "arena --games 999999999 --log none/x",
        "arena --games 999999999 --replays net",
        "tune --generations 99999 --out none/x",
        "tune --generations 99999 --out x --checkpoint none/x",
        "train --tuples 01 --games 999999999 --out x --plot none/x",
        "train --tuples 01 --games 999999999 --out x --checkpoint none/x",
        "solve --size 3x3 --memory 8M --out none/x",
        "ring table --turns 999999999 --plot none/x",
        "review game.vrs --search minimax --depth 64 --plot none/x",
    ] {
        let outcome = folder.run(line);
        assert_eq!(outcome.code, Some(1), "{line}: {outcome:?}");
        assert!(outcome.stderr.contains("cannot "), "{line}: {outcome:?}");
    }
}

#[test]
fn a_second_run_with_the_same_output_is_refused() {
    use std::io::{BufRead, BufReader};

    let folder = Folder::new();
    (folder.run(&format!("{TRAIN} --games 1 --out x --checkpoint kept"))).text();
    let long = format!("{TRAIN} --games 999999999 --out x --checkpoint kept");
    let mut first = folder.command(&long);
    let mut first = first.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(first.stderr.take().unwrap()).lines();
    let has_begun = said.any(|line| line.unwrap().contains("resuming"));
    let others = [
        format!("{TRAIN} --games 1 --out x"),
        format!("{TRAIN} --games 1 --out y --checkpoint kept"),
        format!("{TUNE} --out x --force"),
    ]
    .map(|line| folder.run(&line));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(has_begun);
    for outcome in others {
        assert_eq!(outcome.code, Some(1), "{outcome:?}");
        assert!(outcome.stderr.contains("another run"), "{outcome:?}");
    }
    folder.run(&format!("{TRAIN} --games 1 --out x")).text();
}

/// Commands that end in the flag of an output, and how that output begins.
#[cfg(unix)]
fn writers() -> Vec<(String, &'static str)> {
    vec![
        (
            "chain export chain.csv --format dot --out".into(),
            "digraph",
        ),
        ("ring table --plot".into(), "<svg"),
        ("report run.jsonl --plot".into(), "<svg"),
        (format!("{TUNE} --out"), "# Tuned"),
        (format!("{TRAIN} --games 1 --out"), ""),
    ]
}

#[cfg(unix)]
#[test]
fn standard_output_by_its_path_is_added_to() {
    let folder = inputs();
    let append = |line: &str| {
        fs::write(folder.path("log"), "earlier\n").unwrap();
        let log = fs::File::options().append(true).open(folder.path("log"));
        let mut command = folder.command(&format!("{line} /dev/stdout"));
        let code = command.stdout(log.unwrap()).output().unwrap().status.code();
        (code, fs::read(folder.path("log")).unwrap())
    };
    for (line, start) in writers() {
        let (code, log) = append(&line);
        assert!(code == Some(0) && log.len() > 50, "{line}");
        assert!(log.starts_with(format!("earlier\n{start}").as_bytes()));
    }
    for line in ["solve --size 2x2 --out", &format!("{ARENA} --log")] {
        assert_eq!(append(line), (Some(2), b"earlier\n".into()), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_the_mode_of_its_file_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = inputs();
    let (link, file) = (folder.path("link"), folder.path("private"));
    symlink("private", &link).unwrap();
    let others = ["solve --size 2x2 --out".into(), format!("{ARENA} --log")];
    for line in writers().into_iter().map(|(line, _)| line).chain(others) {
        fs::write(&file, "").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        folder.run(&format!("{line} link")).text();
        let about = file.metadata().unwrap();
        assert!(link.is_symlink() && about.len() > 0, "{line}");
        assert_eq!(about.permissions().mode() & 0o777, 0o600, "{line}");
    }
}
