//! What holds for every command.

use crate::support::{command, run};

#[test]
fn json_is_accepted_anywhere() {
    let before = run(&["--json", "completions", "bash"]).json();
    assert_eq!(before, run(&["completions", "bash", "--json"]).json());
    assert!(before["script"].as_str().unwrap().contains("--threads"));
}

#[test]
fn bad_usage_exits_with_2() {
    run(&["juggle"]).refused("juggle");
    run(&["completions", "bash", "--threads", "0"]).refused("1 to 1024");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["completions", "bash"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"");
}

#[cfg(unix)]
#[test]
fn a_write_leaves_no_draft_and_passes_over_that_of_a_killed_run() {
    let folder = crate::support::Folder::new();
    let line = "ring matrix --to 0 --drn ring.drn --force";
    std::fs::write(folder.path("ring.drn"), "earlier").unwrap();
    std::fs::write(folder.path(".oddsmith-Ab12Cd"), "half").unwrap();
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();

    assert_eq!(folder.run_with_small_files(line).code, Some(1));
    assert_eq!((folder.read("ring.drn").as_str(), files()), ("earlier", 2));
    folder.run(line).text();
    assert!(folder.read("ring.drn").contains("@type"));
    assert_eq!(
        (folder.read(".oddsmith-Ab12Cd").as_str(), files()),
        ("half", 2)
    );
}

#[test]
fn a_control_character_in_a_name_never_reaches_the_terminal() {
    let folder = crate::support::Folder::new();
    (folder.run("arena --search greedy --size 2x2 --games 2 --log run.jsonl")).text();
    let log = folder.read("run.jsonl").replace("greedy", "gre\u{9b}edy");
    std::fs::write(folder.path("run.jsonl"), log).unwrap();
    for (flags, shown) in [("", "gre edy"), ("--json", r"gre\u009bedy")] {
        let text = folder.run(&format!("report run.jsonl {flags}")).text();
        assert!(text.contains(shown) && !text.contains('\u{9b}'), "{text}");
    }
}
