//! Chains, decision processes and their files, against known answers and plain arithmetic.

#[cfg(feature = "proptest")]
mod bounds;
mod building;
mod drn;
mod forms;
mod known_answers;
mod large;
mod matrices;
#[cfg(feature = "proptest")]
mod policies;
mod processes;
#[cfg(feature = "proptest")]
mod properties;
mod round_trips;
#[cfg(feature = "proptest")]
mod starts;
mod stopping;
mod support;
