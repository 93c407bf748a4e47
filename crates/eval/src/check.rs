//! A test of an evaluator against its own contract, for authors to call.

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Bitboard, Board, FourChance, Game, GameId, Rules, Size, Symmetry, Tile};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Evaluator, Replies, Spawned, Spawning, replies};

/// The random positions of each size. Each gives up to four afterstates.
const POSITIONS: usize = 2000;
/// The afterstates of each size whose replies are checked.
const REPLIES: usize = 64;
/// Two sums of the same floats in another order may differ by this share of their terms.
const ROUNDING: f32 = 1e-4;

/// How an evaluator breaks its [`Contract`](crate::Contract), with an afterstate that shows it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{breach}, on this board:\n{board}")]
pub struct ContractError {
    breach: Breach,
    board: Board,
}

impl Classify for ContractError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

impl ContractError {
    /// What is wrong.
    pub fn breach(&self) -> Breach {
        self.breach
    }

    /// The afterstate on which it is wrong.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// A promise that an evaluator did not keep.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// A value is infinite or NaN.
    #[error("the value is {0}, but must be finite")]
    NotFinite(f32),
    /// A live board is worth no more than a lost one.
    #[error("the value {value} is not above the loss of {loss}, so search takes the game for lost")]
    NotAboveLoss {
        /// The value of the board.
        value: f32,
        /// The loss of the contract.
        loss: f32,
    },
    /// Two evaluations of one board differ.
    #[error("the value was {0} and then {1}, but must depend on the board alone")]
    Unstable(f32, f32),
    /// [`Evaluator::evaluate_batch`] differs from [`Evaluator::evaluate`].
    #[error("`evaluate` gives {0}, but `evaluate_batch` gives {1}")]
    Batch(f32, f32),
    /// [`Evaluator::replies`] differs from the values of the replies, taken one batch at a time.
    #[error("the best replies add up to {0}, but `replies` gives {1}")]
    Replies(f32, f32),
    /// The value of [`Evaluator::explain`], or the sum of its terms, is not the value of the board.
    #[error("`evaluate` gives {0}, but `explain` comes to {1}")]
    Explanation(f32, f32),
    /// The contract promises symmetry, but an image of the board has another value.
    #[error("the contract promises symmetry, but {value} becomes {image} when {symmetry}")]
    Asymmetric {
        /// The value of the board.
        value: f32,
        /// The value of its image.
        image: f32,
        /// How the board was turned or mirrored.
        symmetry: Symmetry,
    },
}

/// Tries `evaluator` on thousands of afterstates of every size that it supports, from nearly empty to
/// nearly lost, and always the same ones. Call it in your tests: search trusts the contract, and plays
/// badly without a word if it is wrong.
///
/// ```
/// use oddsmith_engine::Bitboard;
/// use oddsmith_eval::{Breach, Contract, Evaluator, Matrices, check_contract};
///
/// /// Dislikes variety, and forgets that this makes its values negative.
/// struct Tidy;
///
/// impl Evaluator for Tidy {
///     fn evaluate(&self, after: Bitboard) -> f32 {
///         -(after.distinct_tiles() as f32)
///     }
///
///     fn contract(&self) -> Contract {
///         Contract::HEURISTIC.with_loss(-5.0)
///     }
/// }
///
/// let error = check_contract(&Tidy).unwrap_err();
/// assert!(matches!(error.breach(), Breach::NotAboveLoss { .. }));
/// assert_eq!(check_contract(&Matrices::untuned()), Ok(()));
/// ```
///
/// # Errors
///
/// The first [`Breach`] that it finds. Symmetry is checked on the largest supported size.
pub fn check_contract(evaluator: &(impl Evaluator + ?Sized)) -> Result<(), ContractError> {
    let contract = evaluator.contract();
    let sizes: Vec<_> = Size::all()
        .filter(|&size| size.fits_bitboard() && contract.supports(size))
        .collect();
    for (rank, &size) in sizes.iter().rev().enumerate() {
        let symmetries = match contract.is_symmetric() && rank == 0 {
            true => Symmetry::of(size),
            false => &[],
        };
        let afterstates = afterstates(size, contract.ceiling());
        let mut batch = vec![0.0; afterstates.len()];
        evaluator.evaluate_batch(&afterstates, &mut batch);
        // Stands in for the size of the terms, where they cancel to a value near 0.
        let scale = median_size(&batch);
        for (&after, &batched) in afterstates.iter().zip(&batch) {
            let images = (symmetries.iter()).map(|&turn| (turn, after.transformed(turn, size)));
            check_board(evaluator, after, batched, images, scale).map_err(|breach| {
                let board = Board::from_bitboard(after, size);
                ContractError { breach, board }
            })?;
        }
        check_replies(
            evaluator,
            &afterstates[..afterstates.len().min(REPLIES)],
            size,
        )?;
    }
    Size::all()
        .filter(|&size| !size.fits_bitboard() && contract.supports(size))
        .try_for_each(|size| check_large_board(evaluator, size))
}

/// Compares an override of [`Evaluator::replies`] with the default, taking the first board as the root.
fn check_replies(
    evaluator: &(impl Evaluator + ?Sized),
    afterstates: &[Bitboard],
    size: Size,
) -> Result<(), ContractError> {
    let root = afterstates.first().copied();
    let spawning = Spawning {
        root,
        ..Spawning::new(size, Spawned::Both)
    };
    let (mut expected, mut found) = ([Replies::default(); REPLIES], [Replies::default(); REPLIES]);
    replies::by_batch(evaluator, afterstates, spawning, &mut expected);
    evaluator.replies(afterstates, spawning, &mut found);
    for ((&after, expected), found) in afterstates.iter().zip(expected).zip(found) {
        for (expected, found) in [(expected.twos, found.twos), (expected.fours, found.fours)] {
            if expected != found {
                let (breach, board) = (
                    Breach::Replies(expected, found),
                    Board::from_bitboard(after, size),
                );
                return Err(ContractError { breach, board });
            }
        }
    }
    Ok(())
}

/// Catches a contract that promises large boards without an override of [`Evaluator::evaluate_board`].
fn check_large_board(
    evaluator: &(impl Evaluator + ?Sized),
    size: Size,
) -> Result<(), ContractError> {
    let board = *Game::new(Rules::new(size, FourChance::STANDARD), GameId::default()).board();
    match evaluator.evaluate_board(&board) {
        value if value.is_finite() => Ok(()),
        value => Err(ContractError {
            breach: Breach::NotFinite(value),
            board,
        }),
    }
}

fn check_board(
    evaluator: &(impl Evaluator + ?Sized),
    after: Bitboard,
    batched: f32,
    images: impl Iterator<Item = (Symmetry, Bitboard)>,
    scale: f32,
) -> Result<(), Breach> {
    let require = |holds: bool, breach| if holds { Ok(()) } else { Err(breach) };
    let (value, again) = (evaluator.evaluate(after), evaluator.evaluate(after));
    let contract = evaluator.contract();
    let loss = contract.loss();
    require(value.is_finite(), Breach::NotFinite(value))?;
    require(contract.allows(value), Breach::NotAboveLoss { value, loss })?;
    require(value == again, Breach::Unstable(value, again))?;
    require(value == batched, Breach::Batch(value, batched))?;

    let is_near = |other: f32, size: f32| (value - other).abs() <= ROUNDING * size.max(value.abs());
    let why = evaluator.explain(after);
    require(
        is_near(why.value(), scale),
        Breach::Explanation(value, why.value()),
    )?;
    if why.terms().len() > 0 {
        let sum = why.terms().map(|term| term.1).sum();
        let size = why.terms().map(|term| term.1.abs()).sum();
        require(
            is_near(sum, scale.max(size)),
            Breach::Explanation(value, sum),
        )?;
    }
    for (symmetry, image) in images {
        let image = evaluator.evaluate(image);
        require(
            is_near(image, scale),
            Breach::Asymmetric {
                value,
                image,
                symmetry,
            },
        )?;
    }
    Ok(())
}

fn median_size(values: &[f32]) -> f32 {
    let mut sizes: Vec<f32> = values.iter().map(|value| value.abs()).collect();
    sizes.sort_by(f32::total_cmp);
    sizes.get(sizes.len() / 2).copied().unwrap_or_default()
}

/// The afterstates of random positions such as search may start from: no tile is above `ceiling`, and
/// the tiles sum to less than 65536.
fn afterstates(size: Size, ceiling: Tile) -> Vec<Bitboard> {
    let mut words = ChaCha8Rng::seed_from_u64(0);
    let mut up_to = |most: u8| 1 + (words.next_u32() % u32::from(most.max(1))) as u8;
    let mut afterstates = Vec::new();
    for _ in 0..POSITIONS {
        let (largest, fullness) = (up_to(ceiling.exponent()), up_to(8));
        let mut board = Bitboard::EMPTY;
        for cell in size.cells() {
            let tile = Tile::from_exponent(up_to(largest)).unwrap_or_default();
            let fits = board.tile_sum() + tile.value() < 2 * Tile::BITBOARD_MAX.value();
            if up_to(8) <= fullness && fits {
                board = board.with_tile(cell, tile);
            }
        }
        afterstates.extend(
            board
                .slides(size)
                .into_iter()
                .filter(|&after| after != board),
        );
    }
    afterstates
}
