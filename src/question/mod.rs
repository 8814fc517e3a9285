//! A question and its answer: binds the letters, and picks the engine or the derivation.

pub(crate) mod answer;
pub(crate) mod axis;
pub(crate) mod count;
mod derived;
mod finish;
pub(crate) mod kind;
pub(crate) mod mobility;
pub(crate) mod walk;

use itertools::Itertools;

use crate::algebra::decimal::Precision;
use crate::algebra::expression::Bindings;
use crate::chess::{BoardPattern, Piece, Size, SquareName};
use crate::{Result, Settings};
use answer::Answer;

/// One of the three questions, perhaps with free letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub board: BoardPattern,
    /// One piece, or for mobility one or more.
    pub pieces: Vec<Piece>,
    pub verb: Verb,
    /// Integer answers are wanted modulo this.
    pub modulus: Option<u64>,
    pub part: Option<Part>,
    /// How the answer will be rounded. Engines need it only for an irrational growth constant.
    pub precision: Option<Precision>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Walk(walk::Walk),
    Count(count::Count),
    Mobility(mobility::Mobility),
}

/// A part of a reduced fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Numerator,
    Denominator,
}

/// Where a piece starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// One square, or several side by side.
    Squares(Vec<SquareName>),
    /// Every square, as a map.
    All,
    /// The mean over the squares, or for paths their sum.
    Any,
}

/// Receives the rows of a table, in order, as each is ready.
pub(crate) type Rows<'a> = dyn FnMut(&Bindings, Answer) -> Result<()> + 'a;

impl Question {
    /// The free letters: the board's in the order they are written, then that of the moves or pieces.
    pub fn letters(&self) -> Vec<char> {
        let amount = match &self.verb {
            Verb::Walk(walk) => walk.moves,
            Verb::Count(count) => count.k,
            Verb::Mobility(_) => None,
        };
        self.board.letters().into_iter().chain(amount.and_then(Size::letter)).unique().collect()
    }

    /// The question with the letters in `bindings` replaced.
    pub fn bind(&self, bindings: &Bindings) -> Result<Self> {
        let mut bound = Self { board: self.board.bind(bindings)?, ..self.clone() };
        if let Verb::Walk(walk::Walk { moves: Some(amount), .. })
        | Verb::Count(count::Count { k: Some(amount), .. }) = &mut bound.verb
        {
            *amount = amount.bind(bindings)?;
        }
        Ok(bound)
    }

    /// A value if no letter is free, and otherwise a formula or a generating function.
    pub fn answer(&self, settings: &Settings) -> Result<Answer> {
        let (asked, is_numeric) = (self.unfinished(), self.letters().is_empty());
        self.finish(match &self.verb {
            Verb::Walk(walk) if is_numeric => walk::answer(&asked, walk, settings),
            Verb::Walk(walk) => derived::walk(self, walk, settings),
            Verb::Count(count) if is_numeric => count::answer(&asked, count, settings),
            Verb::Count(count) => derived::count(self, count, settings),
            Verb::Mobility(mobility) => mobility::answer(&asked, mobility, settings),
        }?)
    }

    /// Answers the question at each of `points`, sharing work between them where it can.
    pub fn table(&self, points: &[Bindings], settings: &Settings, rows: &mut Rows<'_>) -> Result<()> {
        let is_numeric = points
            .first()
            .is_some_and(|point| self.letters().iter().all(|letter| point.contains_key(letter)));
        let asked = self.unfinished();
        let finished = &mut |point: &Bindings, answer| rows(point, self.finish(answer)?);
        match &self.verb {
            Verb::Walk(walk) if is_numeric => walk::table(&asked, walk, points, settings, finished),
            Verb::Count(count) if is_numeric => count::table(&asked, count, points, settings, finished),
            _ => points.iter().try_for_each(|point| rows(point, self.bind(point)?.answer(settings)?)),
        }
    }
}
