//! Formulas and generating functions for walks.
