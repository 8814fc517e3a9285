//! What the letters and the names in one equation stand for.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::algebra::closed_form::Polynomial;
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::Condition;
use crate::check::statement::{Index, MAX_TERMS, Term, placeholder, term_text};
use crate::check::subject::{Answers, Subject};
use crate::check::syntax::tree::Generating;
use crate::check::syntax::{Source, Span};
use crate::chess::Size;
use crate::{Error, Result};

/// How a claim writes the answer. It must do so in one way throughout, or it would speak of two things.
#[derive(Default)]
pub(super) struct Naming {
    name: Option<String>,
    /// What the arguments stand for, by their number.
    signatures: BTreeMap<usize, Vec<Size>>,
}

pub(super) struct Scope<'a> {
    pub source: &'a Source,
    pub subject: &'a Subject<'a>,
    pub naming: &'a mut Naming,
    /// The letters that may occur, each with the one that it stands for.
    pub letters: BTreeMap<char, char>,
    /// The letters that the terms give a number, as `T(3,n)` does. All terms must agree with the first.
    pub fixed: Option<Bindings>,
    pub terms: Vec<Term>,
    /// Those of each `if(…)` so far.
    pub tests: Vec<Condition>,
    /// Whether π may stand here, as it may in a cosine.
    pub has_pi: bool,
    /// The generating function that is being read. In an exponential one, q stands for exp(x).
    pub series: Option<Generating>,
}

/// One argument of a term.
#[derive(Clone, Copy, PartialEq)]
enum Argument {
    Number(u64),
    Moved(char, Index),
}

impl Argument {
    fn of(expression: &Expression) -> Option<Self> {
        let line = Polynomial::read(expression)?;
        let Ok(letter) = line.letters().into_iter().at_most_one() else { return None };
        let parts = letter.map_or(vec![line.clone()], |letter| line.coefficients(letter));
        let whole = parts.iter().map(|part| part.as_constant().filter(|own| own.is_integer())?.to_i64());
        match (letter, &whole.collect::<Option<Vec<_>>>()?[..]) {
            (None, &[number]) => number.to_u64().map(Self::Number),
            (Some(letter), &[offset, scale @ 1..=1000]) => {
                Some(Self::Moved(letter, Index { scale: scale as u32, offset: offset.to_i32()? }))
            }
            _ => None,
        }
    }

    fn letter(self) -> Option<char> {
        if let Self::Moved(letter, _) = self { Some(letter) } else { None }
    }
}

/// The argument of each letter, if `arguments` can stand for the sizes of `signature`.
fn matched(signature: &[Size], arguments: &[Argument]) -> Option<BTreeMap<char, Argument>> {
    let mut found = BTreeMap::new();
    (signature.len() == arguments.len()).then_some(())?;
    for (&size, &argument) in signature.iter().zip(arguments) {
        let fits = match size.letter().filter(|&letter| size == Size::of_letter(letter)) {
            Some(letter) => {
                argument.letter().is_none_or(|own| own == letter)
                    && *found.entry(letter).or_insert(argument) == argument
            }
            None => size.number().is_some_and(|number| argument == Argument::Number(number)),
        };
        fits.then_some(())?;
    }
    Some(found)
}

impl<'a> Scope<'a> {
    /// Of the letters that are `used`, x may stand for q, and one that is not `foreign` for the question's free letter.
    pub fn new(
        reader: (&'a Source, &'a Subject, &'a mut Naming),
        used: &BTreeSet<char>,
        foreign: &str,
    ) -> Self {
        let (source, subject, naming) = reader;
        let mut letters: BTreeMap<_, _> = subject.letters.iter().map(|&letter| (letter, letter)).collect();
        let is_polynomial = subject.answers == Answers::Polynomial;
        if is_polynomial {
            letters.insert(if used.contains(&'x') && !used.contains(&'q') { 'x' } else { 'q' }, 'q');
        }
        let stranger = used.iter().copied().filter(|letter| !letters.contains_key(letter)).exactly_one().ok();
        // In a polynomial that has no q, it would rather be the variable.
        let may_differ = !is_polynomial || used.iter().any(|own| "qx".contains(*own));
        let stranger = stranger.filter(|&letter| may_differ && !foreign.contains(letter));
        letters.extend(stranger.zip(subject.index.filter(|index| !used.contains(index))));
        let (fixed, terms, tests, has_pi, series) = Default::default();
        Self { source, subject, naming, letters, fixed, terms, tests, has_pi, series }
    }

    pub fn letter(&self, letter: char, span: Span) -> Result<Expression> {
        if let Some(&meant) = self.letters.get(&letter) {
            return Ok(Expression::Letter(meant));
        }
        let advice = match self.letters.values().unique().join(", ").as_str() {
            "" => "the answer is a number; for a formula, leave a size free, as in nxn".into(),
            known => format!("here the claim may use {known}"),
        };
        span.refuse(&format!("the question has no letter {letter}"), &advice)
    }

    pub fn placeholder(&mut self, term: Term) -> Result<Expression> {
        let at = self.terms.iter().rposition(|own| *own == term).unwrap_or_else(|| {
            self.terms.push(term);
            self.terms.len() - 1
        });
        placeholder(at)
            .ok_or_else(|| Error::limit(format!("a recurrence may have at most {MAX_TERMS} terms")))
    }

    /// The answer with every index moved by `offset`.
    pub fn answer(&mut self, offset: i32) -> Result<Expression> {
        let indices = self.subject.letters.iter().map(|&letter| (letter, Index { scale: 1, offset }));
        self.placeholder(Term::Answer(indices.collect()))
    }

    /// The answer under `name`. Its indices must be the question's letters or sizes, and a polynomial's q may follow.
    pub fn term(
        &mut self,
        name: String,
        subscripts: Vec<Expression>,
        mut arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        let subject = self.subject;
        let own = term_text(subject, String::from);
        let fault = |what: &str| span.refuse(what, &format!("call the answer {own} throughout"));
        if ["G", "A", "F"].contains(&&*name) {
            let advice = format!("call the answer {own}, and Fibonacci(n) by its name");
            return span.refuse("this is the name of a generating function", &advice);
        } else if *self.naming.name.get_or_insert_with(|| name.clone()) != name {
            return fault("a second sequence cannot be checked");
        }
        let has_variable = arguments.pop_if(|last| *last == Expression::Letter('q')).is_some();
        // K(2) could be the value at q = 2.
        let may_repeat_sizes =
            subject.answers != Answers::Polynomial || has_variable || !subscripts.is_empty();
        let is_mixed = !subscripts.is_empty() && !arguments.is_empty();
        let arguments = subscripts.iter().chain(&arguments).map(Argument::of).collect::<Option<Vec<_>>>();
        let Some(arguments) = arguments.filter(|_| !is_mixed) else {
            return fault("these arguments are not the question's, each a number or a letter plus a number");
        };
        // Only the first term says what is claimed: in a(n) = a(n-1), the second is plainly an earlier one.
        let is_size = |own: &Argument| {
            let Argument::Moved(letter, index) = *own else { return false };
            let is_shifted = self.fixed.is_none() && index.offset != 0;
            let is_same = |(scale, offset)| {
                scale == u64::from(index.scale)
                    && (scale > 1 || is_shifted && offset == i64::from(index.offset))
            };
            subject.sizes_in(letter).any(is_same)
        };
        if arguments.iter().any(is_size) {
            return fault("this could be the letter's value, or the size that the question makes of it");
        }
        // A letter may be left out where --for gives it one value, as in a(n) for a(3,n).
        let values = |letter: char| subject.points.iter().map(move |point| point.get(&letter));
        let is_settled = |&letter: &char| matches!(values(letter).all_equal_value(), Ok(Some(_)));
        let is_named = |letter: &char| {
            !arguments.is_empty() && !is_settled(letter)
                || arguments.iter().any(|own| own.letter() == Some(*letter))
        };
        let named = subject.letters.iter().copied().filter(is_named).map(Size::of_letter).collect();
        let mut signatures = subject.signatures();
        signatures.extend(arguments.iter().all(|own| own.letter().is_some()).then_some(named));
        signatures.retain(|own| may_repeat_sizes || own.iter().all(|size| size.letter().is_some()));
        let readings = signatures.into_iter().filter_map(|own| Some((matched(&own, &arguments)?, own)));
        let Ok((found, signature)) = readings.dedup_by(|one, other| one.0 == other.0).exactly_one() else {
            return fault("these arguments are not the question's letters or sizes, in their order");
        };
        let earlier = self.naming.signatures.entry(arguments.len()).or_insert(signature);
        if matched(earlier, &arguments).as_ref() != Some(&found) {
            return fault("these arguments stand for other sizes than those of an earlier term");
        }
        let (mut fixed, mut indices) = (Bindings::new(), BTreeMap::new());
        for &letter in &subject.letters {
            let index =
                if let Some(&Argument::Moved(_, own)) = found.get(&letter) { own } else { Index::SAME };
            indices.insert(letter, index);
            if let Some(&Argument::Number(value)) = found.get(&letter) {
                fixed.insert(letter, value);
            }
        }
        if *self.fixed.get_or_insert_with(|| fixed.clone()) != fixed {
            let advice = "write a single value as a number, and part two equations with ;";
            return span.refuse("a number as an index must be the same in every term", advice);
        }
        self.placeholder(Term::Answer(indices))
    }
}
