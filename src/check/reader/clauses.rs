//! Decides what each equation claims: a value, a list, a formula, a recurrence or a generating function.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::meaning::{Cases, Meaning};
use super::sentence::Equation;
use super::series;
use super::source::Source;
use super::tree::{Form, Node, Operator, head, inexact, letters, natural, parts, unwrapped};
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::Condition;
use crate::check::figure::Figure;
use crate::check::region::{ENDLESS, Region};
use crate::check::statement::{Clause, Entry, Statement, Term};
use crate::check::subject::{Answers, Subject};
use crate::chess::MAX_SIZE;
use crate::{Error, Result};

const MAX_CLAUSES: usize = 256;

pub(super) fn statement(source: &Source, equations: &[Equation], subject: &Subject) -> Result<Statement> {
    let heads =
        equations.iter().flat_map(|equation| equation.sides.split_last().map_or(&[][..], |sides| sides.1));
    // In Python a definition starts with its left side alone.
    let is_parameter = |index: &Node| matches!(index.form, Form::Letter(_));
    let is_definition =
        |side: &&Node| head(side).is_some_and(|(_, own)| !own.is_empty() && own.iter().all(is_parameter));
    let defined =
        equations.first().filter(|_| equations.len() > 1).map(|first| &first.sides[0]).filter(is_definition);
    let names =
        heads.chain(defined).filter_map(head).map(|(name, _)| name.clone()).chain(["a".into()]).collect();
    let mut reader = Reader {
        source,
        subject,
        names,
        own_names: BTreeSet::new(),
        statement: Statement::default(),
        cases: Vec::new(),
        last: None,
    };
    let (values, rules): (Vec<_>, Vec<_>) =
        equations.iter().partition(|equation| reader.point(&equation.sides[0]).is_some());
    for equation in values.into_iter().chain(rules) {
        reader.equation(equation)?;
        if reader.statement.clauses.len() > MAX_CLAUSES {
            return Err(Error::limit(format!("a claim may have at most {MAX_CLAUSES} equations and cases")));
        }
    }
    Ok(reader.statement)
}

struct Reader<'a> {
    source: &'a Source,
    subject: &'a Subject,
    names: BTreeSet<String>,
    /// Those that the first equation gives to the answer. Any other is a second sequence.
    own_names: BTreeSet<String>,
    statement: Statement,
    /// The conditions of the cases so far, for `otherwise`.
    cases: Vec<Condition>,
    /// The last left side, which a case without one shares.
    last: Option<&'a Node>,
}

impl<'a> Reader<'a> {
    /// The point of a single value such as `a(3)`.
    fn point(&self, node: &Node) -> Option<Bindings> {
        let (_, indices) = head(node)
            .filter(|(_, indices)| !indices.is_empty() && indices.len() == self.subject.letters.len())?;
        self.subject
            .letters
            .iter()
            .zip(indices)
            .map(|(&letter, index)| Some((letter, natural(index)?)))
            .collect()
    }

    fn equation(&mut self, equation: &'a Equation) -> Result<()> {
        let sides = equation.sides.iter().map(unwrapped).collect_vec();
        let is_term = |node: &&Node| {
            head(node).is_some_and(|(name, indices)| self.names.contains(name) && !indices.is_empty())
        };
        if let [only] = sides[..]
            && is_term(&only)
        {
            self.last = Some(only);
            return Ok(());
        }
        let named = sides[..sides.len() - 1].iter().take_while(|side| head(side).is_some()).count();
        let is_relation =
            named == 0 && sides.len() > 1 && sides.iter().any(|side| parts(side).iter().any(is_term));
        let (lefts, rights) = sides.split_at(if is_relation { 1 } else { named });
        let is_case = !equation.guards.is_empty() || !equation.preface.is_empty() || equation.otherwise;
        if lefts.is_empty()
            && !is_case
            && equation.label.is_none()
            && matches!(rights[0].form, Form::Number(_))
            && !self.statement.clauses.is_empty()
        {
            return Err(self.source.fault(
                rights[0].span,
                "this number stands apart from the formula",
                "write numbers in a formula without commas",
            ));
        }
        let lefts = if lefts.is_empty() {
            vec![self.last.filter(|_| is_case)]
        } else {
            lefts.iter().copied().map(Some).collect()
        };
        if lefts.len() * rights.len() > MAX_CLAUSES {
            return Err(Error::limit(format!("a claim may have at most {MAX_CLAUSES} equations and cases")));
        }
        let earlier = self.cases.len();
        for (&left, &right) in lefts.iter().cartesian_product(rights).filter(|(left, right)| {
            left.is_none_or(|left| self.source.text(left.span) != self.source.text(right.span))
        }) {
            self.pair(equation, left, right, earlier)?;
        }
        self.last = lefts[0].filter(|left| self.point(left).is_none());
        Ok(())
    }

    fn require_one_sequence<'n>(
        &mut self,
        equation: &Equation,
        sides: impl Iterator<Item = &'n Node>,
    ) -> Result<()> {
        for term in sides.flat_map(parts) {
            let Some((name, [_, ..])) = head(term).filter(|(name, _)| self.names.contains(*name)) else {
                continue;
            };
            if self.own_names.is_empty() {
                let lefts = equation.sides[..equation.sides.len() - 1].iter().map_while(head);
                self.own_names.extend(lefts.map(|(name, _)| name).chain([name]).cloned());
            }
            if !self.own_names.contains(name) {
                let advice = "write its formula in its place, or give the answer one name throughout";
                return Err(self.source.fault(term.span, "a second sequence cannot be checked", advice));
            }
        }
        Ok(())
    }

    /// Which letter each of the claim's stands for.
    fn aliases(&mut self, used: &BTreeSet<char>) -> BTreeMap<char, char> {
        let subject = self.subject;
        let mut known = subject.letters.clone();
        known.extend((subject.answers == Answers::Polynomial).then_some('q'));
        let mut aliases: BTreeMap<_, _> = known.iter().map(|&letter| (letter, letter)).collect();
        let mut strangers = used.iter().copied().filter(|letter| !known.contains(letter)).collect_vec();
        let lacks = |letter: &char| known.contains(letter) && !used.contains(letter);
        if lacks(&'q') && strangers.pop_if(|letter| *letter == 'x').is_some() {
            aliases.insert('x', 'q');
        }
        let free = subject.index.or(subject.letters.is_empty().then_some('q'));
        if let (&[stranger], Some(free)) = (&strangers[..], free.filter(lacks)) {
            aliases.insert(stranger, free);
            let note = format!("The claim's {stranger} is taken as the question's {free}.");
            if !self.statement.notes.contains(&note) {
                self.statement.notes.push(note);
            }
        }
        aliases
    }

    /// The indices of a left side. It has none if it only names the answer, as `K_{3,3}(q)` and `G(x)` do.
    fn indices<'n>(&self, left: &'n Node, right: &Node) -> &'n [Node] {
        let (subject, mut indices) = (self.subject, head(left).map_or(&[][..], |head| head.1));
        if subject.answers == Answers::Polynomial
            && let [rest @ .., Node { form: Form::Letter('q' | 'x'), .. }] = indices
        {
            indices = rest;
        }
        let used = letters([right]);
        let is_idle = |index: &Node| match index.form {
            Form::Letter(letter) => !subject.letters.contains(&letter) && !used.contains(&letter),
            _ => false,
        };
        let is_label =
            indices.iter().all(is_idle) && used.iter().any(|letter| subject.letters.contains(letter));
        if subject.letters.is_empty() || is_label { &[] } else { indices }
    }

    /// The letter of each index. `a(d)` may leave the other letters out, and `T(n,m)` may reorder them.
    fn order(&self, indices: &[Node], aliases: &BTreeMap<char, char>) -> Vec<char> {
        let written = indices.iter().map(|index| aliases.get(letters([index]).first()?).copied());
        match (written.collect::<Option<Vec<_>>>(), self.subject.index) {
            (Some(written), _)
                if !written.is_empty() && written.iter().all_unique() && !written.contains(&'q') =>
            {
                written
            }
            (_, Some(index)) if indices.len() < 2 => vec![index],
            _ => self.subject.letters.clone(),
        }
    }

    fn pair(&mut self, equation: &Equation, left: Option<&Node>, right: &Node, earlier: usize) -> Result<()> {
        let subject = self.subject;
        let variable = series::variable(self.source, equation.label, left, right, subject)?;
        let indices = left.filter(|_| variable.is_none()).map_or(&[][..], |left| self.indices(left, right));
        let left = left.and_then(|left| match head(left) {
            Some(_) if indices.is_empty() => None,
            Some((name, _)) => Some(Node { form: Form::Name(name.clone(), indices.into()), span: left.span }),
            None => Some(left.clone()),
        });
        let sides = left.iter().chain(variable.is_none().then_some(right));
        self.require_one_sequence(equation, sides.clone())?;
        let aliases = self.aliases(&letters(sides.chain(&equation.preface).chain(&equation.guards)));
        let (order, names) = (self.order(indices, &aliases), self.names.clone());
        let fixed = order.iter().zip(indices).filter_map(|(&letter, index)| Some((letter, natural(index)?)));
        let mut meaning = Meaning {
            source: self.source,
            names: &names,
            question_letters: &subject.letters,
            letters: aliases,
            fixed: fixed.collect(),
            order,
            exponential: None,
            terms: Vec::new(),
        };
        let modulus = equation.modulus.as_ref().map(|modulus| meaning.plain(modulus)).transpose()?;
        let reduced = |side| match &modulus {
            Some(modulus) => Expression::Remainder(Box::new(side), Box::new(modulus.clone())),
            None => side,
        };
        let (stated, unstated) = self.conditions(&mut meaning, equation, earlier)?;
        let left = match left {
            Some(left) => meaning.cases(&left)?,
            None => vec![(Condition::ALWAYS, meaning.answer(0)?)],
        };
        let rights = match (variable, &right.form) {
            (Some(variable), _) => {
                series::cases(&mut meaning, right, variable, equation.label == Some("egf"), subject)?
            }
            (_, Form::Apply(Operator::Recurrence | Operator::Signature, operands)) => {
                self.recurrence(&mut meaning, right, operands)?
            }
            _ if equation.modulus.is_some() => meaning.cases(right)?,
            _ => match self.figures(&mut meaning, right, &stated)? {
                true => return Ok(()),
                false => meaning.cases(right)?,
            },
        };
        let region = self.region(&stated, &meaning.terms)?;
        let is_within = |part: &Condition, letter| {
            part.bounds(letter).high.is_none_or(|high| high <= BigInt::from(MAX_SIZE))
        };
        let is_implied = |part: &Condition| {
            part.is_bound() && subject.letters.iter().all(|&letter| is_within(part, letter))
        };
        let rest = Condition::All(stated.into_parts().into_iter().filter(|part| !is_implied(part)).collect())
            .and(unstated);
        let caption = meaning.exponential.map(|caption| (caption, rest.clone()));
        for ((one, left), (other, right)) in left.into_iter().cartesian_product(rights) {
            let (terms, region, caption) = (meaning.terms.clone(), region.clone(), caption.clone());
            let condition = rest.clone().and(one).and(other);
            let (left, right) = (reduced(left), reduced(right));
            self.statement.clauses.push(Clause { left, right, terms, condition, region, caption });
        }
        Ok(())
    }

    /// The conditions that set the range, and the one that `otherwise` adds.
    fn conditions(
        &mut self,
        meaning: &mut Meaning,
        equation: &Equation,
        earlier: usize,
    ) -> Result<(Condition, Condition)> {
        let mut all = |nodes: &[Node]| {
            nodes.iter().try_fold(Vec::new(), |mut all, node| {
                all.push(meaning.condition(node)?);
                Ok::<_, Error>(all)
            })
        };
        let (preface, guards) =
            (Condition::All(all(&equation.preface)?), Condition::All(all(&equation.guards)?));
        let fixed = meaning.fixed.iter().map(|(&letter, &value)| Condition::equal(letter, value));
        let stated = preface.and(guards).and(Condition::All(fixed.collect()));
        self.cases.extend((stated != Condition::ALWAYS).then(|| stated.clone()));
        if equation.otherwise {
            return Ok((
                stated,
                Condition::All(self.cases[..earlier].iter().map(Condition::negated).collect()),
            ));
        }
        Ok((stated, Condition::ALWAYS))
    }

    /// Takes a list, or a figure that is claimed at known points. It is false for a formula.
    fn figures(&mut self, meaning: &mut Meaning, node: &Node, stated: &Condition) -> Result<bool> {
        let region = self.region(stated, &[])?;
        let is_point = region.size() == 1 && stated.holds(&region.corner()) == Ok(true);
        let mut figure = |node: &Node| match inexact(self.source, node) {
            Some(figure) => Ok(figure),
            None => Ok::<_, Error>(Figure::Exact(meaning.plain(node)?.evaluate(&Bindings::new())?)),
        };
        let is_everywhere = *stated == Condition::ALWAYS;
        let figures: Vec<_> = match &node.form {
            Form::Apply(Operator::List, items)
                if letters([node]).is_empty() && (is_point || is_everywhere) =>
            {
                items.iter().map(figure).try_collect()?
            }
            Form::Number(_) if is_point => vec![figure(node)?],
            _ if inexact(self.source, node).is_some()
                && (is_point || is_everywhere && self.subject.is_tabled) =>
            {
                vec![figure(node)?]
            }
            _ => return Ok(false),
        };
        if is_point {
            self.statement.entries.push(Entry { at: region.corner(), figures, power: None, line: None });
        } else {
            self.statement.list.extend(figures.into_iter().map(Entry::unplaced));
        }
        Ok(true)
    }

    /// `LinearRecurrence[{3,-1}, {1,2}, 40]` or `signature (3,-1)`.
    fn recurrence(&mut self, meaning: &mut Meaning, node: &Node, operands: &[Node]) -> Result<Cases> {
        let items = |node: &Node| {
            if let Form::Apply(Operator::List, items) = &node.form {
                items.clone()
            } else {
                vec![node.clone()]
            }
        };
        let coefficients = match (&node.form, operands) {
            _ if self.subject.letters.len() != 1 => {
                return Err(self.source.fault(
                    node.span,
                    "this recurrence has one index",
                    "ask a question with one letter",
                ));
            }
            (Form::Apply(Operator::Recurrence, _), [coefficients, first, ..]) => {
                for term in items(first) {
                    self.statement.list.push(Entry::unplaced(Figure::Exact(
                        meaning.plain(&term)?.evaluate(&Bindings::new())?,
                    )));
                }
                items(coefficients)
            }
            _ => operands.into(),
        };
        let terms = (1..)
            .zip(&coefficients)
            .map(|(back, coefficient)| Ok::<_, Error>(meaning.plain(coefficient)? * meaning.answer(-back)?));
        Ok(vec![(Condition::ALWAYS, terms.sum::<Result<Expression>>()?)])
    }

    /// The range that is stated. Without a start, it begins where all terms exist, and after the values that are given.
    fn region(&self, stated: &Condition, terms: &[Term]) -> Result<Region> {
        let mut region = Region::default();
        for (&letter, &first) in &self.subject.first {
            let bounds = stated.bounds(letter);
            let indices = terms.iter().filter_map(|term| {
                if let Term::Answer(indices) = term { Some(indices[&letter]) } else { None }
            });
            let reaching = |least| indices.clone().map(|index| index.reaching(least)).max().unwrap_or(least);
            let is_given = |value: &u64| {
                self.statement.entries.iter().any(|entry| entry.at == [(letter, *value)].into())
            };
            let low = match bounds.low.map(|low| low.to_u64().filter(|&low| low <= MAX_SIZE)) {
                Some(None) => {
                    return Err(Error::limit("the claim's range starts past the largest size, 4*10^18"));
                }
                Some(Some(low)) if low >= reaching(0) => low,
                Some(Some(_)) => reaching(first),
                None if *stated != Condition::ALWAYS => reaching(first),
                None => (reaching(if is_given(&0) && terms.len() > 1 { 0 } else { first })..)
                    .find(|value| !is_given(value))
                    .unwrap_or(first),
            };
            let range = match bounds.high {
                Some(high) if high < BigInt::ZERO => (1, 0),
                Some(high) => (low, high.to_u64().filter(|&high| high <= MAX_SIZE).unwrap_or(ENDLESS)),
                None => (low, ENDLESS),
            };
            region.0.insert(letter, range);
        }
        Ok(region)
    }
}
