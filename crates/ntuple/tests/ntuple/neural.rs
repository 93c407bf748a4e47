//! Neural networks: their values, their training and their files.

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use oddsmith_engine::{Bitboard, Board, Simd};
use oddsmith_eval::{Evaluator, check_contract};
use oddsmith_ntuple::{
    Network, NeuralNetwork, NeuralOptions, NeuralTrainer, ReadError, TrainError,
};
use proptest::prelude::*;

use crate::support::{ONE, seeded};

const FIXTURE: &[u8] = include_bytes!("../data/neural-v1.nn");

fn read(file: &[u8]) -> Result<NeuralNetwork, ReadError> {
    NeuralNetwork::read(Cursor::new(file))
}

fn bytes(network: &NeuralNetwork) -> Vec<u8> {
    let mut bytes = Vec::new();
    network.write(&mut bytes).unwrap();
    bytes
}

fn after(packed: &str) -> Bitboard {
    packed.parse::<Board>().unwrap().to_bitboard().unwrap()
}

fn finished(mut trainer: NeuralTrainer, threads: NonZeroUsize) -> NeuralTrainer {
    let go_on = |_: &NeuralTrainer| ControlFlow::Continue(());
    trainer.train(threads, go_on).unwrap();
    trainer
}

fn trainer(stretches: u64) -> NeuralTrainer {
    NeuralTrainer::new(NeuralOptions::new(stretches)).unwrap()
}

#[test]
fn it_keeps_its_contract() {
    assert_eq!(check_contract(&read(FIXTURE).unwrap()), Ok(()));
}

#[test]
fn a_batch_agrees_with_a_network_that_remembers_nothing() {
    let network = read(FIXTURE).unwrap();
    let boards = prop::collection::vec(prop_oneof![any::<u64>(), 0..40u64], 0..50);
    let config = ProptestConfig {
        cases: 24,
        ..seeded()
    };
    proptest!(config, |(boards in boards)| {
        let boards = Vec::from_iter(boards.into_iter().map(Bitboard::from_bits));
        let mut values = vec![0.0; boards.len()];
        network.evaluate_batch(&boards, &mut values);
        for (&board, value) in boards.iter().zip(values) {
            prop_assert_eq!(value, network.clone().evaluate(board));
        }
    });
}

#[cfg(feature = "bundled")]
#[test]
fn a_board_past_the_stretch_of_the_root_has_got_through_it() {
    let network = NeuralNetwork::bundled().unwrap();
    // The stretch with six large tiles begins at the sum between these two.
    let (before, past) = (after("edc2ba9354100000"), after("edc2ba9355100001"));
    let unrooted = [before, past].map(|board| network.evaluate(board));
    assert!(unrooted[1] < 0.9, "{unrooted:?}");
    let from = |root| oddsmith_eval::Rooted {
        evaluator: &network,
        root,
    };
    assert_eq!(from(before).evaluate(before), unrooted[0]);
    assert!(from(before).evaluate(past) > unrooted[1] + 0.1);
    assert_eq!(from(past).evaluate(past), unrooted[1]);
}

#[test]
fn training_is_the_same_on_any_threads_and_instructions_and_after_a_stop() {
    let weights = |trainer: NeuralTrainer| bytes(&trainer.network().unwrap());
    let expected = weights(finished(trainer(500), ONE));
    for simd in Simd::available() {
        let mut trainer = trainer(500).with_simd(simd);
        let stopped = trainer.train(ONE, |_| ControlFlow::Break(()));
        assert_eq!(stopped, Err(TrainError::Stopped));
        assert!(weights(finished(trainer, 3.try_into().unwrap())) == expected);
    }
    let mut options = NeuralOptions::new(500);
    options.seed = 1;
    assert!(weights(finished(NeuralTrainer::new(options).unwrap(), ONE)) != expected);
}

#[test]
fn training_makes_stretches_last_longer() {
    let (mut trainer, mut moves) = (trainer(16_000), vec![0]);
    let record = |trainer: &NeuralTrainer| {
        moves.push(trainer.progress().moves);
        ControlFlow::Continue(())
    };
    trainer.train(2.try_into().unwrap(), record).unwrap();
    let (first, last) = (moves[5], moves[100] - moves[95]);
    assert!(2 * last > 3 * first, "{first} {last}");
}

#[test]
fn training_goes_on_from_the_weights_of_a_network() {
    let network = read(FIXTURE).unwrap();
    let trainer = NeuralTrainer::from_network(&network, NeuralOptions::new(0)).unwrap();
    assert!(bytes(&trainer.network().unwrap()) == bytes(&network));
}

#[test]
fn a_rate_out_of_range_is_refused() {
    for rate in [-0.1, 4.1, f32::NAN] {
        let mut options = NeuralOptions::new(1);
        options.rates[1] = rate;
        let refused = NeuralTrainer::new(options);
        assert!(matches!(refused, Err(TrainError::Option(_))), "{rate}");
    }
}

#[test]
fn a_network_comes_back_as_it_was_saved_and_can_be_made_to_fit() {
    let trainer = finished(trainer(500), ONE);
    let (whole, small) = (trainer.network(), trainer.network_within(100_000));
    let folder = tempfile::tempdir().unwrap();
    let (path, board) = (folder.path().join("weights"), after("ba98321010000100"));
    let [whole, small] = [whole.unwrap(), small.unwrap()].map(|network| {
        network.save(&path).unwrap();
        let copy = NeuralNetwork::open(&path).unwrap();
        assert!(bytes(&copy) == bytes(&network));
        assert_eq!(copy.evaluate(board), network.evaluate(board));
        (path.metadata().unwrap().len(), copy.evaluate(board))
    });
    assert!(whole.0 > 100_000 && (90_000..=100_000).contains(&small.0));
    assert!((whole.1 - small.1).abs() < 0.1, "{whole:?} {small:?}");
    let refused = trainer.network_within(1000);
    assert!(matches!(refused, Err(TrainError::TooSmall(1000))));
}

#[test]
fn a_file_of_the_first_version_still_opens() {
    // Worked out apart from this crate, from the description of the format.
    let value = read(FIXTURE).unwrap().evaluate(after("ba98321010000100"));
    assert!((value - 0.69403).abs() < 1e-4, "{value}");
}

#[test]
fn cuts_changed_bytes_and_the_other_kind_of_network_are_noticed() {
    for place in (1..100).chain((100..FIXTURE.len()).step_by(97)) {
        let cut = read(&FIXTURE[..place]);
        assert!(matches!(cut, Err(ReadError::Truncated)), "{place}");
        let mut changed = FIXTURE.to_vec();
        changed[place] ^= 0x10;
        match read(&changed) {
            Err(ReadError::Foreign) if place < 16 => {}
            Err(ReadError::Corrupt(_)) if place >= 16 => {}
            other => panic!("byte {place}: {other:?}"),
        }
    }
    let plain = read(include_bytes!("../data/floats-v1.ntn"));
    assert!(matches!(plain, Err(ReadError::NotNeural)));
    let neural = Network::read(Cursor::new(FIXTURE));
    assert!(matches!(neural, Err(ReadError::Neural)));
}

#[test]
fn any_body_under_a_sound_header_is_read_or_refused() {
    let mut refused = 0;
    for place in (10_850..FIXTURE.len()).step_by(61) {
        let mut file = FIXTURE.to_vec();
        file[place] ^= 0x55;
        let checksum = crc32fast::hash(&file[36..]);
        file[28..32].copy_from_slice(&checksum.to_le_bytes());
        let checksum = crc32fast::hash(&file[..32]);
        file[32..36].copy_from_slice(&checksum.to_le_bytes());
        match read(&file) {
            Ok(network) => assert!((0.0..=1.0).contains(&network.evaluate(Bitboard::EMPTY))),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
