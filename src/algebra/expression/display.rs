//! Expressions in PARI/GP syntax, for the sentences of a derivation.

use std::fmt::{self, Display, Formatter};

use num_traits::Signed;

use super::Expression;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Product,
    Power,
    Atom,
}

impl Expression {
    fn level(&self) -> Level {
        match self {
            Self::Integer(number) if number.is_negative() => Level::Sum,
            Self::Sum(_) | Self::Negative(_) | Self::Remainder(..) => Level::Sum,
            Self::Product(_) | Self::Quotient(..) => Level::Product,
            Self::Power(..) | Self::Factorial(_) => Level::Power,
            _ => Level::Atom,
        }
    }

    /// In brackets, unless it holds together at `level`.
    fn at(&self, level: Level) -> impl Display {
        fmt::from_fn(move |f| if self.level() < level { write!(f, "({self})") } else { self.fmt(f) })
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Letter(letter) => write!(f, "{letter}"),
            Self::Negative(a) => write!(f, "-{}", a.at(Level::Product)),
            Self::Sum(terms) => terms.iter().enumerate().try_for_each(|(index, term)| match term {
                _ if index == 0 => term.fmt(f),
                Self::Negative(_) => term.fmt(f),
                _ => write!(f, "+{}", term.at(Level::Product)),
            }),
            Self::Product(factors) => factors.iter().enumerate().try_for_each(|(index, factor)| {
                write!(f, "{}{}", if index == 0 { "" } else { "*" }, factor.at(Level::Power))
            }),
            Self::Quotient(a, b) => write!(f, "{}/{}", a.at(Level::Product), b.at(Level::Power)),
            Self::Remainder(a, b) => write!(f, "{}%{}", a.at(Level::Power), b.at(Level::Power)),
            Self::Power(a, b) => write!(f, "{}^{}", a.at(Level::Atom), b.at(Level::Atom)),
            Self::Binomial(a, b) => write!(f, "binomial({a},{b})"),
            Self::Floor(a) => write!(f, "floor({a})"),
            Self::Ceiling(a) => write!(f, "ceil({a})"),
            Self::Factorial(a) => write!(f, "{}!", a.at(Level::Atom)),
        }
    }
}
