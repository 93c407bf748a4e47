//! The fast board against a plain grid, and the laws of symmetry and lowering.

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Board, Direction, Lowering, Row, Size, Symmetry, Tile};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

type Grid = Vec<Vec<u32>>;

fn slide_line(line: &[u32]) -> (Vec<u32>, u32) {
    let mut tiles: Vec<u32> = line.iter().copied().filter(|&value| value != 0).collect();
    let (mut place, mut gain) = (0, 0);
    while place + 1 < tiles.len() {
        if tiles[place] == tiles[place + 1] {
            tiles[place] += tiles.remove(place + 1);
            gain += tiles[place];
        }
        place += 1;
    }
    tiles.resize(line.len(), 0);
    (tiles, gain)
}

fn turn_clockwise(grid: Grid) -> Grid {
    (0..grid[0].len())
        .map(|column| grid.iter().rev().map(|row| row[column]).collect())
        .collect()
}

fn slide_grid(grid: Grid, direction: Direction) -> (Grid, u32) {
    let turns = [3, 1, 0, 2][direction.index()];
    let turned = (0..turns).fold(grid, |grid, _| turn_clockwise(grid));
    let (slid, gains): (Grid, Vec<u32>) = turned.iter().map(|row| slide_line(row)).unzip();
    (
        (turns..4).fold(slid, |grid, _| turn_clockwise(grid)),
        gains.iter().sum(),
    )
}

/// Boards of any size. A narrow band of tiles makes merges common.
fn boards(top: u8) -> impl Strategy<Value = Board> {
    let exponents = (1..=top, 0..top).prop_flat_map(move |(low, band)| {
        prop::array::uniform16(prop_oneof![1 => Just(0), 3 => low..=top.min(low + band)])
    });
    (
        select(
            Size::all()
                .filter(|size| size.fits_bitboard())
                .collect::<Vec<_>>(),
        ),
        exponents,
    )
        .prop_map(|(size, exponents)| {
            Board::from_fn(size, |cell| {
                Tile::from_exponent(exponents[cell.index()]).unwrap()
            })
        })
}

#[test]
fn every_row_below_32768_slides_like_a_plain_line() {
    let values = |row: Row| row.tiles().map(Tile::value).to_vec();
    for row in Row::all().filter(|row| !row.tiles().contains(&Tile::BITBOARD_MAX)) {
        for (after, direction) in row
            .slides()
            .into_iter()
            .zip([Direction::Left, Direction::Right])
        {
            assert_eq!(
                (vec![values(after)], row.gain()),
                slide_grid(vec![values(row)], direction)
            );
        }
    }
}

#[test]
fn the_largest_tiles_of_a_bitboard_stay_apart() {
    let row = Row::from_bits(0xf0f0);
    assert_eq!(
        (row.slides().map(Row::bits), row.gain()),
        ([0x00ff, 0xff00], 0)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bitboard_equals_a_plain_grid(board in boards(14)) {
        let (bitboard, size) = (board.to_bitboard().unwrap(), board.size());
        for direction in Direction::ALL {
            let (grid, gain) = slide_grid(board.rows(), direction);
            let after = Board::from_rows(&grid).unwrap().to_bitboard().unwrap();
            prop_assert_eq!(bitboard.slide(direction, size), after);
            prop_assert_eq!(bitboard.slides(size)[direction.index()], after);
            prop_assert_eq!(bitboard.gains()[direction.index()], gain);
        }
        let empty = size.cells().filter(|&cell| board.tile(cell).is_empty());
        prop_assert!(bitboard.empty_cells(size).eq(empty));
        prop_assert_eq!(Some(bitboard.max_tile()), board.tiles().max());
        prop_assert_eq!(bitboard.tile_sum(), board.rows().concat().iter().sum::<u32>());
        let distinct = Tile::all().filter(|&tile| board.tiles().any(|other| other == tile));
        prop_assert_eq!(bitboard.distinct_tiles() as usize, distinct.count());
        prop_assert_eq!(bitboard.is_over(size), board.is_over());
    }

    #[test]
    fn slides_in_a_batch_equal_those_one_at_a_time(board in boards(15), others in prop::collection::vec(any::<u64>(), 0..80)) {
        let (first, size) = (board.to_bitboard().unwrap(), board.size());
        let on_board = |bits: u64| Bitboard::from_bits(bits & bits.rotate_left(9) & (15 * Bitboard::EMPTY.empty_cells(size).bits()));
        let batch: Vec<_> = [first].into_iter().chain(others.into_iter().map(on_board)).collect();
        for simd in Simd::available() {
            let mut found = vec![[first; 4]; batch.len()];
            Bitboard::legal_slides(&batch, size, simd, &mut found);
            for (&board, found) in batch.iter().zip(found) {
                let legal = |after| if after == board { Bitboard::EMPTY } else { after };
                prop_assert_eq!(found, Direction::ALL.map(|way| legal(board.slide(way, size))));
            }
        }
    }

    #[test]
    fn the_wide_board_equals_a_plain_grid(board in boards(16)) {
        for direction in Direction::ALL {
            let expected = Some(slide_grid(board.rows(), direction)).filter(|(grid, _)| *grid != board.rows());
            let found = board.slide(direction).unwrap().map(|slide| (slide.after.rows(), slide.gain));
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn slides_commute_with_symmetries_and_keep_the_tile_sum(board in boards(16)) {
        for direction in Direction::ALL {
            let slide = board.slide(direction).unwrap();
            prop_assert!(slide.is_none_or(|slide| slide.after.tile_sum() == board.tile_sum()));
            for symmetry in Symmetry::ALL {
                let image = board.transformed(symmetry).slide(symmetry.direction(direction)).unwrap();
                prop_assert_eq!(image.map(|s| s.after), slide.map(|s| s.after.transformed(symmetry)));
            }
        }
    }

    #[test]
    fn both_boards_have_the_same_symmetries(board in boards(15)) {
        let (bitboard, size) = (board.to_bitboard().unwrap(), board.size());
        let image = |symmetry| -> Bitboard { board.transformed(symmetry).to_bitboard().unwrap() };
        for symmetry in Symmetry::ALL {
            prop_assert_eq!(bitboard.transformed(symmetry, size), image(symmetry));
            prop_assert_eq!(board.transformed(symmetry).transformed(symmetry.inverse()), board);
        }
        prop_assert_eq!(board.transformed(Symmetry::TurnClockwise).rows(), turn_clockwise(board.rows()));
        let least = Symmetry::of(size).iter().map(|&symmetry| image(symmetry)).min();
        prop_assert_eq!(Some(bitboard.canonical(size)), least);
    }

    #[test]
    fn lowering_keeps_order_and_legal_moves(board in boards(16), ceiling in 11..=15u8) {
        let (size, lowering) = (board.size(), Lowering::new(&board, Tile::from_exponent(ceiling).unwrap()));
        let lowered = lowering.apply(&board);
        for (a, b) in size.cells().zip(size.cells().skip(1)) {
            prop_assert_eq!(lowered.tile(a).cmp(&lowered.tile(b)), board.tile(a).cmp(&board.tile(b)));
        }
        for direction in Direction::ALL {
            let after = board.slide(direction).unwrap().map_or(board, |slide| slide.after);
            prop_assert_eq!(lowered.slide(direction, size), lowering.apply(&after));
        }
    }

    #[test]
    fn packed_notation_reads_back(board in boards(17)) {
        prop_assert_eq!(Board::from_packed(&board.packed().to_uppercase(), board.size()), Ok(board));
    }
}
