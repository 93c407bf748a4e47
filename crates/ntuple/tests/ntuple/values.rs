//! Every kernel against the definition of a network.

use std::io::Cursor;
use std::sync::LazyLock;

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Board, Size, Symmetry, Tile};
use oddsmith_eval::{Evaluator, Replies, Spawned, Spawning};
use oddsmith_ntuple::{Network, Shape, ShapeError};
use proptest::prelude::*;

use crate::support::{ONE, elaborate_trainer, seeded};
use crate::tdl;

/// No symmetry maps one of these onto itself, so irregular weights can pass for trained ones.
const PATTERNS: [&str; 4] = ["7", "a30", "0124", "e4519"];
const STAGE: u32 = 32768 + 1024;

static CHOSEN: LazyLock<Network> = LazyLock::new(|| {
    let table = |stage: u32, pattern: &str| {
        let cells = u32::from_str_radix(pattern, 16).unwrap();
        (stage << 28 | cells, pattern.len() as u16)
    };
    let tables = [0, 1].map(|stage| PATTERNS.map(|pattern| table(stage, pattern)));
    Network::read_with_stages(Cursor::new(tdl::file(tables.as_flattened())), &[STAGE]).unwrap()
});

/// In floats and quantised.
static LEARNED: LazyLock<[Network; 2]> = LazyLock::new(|| {
    let mut trainer = elaborate_trainer();
    trainer.train(400, ONE).unwrap();
    let network = trainer.into_network();
    [network.quantised().unwrap(), network]
});

fn by_definition(after: Bitboard) -> f32 {
    let large = Tile::all().filter(|tile| tile.value() >= 256 && after.tiles().contains(tile));
    let stage = usize::from(large.map(Tile::value).sum::<u32>() >= STAGE);
    let mut sum = 0.0;
    for symmetry in Symmetry::ALL {
        let tiles = after.transformed(symmetry, Size::STANDARD).tiles();
        for (table, pattern) in PATTERNS.iter().enumerate() {
            let cells = pattern
                .chars()
                .rev()
                .map(|cell| cell.to_digit(16).unwrap() as usize);
            let index = cells.fold(0, |index, cell| {
                16 * index + usize::from(tiles[cell].exponent())
            });
            sum += tdl::weight(stage * PATTERNS.len() + table, index);
        }
    }
    sum
}

/// A network without its fast batches.
struct OneByOne<'a>(&'a Network);

impl Evaluator for OneByOne<'_> {
    fn evaluate(&self, after: Bitboard) -> f32 {
        self.0.evaluate(after)
    }

    fn contract(&self) -> oddsmith_eval::Contract {
        self.0.contract()
    }
}

fn boards() -> impl Strategy<Value = Bitboard> {
    // Masks of several densities give empty, early and late boards.
    let masks = prop::sample::select(&[u64::MAX, 0x7777_7777_7777_7777, 0x0101_1313_3777_bbbb][..]);
    (any::<u64>(), masks).prop_map(|(bits, mask)| Bitboard::from_bits(bits & mask))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_is_the_sum_of_its_weights(after in boards()) {
        for simd in Simd::available() {
            prop_assert_eq!(CHOSEN.clone().with_simd(simd).evaluate(after), by_definition(after));
        }
    }

    #[test]
    fn levels_batches_and_symmetries_agree_bit_for_bit(batch in prop::collection::vec(boards(), 0..70)) {
        for network in LEARNED.iter() {
            let portable = network.clone().with_simd(Simd::PORTABLE);
            let expected: Vec<_> = batch.iter().map(|&after| portable.evaluate(after)).collect();
            for (simd, symmetry) in Simd::available().flat_map(|simd| Symmetry::ALL.map(|s| (simd, s))) {
                let turned: Vec<_> = batch.iter().map(|b| b.transformed(symmetry, Size::STANDARD)).collect();
                let mut values = vec![0.0; batch.len()];
                network.clone().with_simd(simd).evaluate_batch(&turned, &mut values);
                prop_assert_eq!(&values, &expected);
            }
        }
    }

    #[test]
    fn the_replies_of_a_search_are_those_of_single_evaluations(batch in prop::collection::vec(boards(), 0..20)) {
        let replies = |evaluator: &dyn Evaluator| {
            let mut replies = vec![Replies::default(); batch.len()];
            evaluator.replies(&batch, Spawning::new(Size::STANDARD, Spawned::Both), &mut replies);
            replies
        };
        let expected = replies(&OneByOne(&LEARNED[0]));
        for simd in Simd::available() {
            prop_assert_eq!(&replies(&LEARNED[0].clone().with_simd(simd)), &expected);
        }
    }

    #[test]
    fn a_chance_is_above_a_loss_and_survives_quantising(after in boards()) {
        let [quantised, floats] = LEARNED.each_ref().map(|network| network.evaluate(after));
        prop_assert!(LEARNED[1].contract().loss() < floats && floats < 1.0);
        prop_assert!((quantised - floats).abs() < 1e-3);
    }
}

#[test]
fn ranking_closes_only_the_gaps_between_large_tiles() {
    let value = |packed: &str| {
        let board: Board = packed.parse().unwrap();
        LEARNED[1].evaluate(board.to_bitboard().unwrap())
    };
    assert_eq!(value("ea53210010000000"), value("9853210010000000"));
    assert_ne!(value("ea53210010000000"), value("9753210010000000"));
    assert_ne!(value("ea53210010000000"), value("8953210010000000"));
}

#[test]
fn shapes_are_read_as_people_write_them() {
    let shape = |text: &str| text.parse::<Shape>();
    assert_eq!(shape("4X6"), shape("012345, 456789 012456,45689A,"));
    assert_eq!(shape("8x6,0123").unwrap().patterns().len(), 9);
    assert_eq!(shape(""), Err(ShapeError::PatternCount));
    assert_eq!(shape(&"0,".repeat(33)), Err(ShapeError::PatternCount));
    assert_eq!(shape("01234567"), Err(ShapeError::PatternLength));
    assert_eq!(shape("0120"), Err(ShapeError::RepeatedCell("0120".into())));
    assert_eq!(shape("5x6"), Err(ShapeError::NotAPattern("5x6".into())));
    assert_eq!(
        shape(&"0123456,".repeat(9)),
        Err(ShapeError::TooManyWeights(9 << 28))
    );
    for starts in [&[0][..], &[300], &[65536], &[512, 512], &[1024, 512]] {
        let staged = shape("01").unwrap().with_stages(starts.iter().copied());
        assert_eq!(staged, Err(ShapeError::Stages));
    }
}
