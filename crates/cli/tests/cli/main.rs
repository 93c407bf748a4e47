//! Runs the binary as a user would. Each command has a module.

mod advise;
mod arena;
mod chain;
mod dice;
mod general;
mod inputs;
mod outputs;
mod player;
mod report;
mod review;
mod ring;
mod serve;
mod solve;
mod support;
mod tables;
mod train;
mod tune;
