//! A destination loses nothing.
#![cfg(feature = "files")]

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use oddsmith_base::{Destination, WriteError};
use tempfile::tempdir;

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_draft() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    for exclusive in [false, true] {
        let mut out = Destination::new(&path).unwrap();
        if exclusive {
            out = out.exclusive().unwrap();
        }
        let failure = out.write_with(|file| {
            file.write_all(&[0; 1 << 17])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(matches!(failure, Err(WriteError::Io { .. })));
        drop(out);
        assert_eq!(text(&path), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_bad_path_is_refused_before_anything_is_written() {
    let folder = tempdir().unwrap();
    for name in ["missing/out", "new/", "."] {
        assert!(
            Destination::new(folder.path().join(name)).is_err(),
            "{name}"
        );
    }
    Destination::new(folder.path().join("out")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_second_exclusive_writer_is_refused_until_the_first_ends() {
    let folder = tempdir().unwrap();
    let claim = || Destination::new(folder.path().join("out"))?.exclusive();
    let first = claim().unwrap();
    first.write("one").unwrap();
    assert!(matches!(claim(), Err(WriteError::Busy { .. })));
    drop(first);
    claim().unwrap().write("two").unwrap();
    assert_eq!(text(folder.path().join("out")), "two");
}

#[test]
fn an_input_is_spared_under_any_name() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("in"), "data").unwrap();
    fs::hard_link(at("in"), at("twin")).unwrap();
    fs::create_dir(at("sub")).unwrap();
    let clashes = |out, other| {
        Destination::new(at(out))
            .unwrap()
            .sparing([at(other)])
            .is_err()
    };
    assert!(clashes("sub/../in", "in") && clashes("twin", "in") && clashes("new", "sub/../new"));
    assert!(!clashes("new", "in"));
}

#[test]
fn only_a_file_of_the_same_kind_is_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plot");
    for (old, allowed) in [("", true), ("<svg/>", true), ("{}", false)] {
        fs::write(&path, old).unwrap();
        let out = Destination::new(&path).unwrap();
        let checked = out.only_over("a plot", |head| head.starts_with(b"<svg"));
        assert_eq!(checked.is_ok(), allowed, "{old}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_modes_are_kept() {
        let folder = tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        symlink("file", &link).unwrap();
        Destination::new(&link).unwrap().write("first").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        Destination::new(&link).unwrap().write("second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(text(&file), "second");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn an_open_descriptor_is_added_to() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("log");
        fs::write(&path, "kept ").unwrap();
        let log = fs::File::options().append(true).open(&path).unwrap();
        let out = Destination::new(format!("/dev/fd/{}", log.as_raw_fd())).unwrap();
        out.write("added").unwrap();
        assert_eq!(text(&path), "kept added");
    }
}
