//! The two papers' experiments.
