//! Where an equation is claimed. A stated range is never narrowed, and is never empty.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::{Bounds, Condition};
use crate::check::figure::Figure;
use crate::check::region::{ENDLESS, Region, point_text};
use crate::check::statement::{Cases, Index, Range, Term, term_of};
use crate::check::subject::Subject;
use crate::check::syntax::{Source, Span};
use crate::chess::MAX_SIZE;
use crate::{Error, Result};

/// A statement must apply at one of this many first points of its range.
const LOOKED_AT: usize = 100_000;

/// A condition that takes more work than this to try is left to the decider.
const MAX_STEPS: u64 = 1 << 28;

/// An equation whose range is not yet explicit.
pub(super) struct Draft {
    pub span: Span,
    pub left: Expression,
    pub right: Cases,
    pub modulus: Option<Expression>,
    pub terms: Vec<Term>,
    /// What the claim says of its range.
    pub stated: Condition,
    /// How many letters its written conditions bound, and whether it has any.
    pub shape: (usize, bool),
    /// For the case `otherwise`, that no earlier case applies.
    pub otherwise: Option<Condition>,
    /// The letters whose range is stated, so that neither `--for` nor a given value narrows it.
    pub ranged: BTreeSet<char>,
    /// Those of its `if(…)`.
    pub tests: Vec<Condition>,
    pub kind: Kind,
}

/// What becomes of a draft once its range is known.
#[derive(PartialEq)]
pub(super) enum Kind {
    /// An equation for more than one point.
    Rule,
    /// An equation such as `a(1) = 1 + q`.
    Given,
    /// A generating function, which also speaks of the terms below its range.
    Series,
    /// These figures at each point, perhaps as the coefficient of a power of q.
    Values(Vec<Vec<Figure>>, Option<u64>),
}

/// What the rest of the claim says about where an equation starts.
pub(super) struct Starts<'a> {
    pub source: &'a Source,
    pub subject: &'a Subject<'a>,
    /// The points of the values that are given.
    pub given: &'a BTreeSet<Bindings>,
    pub has_recurrence: bool,
    /// Whether a statement is for only some first points, and yet is not one value of a sequence, as `T(m,0) = 0` is.
    pub has_boundary: bool,
}

fn side_terms(side: &Expression) -> impl Iterator<Item = usize> + use<> {
    side.letters().into_iter().filter_map(term_of)
}

fn first_point(region: &Region, condition: &Condition) -> Option<Bindings> {
    let mut steps = 0;
    let may_hold = |at: &Bindings| condition.holds_counting(at, &mut steps) != Ok(false) || steps > MAX_STEPS;
    region.points().take(LOOKED_AT).find(may_hold)
}

fn too_low(draft: &Draft, point: &str) -> Error {
    let what = format!("its range takes in {point}, where it needs a term of negative index");
    draft.span.fault(&what, "start the range later, as in: for n >= 2")
}

impl Draft {
    /// The indices at which the left side and `right` take the answer, along `letter`.
    fn indices(&self, right: &Expression, letter: char) -> Vec<Index> {
        let terms = side_terms(&self.left).chain(side_terms(right));
        terms.filter_map(|at| Some(self.terms[at].indices()?[&letter])).collect()
    }

    /// Whether both say what the same thing equals, so that they can be cases of one statement.
    pub fn is_about(&self, other: &Self) -> bool {
        let left = |own: &Self| side_terms(&own.left).map(|at| own.terms[at].clone()).collect_vec();
        (&self.left, left(self), &self.modulus) == (&other.left, left(other), &other.modulus)
            && self.kind != Kind::Series
    }

    pub fn is_recurrence(&self) -> bool {
        self.terms.iter().filter_map(Term::indices).count() > 1
    }
}

impl Starts<'_> {
    /// The usual start, unless `--for` starts earlier.
    fn first(&self, letter: char) -> u64 {
        let tabled = self.subject.points.iter().filter_map(|point| point.get(&letter));
        tabled.fold(self.subject.first[&letter], |least, &own| own.min(least))
    }

    /// Where `letter` starts if the claim does not say.
    fn start(&self, draft: &Draft, letter: char, is_linked: bool) -> Result<u64> {
        let (mut first, is_rival) = (self.first(letter), || self.source.doubt(draft.span, false));
        // `if(n <= 0, …)` speaks of n = 0, and so does the case `n < 2` of a recursion.
        let tests = draft.tests.iter().flat_map(Condition::comparisons);
        let mut tests = tests.flat_map(|own| [own.clone(), own.negated()]).chain([draft.stated.clone()]);
        let names_zero = tests.any(|test| match test.bounds(letter) {
            Bounds { low: None, high: Some(_) } if self.has_recurrence => true,
            Bounds { low, high } => {
                low.or(high).is_some_and(|end| (BigInt::ZERO..first.into()).contains(&end))
            }
        });
        if names_zero && draft.kind == Kind::Rule && !is_rival() {
            first = 0;
        }
        let indices = draft.right.iter().flat_map(|case| draft.indices(&case.1, letter)).collect_vec();
        // The cases of a program say themselves where each applies. Any other recurrence waits for its terms.
        let is_base = |case: &(Condition, Expression)| side_terms(&case.1).next().is_none();
        let has_base = draft.right.iter().any(is_base);
        let is_program =
            draft.otherwise.is_some() || has_base && draft.tests.iter().any(|own| own.limits(letter));
        let waits = !is_program && !is_linked;
        let recurs = waits && !indices.iter().all_equal();
        if recurs && (self.has_boundary || has_base && !draft.right.iter().all(is_base)) {
            let advice = format!("give it a range, as in: for {letter} >= 2");
            return draft.span.refuse("it is not clear where this recurrence starts", &advice);
        }
        // A later value may start the sequence, or be only a check.
        let may_move = recurs || draft.kind == Kind::Rule && !draft.ranged.contains(&letter);
        let earliest = self.given.first().and_then(|point| point.get(&letter)).copied().filter(|_| may_move);
        first = earliest.filter(|&own| own < first && recurs || own > first && is_rival()).unwrap_or(first);
        let start =
            indices.iter().filter(|_| waits).map(|index| index.reaching(first)).max().unwrap_or(first);
        // It passes over the first steps, if they would only give a value that is given.
        let leading = |value: u64| indices.iter().map(|index| index.at(value)).max().unwrap_or(value);
        let is_given = |value: u64| self.given.contains(&[(letter, leading(value))].into());
        let may_yield =
            || !draft.ranged.contains(&letter) || draft.stated.bounds(letter).high.is_some() && is_rival();
        let yields = draft.kind == Kind::Rule && is_given(start) && may_yield();
        Ok((start..).find(|&value| !(yields && is_given(value))).unwrap_or(start))
    }

    fn region(&self, draft: &Draft) -> Result<Region> {
        let (mut region, stated) = (Region::default(), &draft.stated);
        // `n < 1 or n odd` and `n >= m >= 0` reach below the usual start, though they give n no least value.
        let is_linked = stated.differences().iter().any(|own| own.letters().len() > 1);
        for &letter in &self.subject.letters {
            let letters = self.subject.letters.iter().filter(|&&own| own == letter || is_linked);
            let bounds = letters.cartesian_product(stated.comparisons()).map(|(&own, test)| test.bounds(own));
            let named = bounds
                .filter_map(|own| own.low.or(own.high.filter(|high| *high >= BigInt::ZERO)))
                .min()
                .filter(|low| *low < self.first(letter).into());
            let low = match stated.bounds(letter).low.or(named) {
                Some(low) if low < BigInt::ZERO => return Err(too_low(draft, &format!("{letter} = {low}"))),
                Some(low) => (low.to_u64().filter(|&low| low <= MAX_SIZE))
                    .ok_or_else(|| Error::limit("the claim's range starts past the largest size, 4*10^18"))?,
                None if stated.limits(letter) && self.subject.may_be_negative(letter) => {
                    let advice = format!("say where it starts, as in: for 0 <= {letter} <= 5");
                    return draft.span.refuse("this range may take in negative coordinates", &advice);
                }
                None => self.start(draft, letter, is_linked)?,
            };
            region.0.insert(letter, (low, ENDLESS));
        }
        Ok(region)
    }

    /// The explicit range. A letter with no stated range takes the values of `--for`.
    pub fn range(&self, draft: &Draft) -> Result<Range> {
        let mut parts = draft.stated.clone().into_parts();
        let set = parts.iter().position(|part| part.as_points().is_some());
        let set = set.and_then(|at| parts.remove(at).as_points()).unwrap_or(vec![Bindings::new()]);
        // In `for n > 4 and n = 2, 5`, the points are rather meant as well.
        if let Some(point) = set.iter().find(|point| parts.iter().any(|part| part.holds(point) == Ok(false)))
        {
            let what = format!("its range names {}, and also rules that out", point_text(point));
            return draft.span.refuse(&what, "join two ranges with 'or'");
        }
        let mut tabled = self.subject.points.to_vec();
        tabled.iter_mut().for_each(|point| point.retain(|letter, _| !draft.ranged.contains(letter)));
        let tabled = tabled.into_iter().unique().pad_using(1, |_| Bindings::new()).collect_vec();
        let points = set.into_iter().cartesian_product(&tabled);
        let condition = Condition::All(parts).and(draft.otherwise.clone().unwrap_or(Condition::ALWAYS));
        let (mut region, condition) = condition.within(&self.region(draft)?);
        let points = points.map(|(one, other)| one.into_iter().chain(other.clone()).collect::<Bindings>());
        let applies = |point: &Bindings| region.contains(point) && condition.holds(point) != Ok(false);
        let mut listed = points.filter(applies).sorted().dedup().collect_vec();
        if !listed.iter().any(|point| first_point(&region.at(point), &condition).is_some()) {
            let advice =
                if tabled[0].is_empty() { "write several as in: for n = 1, 2" } else { "widen --for" };
            return draft.span.refuse("there is no value at which this applies", advice);
        }
        listed.retain(|point| !point.is_empty());
        for &letter in listed.first().into_iter().flat_map(Bindings::keys) {
            let ends = listed.iter().map(|point| point[&letter]).minmax().into_option();
            region.0.extend(ends.map(|ends| (letter, ends)));
        }
        let range = Range { region, condition, listed };
        for ((own, value), &letter) in draft.right.iter().cartesian_product(&self.subject.letters) {
            let least = draft.indices(value, letter).iter().map(|index| index.reaching(0)).max().unwrap_or(0);
            let condition = range.condition.clone().and(own.clone());
            let below =
                |part: Region| first_point(&part.within(letter, 0, least.checked_sub(1)?), &condition);
            if let Some(point) = range.boxes().find_map(below) {
                return Err(too_low(draft, &point_text(&point)));
            }
        }
        Ok(range)
    }
}
