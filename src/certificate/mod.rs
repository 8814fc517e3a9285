//! Lean files that prove a derived formula.
