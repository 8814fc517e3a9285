//! Expressions inside sentences.

use std::fmt;

use super::Expression;
use crate::algebra::notation::Notation;

impl Expression {
    /// As a person writes it: `4d(d - 1)`.
    pub fn text(&self) -> String {
        Notation::Text.write(self)
    }

    /// Its length on paper.
    pub fn length(&self) -> usize {
        self.text().chars().filter(|sign| !matches!(sign, ' ' | '*')).count()
    }
}

impl fmt::Display for Expression {
    /// In PARI/GP syntax.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::Pari.write(self))
    }
}
