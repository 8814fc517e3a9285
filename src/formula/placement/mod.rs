//! Formulas for the placements of k pieces.
