//! Weight matrices.

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Size, Symmetry};
use oddsmith_eval::{Evaluator, Formation, Matrices, MatrixWeights, Scale, WeightsError};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{bitboard, boards, seeded};

const SIZE: Size = Size::STANDARD;

fn weight_sets() -> [MatrixWeights; 3] {
    let signed = Formation::new(
        "signed",
        [[9.5, -3.0, 2.0, 0.1], [-7.0; 4], [1.0; 4], [0.0; 4]],
    );
    let mut mixed = MatrixWeights::new([
        signed,
        Formation::zsl().with_scale(Scale::Linear).with_share(-0.3),
    ]);
    mixed.loss = -1e9;
    let steep = MatrixWeights::new([Formation::snake().with_scale(Scale::Base(4.0))]);
    [MatrixWeights::default(), mixed, steep]
}

fn dot_product(weights: &MatrixWeights, formation: &Formation, board: Bitboard) -> f64 {
    SIZE.cells()
        .map(|cell| formation.cell_weight(cell) * weights.tiles.get(board.tile(cell)))
        .sum()
}

#[test]
fn the_value_is_the_best_dot_product_and_is_symmetric() {
    for weights in weight_sets() {
        let matrices = Matrices::new(&weights).unwrap();
        let check = |board: Bitboard| {
            let images = Symmetry::ALL.map(|symmetry| board.transformed(symmetry, SIZE));
            let products = weights
                .formations
                .iter()
                .flat_map(|formation| images.map(|image| dot_product(&weights, formation, image)));
            let best = products.fold(weights.loss + 1.0, f64::max);
            let close = |value: f64| (value - best).abs() <= 1.0 + 1e-6 * best.abs();
            let value = matrices.evaluate(board);
            prop_assert!(close(value.into()), "{value} against {best}");
            prop_assert!(
                images
                    .iter()
                    .all(|&image| matrices.evaluate(image) == value)
            );

            let explanation = matrices.explain(board);
            let (name, orientation) = explanation.formation().unwrap();
            let formation = weights
                .formations
                .iter()
                .find(|formation| formation.name == name)
                .unwrap();
            prop_assert!(close(dot_product(
                &weights,
                formation,
                board.transformed(orientation.inverse(), SIZE)
            )));
            Ok(())
        };
        TestRunner::new(seeded(500))
            .run(&boards(SIZE), check)
            .unwrap();
    }
}

#[test]
fn every_vector_path_equals_the_portable_one_bit_for_bit() {
    for weights in weight_sets() {
        let portable = Matrices::new(&weights).unwrap().with_simd(Simd::PORTABLE);
        let check = |boards: Vec<Bitboard>| {
            for simd in Simd::available() {
                let (matrices, mut values) =
                    (portable.clone().with_simd(simd), vec![0.0; boards.len()]);
                matrices.evaluate_batch(&boards, &mut values);
                for (&board, value) in boards.iter().zip(values) {
                    prop_assert_eq!(value.to_bits(), portable.evaluate(board).to_bits());
                    prop_assert_eq!(value.to_bits(), matrices.evaluate(board).to_bits());
                }
            }
            Ok(())
        };
        TestRunner::new(seeded(200))
            .run(&prop::collection::vec(boards(SIZE), 0..10), check)
            .unwrap();
    }
}

#[test]
fn each_formation_wins_on_its_own_shape() {
    for (name, rows) in [
        (
            "snake",
            [[512, 256, 128, 64], [4, 8, 16, 32], [0; 4], [0; 4]],
        ),
        ("spd", [[512, 256, 32, 0], [128, 64, 16, 0], [0; 4], [0; 4]]),
        ("zsl", [[512, 256, 128, 0], [64, 32, 16, 0], [0; 4], [0; 4]]),
    ] {
        assert_eq!(
            Matrices::untuned()
                .explain(bitboard(&rows))
                .formation()
                .unwrap()
                .0,
            name
        );
    }
}

#[test]
fn other_sizes_and_unusable_weights_are_refused() {
    assert!(
        !Matrices::untuned()
            .contract()
            .supports(Size::new(3, 3).unwrap())
    );
    let error =
        |formations: Vec<Formation>| Matrices::new(&MatrixWeights::new(formations)).unwrap_err();
    assert!(matches!(
        error(vec![]),
        WeightsError::Count { found: 0, .. }
    ));
    for scale in [Scale::Base(f64::NAN), Scale::Base(1e6)] {
        assert!(matches!(
            error(vec![Formation::spd().with_scale(scale)]),
            WeightsError::OutOfRange { .. }
        ));
    }
    let fractional = Formation::new("half", [[0.5; 4]; 4]).with_scale(Scale::Base(2.0));
    assert!(matches!(
        error(vec![fractional]),
        WeightsError::Priority { priority: 0.5, .. }
    ));
}
