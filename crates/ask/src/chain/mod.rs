//! Questions about Markov chains and decision processes.
