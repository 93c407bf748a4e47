//! Requests to train a network or to solve 2048 positions.
