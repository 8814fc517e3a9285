//! The number of squares that a piece can move to.
