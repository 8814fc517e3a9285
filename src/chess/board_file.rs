//! Boards drawn in text files.
