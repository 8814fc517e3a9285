//! Answers written out, with a file per format.
