//! Formulas for mobility.
