//! Questions about dice walks on a board.
