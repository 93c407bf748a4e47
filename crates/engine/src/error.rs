//! The kinds of this crate's errors.

use oddsmith_base::{Classify, ErrorKind};

use crate::{BoardError, FourChanceError, MoveError, ParseDirectionError, SizeError, TileError};

macro_rules! bad_input {
    ($($error:ty),*) => {$(
        impl Classify for $error {
            fn kind(&self) -> ErrorKind {
                ErrorKind::BadInput
            }
        }
    )*};
}

bad_input!(
    BoardError,
    FourChanceError,
    MoveError,
    ParseDirectionError,
    SizeError,
    TileError
);
