//! Weight files and checkpoints.

use std::io::Cursor;

use oddsmith_base::WriteError;
use oddsmith_engine::Bitboard;
use oddsmith_eval::Evaluator;
use oddsmith_ntuple::{Network, ReadError, Settings, Trainer};

use crate::support::{ONE, bytes, elaborate_trainer, trained};

const FLOATS: &[u8] = include_bytes!("../data/floats-v1.ntn");
const QUANTISED: &[u8] = include_bytes!("../data/quantised-v1.ntn");
const CHECKPOINT: &[u8] = include_bytes!("../data/checkpoint-v1.ntn");

fn read(file: &[u8]) -> Result<Network, ReadError> {
    Network::read(Cursor::new(file))
}

#[test]
fn a_network_comes_back_as_it_was_saved() {
    let mut trainer = elaborate_trainer();
    trainer.train(300, ONE).unwrap();
    let floats = trainer.into_network();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights");
    for network in [floats.quantised().unwrap(), floats] {
        network.save(&path).unwrap();
        let copy = Network::open(&path).unwrap();
        assert_eq!(
            (copy.shape(), copy.objective()),
            (network.shape(), network.objective())
        );
        assert!(bytes(&copy) == bytes(&network));
        assert_eq!(copy.fingerprint(), network.fingerprint());
        for after in [0x11, 0x1_0021_4321, 0x1_0021_9831].map(Bitboard::from_bits) {
            assert_eq!(copy.evaluate(after), network.evaluate(after));
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn files_of_the_first_version_still_open() {
    let after = Bitboard::from_bits(0x1_0021_4321);
    for file in [FLOATS, QUANTISED, CHECKPOINT] {
        // Worked out apart from this crate, from the description of the format.
        assert!((read(file).unwrap().evaluate(after) - 0.13201).abs() < 2e-5);
    }

    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
    let mut trainer = Trainer::resume(format!("{data}/checkpoint-v1.ntn")).unwrap();
    trainer.train(1, ONE).unwrap();
    assert_eq!(trainer.total().games(), 21);
    assert!(matches!(trainer.settings(), Settings::Plain(_, _, options) if options.seed == 7));
    let weights = Trainer::resume(format!("{data}/floats-v1.ntn"));
    assert!(matches!(weights, Err(ReadError::NotACheckpoint)));
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    for file in [FLOATS, QUANTISED, CHECKPOINT] {
        for place in 1..file.len() {
            assert!(
                matches!(read(&file[..place]), Err(ReadError::Truncated)),
                "{place}"
            );
            let mut changed = file.to_vec();
            changed[place] ^= 0x10;
            match read(&changed) {
                Err(ReadError::Foreign) if place < 16 => {}
                Err(ReadError::Corrupt(_)) if place >= 16 => {}
                other => panic!("byte {place}: {other:?}"),
            }
        }
        assert!(matches!(
            read(&[file, b"\n"].concat()),
            Err(ReadError::Corrupt(_))
        ));
    }
}

#[test]
fn other_files_are_told_apart() {
    for foreign in [&b""[..], b"[score]\nempty = 1\n", &[0; 100]] {
        assert!(matches!(read(foreign), Err(ReadError::Foreign)));
    }
    assert!(matches!(
        Network::open("no such file"),
        Err(ReadError::Io(_))
    ));

    let mut later = FLOATS.to_vec();
    later[16] = 2;
    let checksum = crc32fast::hash(&later[..32]);
    later[32..36].copy_from_slice(&checksum.to_le_bytes());
    assert!(matches!(read(&later), Err(ReadError::Version(2))));
}

#[test]
fn a_checkpoint_knows_the_network_that_it_started_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let resumed = |mut trainer: Trainer| {
        trainer.train(5, ONE).unwrap();
        trainer.save_checkpoint(&path).unwrap();
        Trainer::resume(&path).unwrap()
    };
    let [first, other] = [10, 11].map(|games| trained(games).into_network());
    let trainer = resumed(resumed(trained(0).starting_from(&first).unwrap()));
    let reread = read(&bytes(&first)).unwrap();
    assert_eq!(trainer.started_from(&reread), Some(true));
    assert_eq!(trainer.started_from(&other), Some(false));
    assert_eq!(resumed(trained(0)).started_from(&first), Some(false));

    std::fs::write(&path, CHECKPOINT).unwrap();
    let released = resumed(Trainer::resume(&path).unwrap());
    assert_eq!(released.started_from(&first), None);
}

#[test]
fn checkpoints_that_record_their_origin_still_open() {
    // Written by `oddsmith train --tuples 0 --games 1 --checkpoint F` of commit 761986b, and by the
    // same with `--from floats-v1.ntn` in place of `--tuples`.
    let [scratch, continued] = ["from-scratch", "from-floats"].map(|name| {
        Trainer::resume(format!(
            "{}/tests/data/checkpoint-v1-{name}.ntn",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    });
    let source = read(FLOATS).unwrap();
    assert_eq!(
        [scratch.started_from(None), scratch.started_from(&source)],
        [Some(true), Some(false)]
    );
    assert_eq!(
        [
            continued.started_from(None),
            continued.started_from(&source)
        ],
        [Some(false), Some(true)]
    );
}

#[test]
fn different_weights_have_different_fingerprints() {
    let networks = [FLOATS, QUANTISED].map(|file| read(file).unwrap());
    let trained = [1, 2].map(|games| trained(games).into_network());
    let fingerprints = networks.iter().chain(&trained).map(Network::fingerprint);
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(fingerprints).len(),
        4
    );
}

#[test]
fn saving_replaces_only_a_file_of_the_same_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let (trainer, network) = (trained(1), trained(1).into_network());
    let tdl = crate::tdl::file(&[(0x0, 1)]);
    for (old, expected) in [
        (FLOATS, [true, false]),
        (crate::neural::FIXTURE, [true, false]),
        (CHECKPOINT, [false, true]),
        (&tdl, [false, false]),
        (b"my notes", [false, false]),
        (b"odd", [false, false]),
    ] {
        let replaces = |save: &dyn Fn() -> Result<(), WriteError>| {
            std::fs::write(&path, old).unwrap();
            let saved = save().is_ok();
            assert_eq!(saved, std::fs::read(&path).unwrap() != old);
            saved
        };
        assert_eq!(
            [
                replaces(&|| network.save(&path)),
                replaces(&|| trainer.save_checkpoint(&path))
            ],
            expected
        );
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    symlink(&file, &link).unwrap();
    type Save = fn(Trainer, &std::path::Path) -> Result<(), WriteError>;
    let saves: [Save; 2] = [
        |trainer, path| trainer.save_checkpoint(path),
        |trainer, path| trainer.into_network().save(path),
    ];
    for save in saves {
        fs::write(&file, "").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        save(trained(1), &link).unwrap();
        assert!(link.is_symlink() && Network::open(&file).is_ok());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
