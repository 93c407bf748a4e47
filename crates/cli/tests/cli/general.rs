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
