//! Tokens, nested by their brackets.

use std::collections::BTreeSet;

use super::source::{Source, Span};
use super::tree::Operator;
use crate::{Error, ErrorKind, Result};

pub(super) const MAX_DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(String),
    Letter(char),
    /// What the claim calls the answer, or an unknown word.
    Name(String),
    Function(Operator),
    Sign(&'static str),
    /// An opening bracket, and what it holds.
    Group(&'static str, Vec<Token>),
}

impl Token {
    pub fn is(&self, signs: &[&str]) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(&sign))
    }
}

pub(super) fn nested(source: &Source, flat: Vec<Token>, letters: &[char]) -> Result<Vec<Token>> {
    nest(source, without_layout(with_names(flat, letters)))
}

/// A letter that is not the question's, and is only ever called or defined, is a name: `a(n-1)`, but `k(k-1)`.
fn with_names(mut tokens: Vec<Token>, letters: &[char]) -> Vec<Token> {
    let mut variables: BTreeSet<char> = letters.iter().copied().chain(['x', 'q']).collect();
    for (at, token) in tokens.iter().enumerate() {
        if let Kind::Letter(letter) = token.kind
            && !tokens.get(at + 1).is_some_and(|next| next.is(&["(", "[", "_", "="]))
        {
            variables.insert(letter);
        }
    }
    for token in &mut tokens {
        match token.kind {
            Kind::Letter(letter) if !variables.contains(&letter) => token.kind = Kind::Name(letter.into()),
            _ => {}
        }
    }
    tokens
}

/// Drops line ends and LaTeX's alignment marks inside a formula. Elsewhere they separate.
fn without_layout(tokens: Vec<Token>) -> Vec<Token> {
    const JOINS: [&str; 8] = ["+", "-", "*", "/", "//", "^", "=", ","];
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut depth = 0;
    for mut token in tokens {
        depth += i64::from(token.is(&["(", "[", "{"])) - i64::from(token.is(&[")", "]", "}"]));
        if token.is(&["\n", "&"])
            && (depth > 0 || kept.last().is_none_or(|last| last.is(&JOINS) || last.is(&[":"])))
        {
            continue;
        }
        while token.is(&JOINS) && kept.last().is_some_and(|last| last.is(&["\n", "&"])) {
            // Unless a case has just ended, a row that starts with a sign carries the formula on.
            if token.is(&["-"])
                && kept
                    .iter()
                    .rev()
                    .skip(1)
                    .take(8)
                    .any(|own| own.is(&["if", "for", "even", "odd", ">=", ">", "<", "<="]))
            {
                break;
            }
            kept.pop();
        }
        if token.is(&["pmod"]) || token.is(&["mod"]) && kept.last().is_some_and(|last| last.is(&["("])) {
            token.kind = Kind::Sign("pmod");
        }
        kept.push(token);
    }
    kept
}

fn nest(source: &Source, flat: Vec<Token>) -> Result<Vec<Token>> {
    const PAIRS: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("{", "}"), ("⌊", "⌋"), ("⌈", "⌉")];
    let mut outer: Vec<((&'static str, &str), Span, Vec<Token>)> = Vec::new();
    let mut tokens = Vec::new();
    for token in flat {
        if let Some(&pair) = PAIRS.iter().find(|pair| token.is(&[pair.0])) {
            if outer.len() == MAX_DEPTH {
                return Err(too_deep(source, token.span));
            }
            outer.push((pair, token.span, std::mem::take(&mut tokens)));
        } else if PAIRS.iter().any(|pair| token.is(&[pair.1])) {
            let Some(((open, close), start, before)) = outer.pop() else {
                return Err(source.fault(
                    token.span,
                    "this bracket was never opened",
                    "remove it, or add the opening bracket",
                ));
            };
            if !token.is(&[close]) {
                return Err(source.fault(
                    token.span,
                    &format!("this does not close the '{open}' before it"),
                    &format!("write '{close}'"),
                ));
            }
            let inner = std::mem::replace(&mut tokens, before);
            tokens.push(Token { kind: Kind::Group(open, inner), span: start.to(token.span) });
        } else {
            tokens.push(token);
        }
    }
    match outer.pop() {
        Some(((_, close), span, _)) => {
            Err(source.fault(span, "this bracket is never closed", &format!("add '{close}' where it ends")))
        }
        None => Ok(tokens),
    }
}

pub(super) fn too_deep(source: &Source, span: Span) -> Error {
    let what = format!("it is nested too deeply: the limit is {MAX_DEPTH} levels");
    source.error(ErrorKind::Limit, span, &what, "multiply some of it out")
}
