//! The public face of the library: thin, typed wrappers around a question.

mod count;
mod formula;
mod mobility;
mod subject;
mod walk;

use num_rational::BigRational;

pub use count::Count;
pub use formula::{Formula, Verdict};
pub use mobility::Mobility;
pub use subject::{Board, Piece, Square};
pub use walk::Walk;

use crate::question::answer::Value;
use crate::question::{Question, Verb};
use crate::{Error, Result, Settings};

/// What the three questions have in common.
#[derive(Clone, Debug)]
struct Subject {
    board: Board,
    piece: Piece,
    settings: Settings,
}

impl Subject {
    fn new(board: &Board, piece: &Piece) -> Self {
        Self { board: board.clone(), piece: piece.clone(), settings: Settings::default() }
    }

    fn question(&self, verb: Verb) -> Question {
        let (board, pieces) = (self.board.0.clone(), vec![self.piece.0.clone()]);
        Question { board, pieces, verb, modulus: None, part: None, precision: None }
    }

    fn value(&self, verb: Verb) -> Result<Value> {
        match self.board.0.letters().first() {
            Some(letter) => {
                Err(Error::input(format!("a value needs a number in place of {letter} in the board")))
            }
            None => Ok(self.question(verb).answer(&self.settings)?.value),
        }
    }

    fn number(&self, verb: Verb) -> Result<BigRational> {
        match self.value(verb)? {
            Value::Number(number) => Ok(number),
            _ => Err(infinite()),
        }
    }

    fn integer(&self, verb: Verb) -> Result<num_bigint::BigInt> {
        Ok(self.number(verb)?.into_raw().0)
    }
}

fn infinite() -> Error {
    Error::input("the answer is infinite")
}

fn size(number: u64) -> Result<crate::chess::Size> {
    number.to_string().parse()
}
