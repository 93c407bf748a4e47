//! Chains, decision processes and their files, against known answers and plain arithmetic.

mod building;
mod distributions;
mod drn;
mod known_answers;
mod matrices;
#[cfg(feature = "proptest")]
mod policies;
mod processes;
#[cfg(feature = "proptest")]
mod properties;
#[cfg(feature = "proptest")]
mod starts;
mod stopping;
mod support;
