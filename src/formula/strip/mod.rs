//! Generating functions of strips.
