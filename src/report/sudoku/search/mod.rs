//! The results of searches.
