//! Reads a claim, and reaches a verdict.
