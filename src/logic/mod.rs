//! Propositional logic.
