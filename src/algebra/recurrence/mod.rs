//! Linear recurrences with constant coefficients.
