//! From characters to tokens, nested by their brackets.

use std::collections::BTreeSet;

use super::prose::starts;
use super::source::{Source, Span};
use super::syntax::Operator;
use super::words;
use crate::runtime::spelling::quoted;
use crate::{ErrorKind, Result};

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

/// `text` is the source without its prose, and `letters` are those of the question.
pub(super) fn tokens(source: &Source, text: &[char], letters: &[char]) -> Result<Vec<Token>> {
    let mut lexer = Lexer {
        source,
        text: text.iter().copied().map(upright).collect(),
        letters,
        at: 0,
        tokens: Vec::new(),
    };
    while lexer.at < text.len() {
        lexer.next()?;
    }
    nest(source, without_layout(with_names(lexer.tokens, letters)))
}

/// Mathematical italics, as copied from a rendered formula.
fn upright(character: char) -> char {
    match u32::from(character) {
        code @ 0x1d434..0x1d44e => char::from(b'A' + (code - 0x1d434) as u8),
        code @ 0x1d44e..0x1d468 => char::from(b'a' + (code - 0x1d44e) as u8),
        _ => character,
    }
}

const SCRIPTS: [(&str, &str, &str); 2] =
    [("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵈᵏᵐⁿᴷᵗ", "0123456789+-()dkmnKt"), ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₖₘₙ", "0123456789+-()kmn")];

struct Lexer<'a> {
    source: &'a Source,
    text: Vec<char>,
    letters: &'a [char],
    at: usize,
    tokens: Vec<Token>,
}

impl Lexer<'_> {
    fn push(&mut self, kind: Kind, length: usize) {
        let span = Span { start: self.at, end: self.at + length };
        self.at += length;
        self.tokens.extend((kind != Kind::Sign("")).then_some(Token { kind, span }));
    }

    /// How many characters pass `test`, starting `skip` ahead.
    fn run(&self, skip: usize, test: impl Fn(char) -> bool) -> usize {
        self.text.iter().skip(self.at + skip).take_while(|&&c| test(c)).count()
    }

    fn ahead(&self, skip: usize) -> &[char] {
        self.text.get(self.at + skip..).unwrap_or_default()
    }

    fn next(&mut self) -> Result<()> {
        let first = self.text[self.at];
        let follows_value = self.at > 0
            && (self.text[self.at - 1].is_alphanumeric() || ")]}.".contains(self.text[self.at - 1]));
        match self.ahead(0) {
            ['\n', ..] => self.push(Kind::Sign("\n"), 1),
            ['\\', ' ', ..] => self.at += 2,
            _ if first.is_whitespace() => self.at += 1,
            ['0'..='9', ..] => self.number(),
            ['.', '0'..='9', ..] if !follows_value => self.number(),
            ['a'..='z' | 'A'..='Z', ..] => self.word(),
            ['\\', 'a'..='z' | 'A'..='Z', ..]
                if words::sign(self.ahead(0)).is_none() && !self.is_division() =>
            {
                self.command()?
            }
            // In PARI a backslash divides and rounds down.
            ['\\', ..] if words::sign(self.ahead(0)).is_none() => self.push(Kind::Sign("//"), 1),
            _ => match (SCRIPTS.iter().find(|script| script.1.contains(first)), words::sign(self.ahead(0))) {
                (Some(script), _) => self.script(*script)?,
                (_, Some((sign, length))) => self.push(Kind::Sign(sign), length),
                _ => {
                    let advice = match first {
                        '|' => "write abs(...) for an absolute value",
                        '½' | '⅓' | '¼' | '¾' => "write a fraction with a slash, as in 1/2",
                        _ => "remove it, or write the formula with + - * / ^ and brackets",
                    };
                    let what = format!("{} has no meaning here", quoted(&first.to_string()));
                    return Err(self.source.fault(Span { start: self.at, end: self.at + 1 }, &what, advice));
                }
            },
        }
        Ok(())
    }

    fn is_division(&self) -> bool {
        self.run(1, |c| c.is_ascii_alphabetic()) == 1
    }

    fn number(&mut self) {
        let digits = |skip| self.run(skip, |c| c.is_ascii_digit());
        let mut length = digits(0);
        let mut number = String::from_iter(&self.ahead(0)[..length]);
        while let Some(gap) =
            ["_", "{,}", "\\,", "\u{2009}", "\u{202f}"].iter().find(|gap| starts(self.ahead(length), gap))
            && digits(length + gap.chars().count()) == 3
        {
            length += gap.chars().count() + 3;
            number.extend(&self.ahead(length - 3)[..3]);
        }
        let whole = length;
        if starts(self.ahead(length), ".") && digits(length + 1) > 0 {
            length += 1 + digits(length + 1);
        }
        if let [mark @ ('e' | 'E'), rest @ ..] = self.ahead(length)
            && !self.letters.contains(mark)
        {
            let sign = usize::from(matches!(rest.first(), Some('+' | '-' | '−')));
            length += Some(digits(length + 1 + sign))
                .filter(|&count| count > 0)
                .map_or(0, |count| 1 + sign + count);
        }
        number.extend(&self.ahead(0)[whole..length]);
        self.push(Kind::Number(number), length);
    }

    fn word(&mut self) {
        if let Some((label, length)) = words::series_label(self.ahead(0)) {
            return self.push(Kind::Sign(label), length);
        }
        if let Some(module) =
            ["math.", "sympy.", "sp.", "fractions."].iter().find(|module| starts(self.ahead(0), module))
        {
            return self.at += module.len();
        }
        let mut length = self.run(0, |c| c.is_ascii_alphabetic());
        let is_a_number = length == 1 && self.run(1, |c| c.is_ascii_digit()) == 6;
        let word = String::from_iter(&self.ahead(0)[..length]);
        if let Some(kind) = words::meaning(&word) {
            return self.push(kind, length);
        }
        let is_called = matches!(self.ahead(length).first(), Some('(' | '[' | '_'));
        let factors = if is_called { word.trim_end_matches(['a', 'C']) } else { &word };
        if !is_a_number
            && (length == 1 || factors.chars().all(|c| self.letters.contains(&c) || "xq".contains(c)))
        {
            word.chars().for_each(|letter| self.push(Kind::Letter(letter), 1));
            // Mathematica's patterns n_ and n_Integer.
            let head = self.run(1, |c| c.is_ascii_alphabetic());
            if starts(self.ahead(0), "_")
                && head != 1
                && matches!(self.ahead(1 + head).first(), Some(']' | ',' | ' '))
            {
                self.at += 1 + head;
            }
            return;
        }
        length = self.run(0, |c| c.is_ascii_alphanumeric() || c == '_');
        self.push(Kind::Name(String::from_iter(&self.ahead(0)[..length])), length);
    }

    fn command(&mut self) -> Result<()> {
        let length = 1 + self.run(1, |c| c.is_ascii_alphabetic());
        let command = String::from_iter(&self.ahead(0)[..length]);
        let argument = if starts(self.ahead(length), "{") { self.run(length, |c| c != '}') } else { 0 };
        let is_closed = argument > 0 && !self.ahead(length + argument).is_empty();
        match &command[1..] {
            "begin" | "end" | "label" | "tag" if is_closed => self.at += length + argument + 1,
            "allowdisplaybreaks" => {
                // Braces round the whole claim limit this setting, and group nothing.
                if self.tokens.pop_if(|last| last.is(&["{"])).is_some() {
                    self.text.iter_mut().rfind(|c| **c == '}').into_iter().for_each(|close| *close = ' ');
                }
                self.at += length;
            }
            "text" | "textrm" | "mathrm" | "mathit" | "mbox" | "operatorname" if is_closed => {
                self.text[self.at + length + argument] = ' ';
                self.at += length + 1;
            }
            _ => match words::meaning(&command) {
                Some(kind) => self.push(kind, length),
                None => {
                    let span = Span { start: self.at, end: self.at + length };
                    return Err(self.source.fault(
                        span,
                        &format!("{} is not known", quoted(&command)),
                        &words::advice(&command),
                    ));
                }
            },
        }
        Ok(())
    }

    /// A run of raised or lowered characters, as `^{…}` or `_{…}`.
    fn script(&mut self, (sign, raised, level): (&'static str, &str, &str)) -> Result<()> {
        let end = self.at + self.run(0, |c| raised.contains(c));
        for character in &mut self.text[self.at..end] {
            *character = raised
                .chars()
                .zip(level.chars())
                .find(|pair| pair.0 == *character)
                .map_or(' ', |pair| pair.1);
        }
        self.push(Kind::Sign(sign), 0);
        self.push(Kind::Sign("{"), 0);
        while self.at < end {
            let digits =
                self.text[self.at..end].iter().take_while(|c| c.is_ascii_digit()).collect::<String>();
            match (self.text[self.at], digits.len()) {
                (letter, 0) if letter.is_alphabetic() => self.push(Kind::Letter(letter), 1),
                (other, 0) => self.push(Kind::Sign(words::sign(&[other]).map_or("", |sign| sign.0)), 1),
                (_, length) => self.push(Kind::Number(digits), length),
            }
        }
        self.push(Kind::Sign("}"), 0);
        Ok(())
    }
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
    const JOINS: [&str; 7] = ["+", "-", "*", "/", "^", "=", ","];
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

pub(super) fn too_deep(source: &Source, span: Span) -> crate::Error {
    let what = format!("it is nested too deeply: the limit is {MAX_DEPTH} levels");
    source.error(ErrorKind::Limit, span, &what, "multiply some of it out")
}
