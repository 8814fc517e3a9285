//! Closed forms, with a normal form that makes equality decidable.
