//! Builds that are stopped, damaged or in each other's way.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use oddsmith_solve::{Problem, SolveError, Solver};

use crate::support::{formation, game, table};

/// Builds until the progress passes `stop`, and returns the first progress that was reported.
fn build_until(problem: &Problem, path: &Path, stop: f64) -> (f64, Result<(), SolveError>) {
    let mut first = None;
    let built = Solver::new()
        .with_progress(|progress| {
            first.get_or_insert(progress.fraction);
            match progress.fraction > stop {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
        .build(problem, path);
    (first.unwrap_or(f64::NAN), built.map(drop))
}

fn names(directory: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    fs::read_dir(directory).unwrap().map(name).collect()
}

#[test]
fn a_stopped_build_resumes_and_makes_the_same_file() {
    for problem in [game("2x3", "score"), formation("xxxxxxxxx1120011", "32")] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("table");
        fs::write(&path, "the earlier file").unwrap();
        for stop in [0.1, 0.3, 0.6, 0.8] {
            let (_, built) = build_until(&problem, &path, stop);
            assert!(matches!(built, Err(SolveError::Stopped)));
            assert_eq!(fs::read_to_string(&path).unwrap(), "the earlier file");
        }
        let (first, built) = build_until(&problem, &path, 2.0);
        built.unwrap();
        assert!(first > 0.8, "{first}");
        assert!(fs::read(&path).unwrap() == table(problem).as_bytes());
        assert_eq!(names(directory.path()), ["table"]);
    }
}

#[test]
fn the_work_of_another_problem_is_not_used() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table");
    build_until(&game("2x2", "score"), &path, 0.7)
        .1
        .unwrap_err();
    build_until(&game("2x2", "32"), &path, 2.0).1.unwrap();
    assert!(fs::read(&path).unwrap() == table(game("2x2", "32")).as_bytes());
}

#[test]
fn damaged_work_never_reaches_a_table() {
    let problem = game("2x2", "score");
    let expected = table(problem);
    for victim in ["identity", "checkpoint", "reached-5", "solved-28"] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("table");
        build_until(&problem, &path, 0.7).1.unwrap_err();
        let victim = directory
            .path()
            .join(format!("table.partial/{victim}.work"));
        let mut bytes = fs::read(&victim).unwrap();
        bytes[1] ^= 1;
        fs::write(&victim, bytes).unwrap();
        build_until(&problem, &path, 2.0).1.unwrap();
        assert!(fs::read(&path).unwrap() == expected.as_bytes());
    }
}

#[test]
fn a_second_build_of_the_same_file_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let (path, problem) = (directory.path().join("table"), game("2x2", "8"));
    let mut second = None;
    let interfere = |_| {
        second.get_or_insert_with(|| Solver::new().build(&problem, &path));
        ControlFlow::Continue(())
    };
    Solver::new()
        .with_progress(interfere)
        .build(&problem, &path)
        .unwrap();
    assert!(matches!(second, Some(Err(SolveError::Busy(_)))));
}

#[test]
fn a_raised_signal_stops_every_kind_of_solve() {
    let cancel = oddsmith_base::Cancel::new();
    let (mut solver, problem) = (Solver::new().with_cancel(cancel.clone()), game("2x2", "8"));
    solver.solve(&problem).unwrap();
    cancel.cancel();
    assert!(matches!(solver.solve(&problem), Err(SolveError::Stopped)));
    let exact = solver.solve_exactly(&problem);
    assert!(matches!(exact, Err(SolveError::Stopped)));
}

#[cfg(unix)]
#[test]
fn a_build_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = tempfile::tempdir().unwrap();
    let (file, link) = (directory.path().join("file"), directory.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    Solver::new().build(&game("2x2", "8"), &link).unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == table(game("2x2", "8")).as_bytes());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
