//! Answers, before they are written in any format.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::Question;
use crate::Result;
use crate::algebra::series::Series;
use crate::formula::Formula;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub value: Value,
    /// Sentences for people: a derivation, why it is proved, why it is infinite. Only text output shows them.
    pub remarks: Vec<String>,
    /// A chance before it was reduced.
    pub unreduced: Option<Paths>,
}

impl Answer {
    /// Several pieces from each of several squares, as one list.
    pub fn flattened(mut self) -> Self {
        let Value::Several(answers) = &mut self.value else { return self };
        for (square, answer) in std::mem::take(answers) {
            match answer.value {
                Value::Several(pieces) => {
                    self.remarks
                        .extend(answer.remarks.iter().map(|remark| format!("From {square}: {remark}")));
                    answers.extend(
                        pieces.into_iter().map(|(piece, own)| (format!("{piece} from {square}"), own)),
                    );
                }
                _ => answers.push((square, answer)),
            }
        }
        self
    }

    /// From the answer to `asked`, that to `wanted`, which may add a modulus or a part if `asked` has neither.
    pub fn refined(self, asked: &Question, wanted: &Question) -> Result<Self> {
        if asked == wanted { Ok(self) } else { wanted.finish(self) }
    }
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self { value, remarks: Vec::new(), unreduced: None }
    }
}

/// `paths / choices^moves`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Paths {
    pub paths: BigInt,
    pub choices: u64,
    pub moves: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// In lowest terms.
    Number(BigRational),
    Infinite,
    /// The coefficients from q^0 to the true degree.
    Polynomial(Vec<BigInt>),
    /// The largest number of pieces, and its count.
    Most {
        pieces: u64,
        ways: BigInt,
    },
    /// Answers side by side, each under the name of its start square or its piece.
    Several(Vec<(String, Answer)>),
    /// A `Number` or `Infinite` per square.
    Map(Grid<Value>),
    /// Placements: true where a piece stands.
    Placements(Vec<Grid<bool>>),
    Formula(Formula),
    Sequence(Sequence),
}

/// Something per cell of a box, the last axis running fastest. A cell that is no square has `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    pub sides: Vec<usize>,
    pub cells: Vec<Option<T>>,
}

/// A sequence with a rational generating function, from the value 0 of its letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    pub letter: char,
    pub series: Series,
    /// The growth constant or rate of decay, rounded with certainty to the question's precision.
    pub growth: Option<String>,
}
