//! Oozplorer.
