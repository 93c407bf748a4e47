//! The ring walk against known answers, slow twins and its own laws.

mod known_answers;
mod properties;
mod refusals;
mod simulation;
mod support;
