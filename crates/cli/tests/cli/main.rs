//! Runs the binary as a user would. Each command has a module.

mod general;
mod ring;
mod support;
