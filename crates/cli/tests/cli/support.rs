//! Running the binary and checking how it ended.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
    command.args(args);
    command
}

pub(crate) fn run(args: &[&str]) -> Outcome {
    run_with_input(args, "")
}

pub(crate) fn run_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(&mut command(args), input.as_ref())
}

pub(crate) fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that refuses its flags exits without reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Outcome {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts exit code 2, and a message that contains `cause`.
    #[track_caller]
    pub(crate) fn refused(self, cause: &str) {
        assert_eq!(self.code, Some(2), "{self:?}");
        assert!(self.stderr.contains(cause), "{self:?}");
    }
}

/// An object without its fields that depend on the clock.
pub(crate) fn untimed(mut result: Value) -> Value {
    let fields = result.as_object_mut().unwrap();
    fields.retain(|name, _| name != "seconds" && !name.starts_with("ms_"));
    result
}

/// The words of a command line that needs no quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// A temporary folder to run commands in.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = command(&words(line));
        command.current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        finish(&mut self.command(line), b"")
    }

    /// Runs with files limited to 1,024 bytes.
    #[cfg(unix)]
    pub(crate) fn run_with_small_files(&self, line: &str) -> Outcome {
        let mut shell = Command::new("bash");
        shell.args([
            "-c",
            r#"ulimit -f 1 && exec "$0" "$@""#,
            env!("CARGO_BIN_EXE_oddsmith"),
        ]);
        finish(shell.args(words(line)).current_dir(&self.0), b"")
    }
}
