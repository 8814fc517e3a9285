//! Decides what one link `left = right` claims: values, a list of terms, an equation or a generating function.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::{Itertools, chain};

use super::formulas::always;
use super::range::{Draft, Kind};
use super::scope::{Naming, Scope};
use super::{series, values};
use crate::Result;
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::Condition;
use crate::check::figure::Figure;
use crate::check::statement::{Core, Entry};
use crate::check::subject::{Answers, Subject};
use crate::check::syntax::tree::{Form, Generating, Node, Operator};
use crate::check::syntax::{Source, Span};

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub subject: &'a Subject<'a>,
    pub offset: Option<u64>,
    pub naming: Naming,
    pub core: Core,
    /// The points of values such as `a(1) = 0`.
    pub given: BTreeSet<Bindings>,
    pub drafts: Vec<Draft>,
    /// Whether a statement so far has a range for all its cases, as in `For n > 3, …`.
    pub has_shared_range: bool,
    /// Whether one is an exponential generating function, which a later `A(x)` may be too.
    pub has_exponential: bool,
}

/// One link of a statement, with the conditions that bear on it.
pub(super) struct Link {
    pub label: Option<Generating>,
    pub left: Option<Node>,
    pub right: Node,
    pub modulus: Option<Node>,
    pub conditions: Vec<Node>,
    pub is_otherwise: bool,
    pub span: Span,
}

/// The kind of a generating function, its variable, and the n of `[x^n]` if it is written so.
type Series = (Generating, char, Option<Node>);

/// Elsewhere these are i = √−1, e = exp(1), a prime p, and the variables of a series.
const FOREIGN: &str = "iIeEpqstuwyxz";

impl Reader<'_> {
    /// Whether the link is a generating function. That takes away a left side such as `G(x)`, or an `[x^n]`.
    fn series(&self, link: &mut Link) -> Result<Option<Series>> {
        let (subject, mut variables) = (self.subject, link.right.letters());
        let is_polynomial = subject.answers == Answers::Polynomial;
        let has_q = !is_polynomial || variables.remove(&'q');
        variables.retain(|own| !"eE".contains(*own));
        let variable = variables.iter().copied().find(|own| !subject.letters.contains(own));
        let is_function =
            |left: &mut Node| matches!(&left.form, Form::Term { name, .. } if "GAF".contains(&**name));
        // Alone, a formula in x is a generating function, as this program prints one.
        let is_alone = variables.len() == 1 && subject.index.is_some() && link.conditions.is_empty() && has_q;
        let variable = match (link.left.take_if(is_function), &link.left, link.label, variable) {
            (Some(Node { form: Form::Term { name: _, subscripts, mut arguments }, span }), ..) => {
                if self.has_exponential && link.label.is_none() {
                    return span.either("G.f.: ...", "E.g.f.: ...");
                }
                arguments.pop_if(|last| last.letter() == Some('q') && is_polynomial);
                let only = arguments.iter().exactly_one().ok().and_then(Node::letter);
                let only = only.filter(|&own| "stuwxyz".contains(own) && subscripts.is_empty());
                let advice = "write G(x) = ... for a generating function, and a(n) = ... for a formula";
                only.ok_or_else(|| span.fault("this name is for a generating function in x", advice))?
            }
            (_, Some(left), Some(_), _) => {
                return left.span.refuse("this is not the function itself", "write G.f.: ...");
            }
            (_, None, Some(_), variable) => variable.unwrap_or('x'),
            _ if let Some([Node { form: Form::Letter('x'), .. }, index, function]) =
                link.right.of(Operator::Coefficient) =>
            {
                let index = index.clone();
                link.right = function.clone();
                return Ok(Some((Generating::Ordinary, 'x', Some(index))));
            }
            (_, None, None, Some(only @ ('x' | 'z'))) if is_alone && !self.source.doubt(link.span, false) => {
                only
            }
            _ => return Ok(None),
        };
        let advice = "write it in q, or in x and q";
        link.span.refuse_if(!has_q, "this could be one polynomial, or a series", advice)?;
        link.span.refuse_if(link.modulus.is_some(), "a generating function has no modulus", "use --mod")?;
        Ok(Some((link.label.unwrap_or(Generating::Ordinary), variable, None)))
    }

    pub fn link(&mut self, mut link: Link) -> Result<()> {
        let (source, subject, series) = (self.source, self.subject, self.series(&mut link)?);
        let Link { label: _, left, right, modulus, conditions, is_otherwise, span } = link;
        let formula = series.as_ref().map_or(Some(&right), |own| own.2.as_ref());
        let used: BTreeSet<_> =
            chain!(&left, formula, &modulus, &conditions).flat_map(Node::letters).collect();
        let is_unconditional = conditions.is_empty() && !is_otherwise;
        // A formula in x alone comes this far only in its rival reading.
        let foreign =
            if left.is_none() && is_unconditional { FOREIGN.trim_end_matches("xz") } else { FOREIGN };
        // Beside `-k 2`, k is that number, unless the left side says otherwise.
        let has_k = subject.question.amount().is_some_and(|own| own.number().is_some())
            && left.as_ref().is_none_or(|left| left.letters().is_empty());
        let foreign = format!("{foreign}{}", if has_k { "k" } else { "" });
        let mut scope = Scope::new((source, subject, &mut self.naming), &used, &foreign);
        let renamed = scope.letters.iter().filter(|&(own, meant)| own != meant && *meant != 'q');
        let note = |(own, meant)| format!("The claim's {own} is taken as the question's {meant}.");
        self.core.notes.extend(renamed.map(note));
        // A name with no index is the answer only as a whole left side. Elsewhere it may be meant as a letter.
        let is_bare = |part: &&Node| part.is_term() && part.parts().len() == 1 && !subject.letters.is_empty();
        if let Some(bare) =
            left.iter().flat_map(|left| left.parts().split_off(1)).chain(right.parts()).find(is_bare)
        {
            return bare.span.refuse("this name has no index", "write a term as in a(n-1)");
        }
        let is_listed = left.is_none() && self.offset.is_some() && values::is_number(&right);
        // A decimal in a formula is exact, which one for a single value seldom is meant to be.
        let is_decimal = |part: &&Node| matches!(part.form, Form::Number(Figure::Rounded(_)));
        let constants = left.iter().chain([&right]).filter(|side| side.letters().is_empty());
        let decimal = constants.flat_map(Node::parts).find(is_decimal).map(|own| own.span);
        // `[q^2] a(3)` is one coefficient of a polynomial.
        let power = left.as_ref().and_then(|left| left.of(Operator::Coefficient)?[1].natural());
        let power = power.filter(|_| subject.answers == Answers::Polynomial);
        let left = match left {
            Some(Node { form: Form::Apply(_, mut all), .. }) if power.is_some() => {
                scope.plain(all.remove(2))?
            }
            Some(left) => scope.plain(left)?,
            None => scope.answer(0)?,
        };
        let (fixed, is_answer) = (scope.fixed.get_or_insert_default().clone(), left == scope.answer(0)?);
        let is_given = is_answer && !fixed.is_empty() && fixed.len() == subject.letters.len();
        let is_used = used.iter().filter_map(|own| scope.letters.get(own)).any(|own| fixed.contains_key(own));
        span.refuse_if(is_used, "this uses a letter that has a number on the left", "write a(n) = ...")?;
        let (stated, mut ranged) = scope.range(conditions)?;
        let shape =
            (subject.letters.iter().filter(|&&own| stated.limits(own)).count(), stated != Condition::ALWAYS);
        let mut stated = Condition::at(&fixed).and(stated);
        let modulus = modulus.map(|modulus| scope.plain(modulus)).transpose()?;
        let is_fraction = right.of(Operator::Quotient).is_some() && values::is_number(&right);
        span.refuse_if(modulus.is_some() && is_fraction, "a residue is a whole number", "write it as one")?;
        let is_one_point = is_given || fixed.is_empty() && is_unconditional && subject.only_point().is_some();
        let is_number = (is_one_point || power.is_some() || is_listed) && values::is_number(&right);
        let mut kind = if is_given { Kind::Given } else { Kind::Rule };
        let right = if let Some((generating, variable, index)) = series {
            let index = index.map(|own| scope.plain(own)).transpose()?;
            let is_other = index.is_some() && index != subject.index.map(Expression::Letter);
            let (cases, end) = series::coefficients(&mut scope, right, variable, generating)?;
            span.refuse_if(is_other, "this is not the answer's coefficient", "write a(n) = [x^n](1/(1-x))")?;
            if let Some((end, letter)) = end.zip(subject.index) {
                let is_short = subject.points.iter().any(|point| point.get(&letter) >= Some(&end));
                let advice = "give it no range, and no --for past its last term";
                let has_range = is_short || index.is_some() || !is_unconditional;
                span.refuse_if(has_range, "this series says itself where it ends", advice)?;
                stated = stated.and(Condition::at_least(letter, end).negated());
            }
            kind = if index.is_some() { kind } else { Kind::Series };
            cases
        } else if let (Some(factors), [_]) = (right.of(Operator::Signature), &subject.letters[..]) {
            let terms =
                (1..).zip(factors).map(|(back, own)| Ok(scope.plain(own.clone())? * scope.answer(-back)?));
            always(terms.sum::<Result<_>>()?)
        } else if (is_number || values::is_figures(&right)) && is_answer && modulus.is_none() {
            // For a size and its ways, 1,250 may be the size alone.
            let is_size = subject.answers == Answers::Record && source.doubt(right.span, false);
            let is_one_number = is_one_point && (subject.answers.is_single() || power.is_some() || is_size);
            let is_initial = right.of(Operator::Initial).is_some();
            let (rows, goes_on) = values::figures(&mut scope, right, is_one_number)?;
            let is_whole =
                is_given || subject.letters.is_empty() || is_one_point && !subject.answers.is_single();
            if !is_whole && (is_initial || is_listed || goes_on || rows[0].len() > 1) && power.is_none() {
                let advice = "say where it starts with --for, or with a line Offset: 3";
                let has_range = !is_unconditional || !fixed.is_empty();
                span.refuse_if(has_range, "a list has no range of its own", advice)?;
                return self.list(rows, span, is_initial);
            }
            span.refuse_if(goes_on, "only a list of terms may end in dots", "write it all out")?;
            kind = Kind::Values(rows, power);
            always(left.clone())
        } else {
            scope.cases(right)?
        };
        if power.is_some() && !matches!(&kind, Kind::Values(rows, _) if rows.concat().len() == 1) {
            return span.refuse("a single coefficient must be a number", "write it as in: [q^2] a(3) = 28");
        } else if let Some(span) = decimal.filter(|_| !matches!(kind, Kind::Values(..))) {
            return span.refuse("a decimal is checked only as the answer itself", "write a fraction");
        }
        ranged.extend(subject.letters.iter().filter(|&&letter| stated.limits(letter)));
        self.given.extend((is_given && modulus.is_none() && power.is_none()).then_some(fixed));
        let (Scope { terms, tests, .. }, otherwise) = (scope, None);
        self.drafts.push(Draft {
            span,
            left,
            right,
            modulus,
            terms,
            stated,
            shape,
            otherwise,
            ranged,
            tests,
            kind,
        });
        Ok(())
    }

    /// Terms in order. Those that are `initial` start a recurrence, as given values do.
    fn list(&mut self, rows: Vec<Vec<Figure>>, span: Span, is_initial: bool) -> Result<()> {
        let subject = self.subject;
        let is_flat = rows.len() == 1 && (subject.answers.is_single() || subject.answers == Answers::Record);
        span.refuse_if(!is_flat, "this is not one number for each answer", "write a(1) = ...; a(2) = ...")?;
        span.refuse_if(!self.core.entries.is_empty(), "this is a second list", "join the two with a comma")?;
        // A program's list of first terms may also be meant from 0.
        let offset = self.offset.or((is_initial && self.source.doubt(span, false)).then_some(0));
        let (terms, advice) = (rows.concat(), "make them agree");
        let points: IndexSet<_, rustc_hash::FxBuildHasher> =
            subject.list(offset)?.take(terms.len()).collect();
        span.refuse_if(points.len() < terms.len(), "this list has more terms than --for has points", advice)?;
        let is_short =
            subject.is_tabled() && !is_initial && subject.points.iter().any(|own| !points.contains(own));
        span.refuse_if(is_short, "this list has no term for some point of --for", advice)?;
        self.given.extend(points.iter().filter(|_| is_initial).cloned());
        self.core.entries.extend(points.into_iter().zip(terms).map(|(at, term)| Entry::new(at, vec![term])));
        Ok(())
    }
}
