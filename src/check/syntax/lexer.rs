//! From characters to tokens. Every character goes into a token or a remark, or is known to be only layout.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::remark::{self, ASIDE, CLOSING, CONTINUATION, OPENING, RANGE};
use super::source::{Source, Span};
use super::tree::Operator;
use super::vocabulary::{CLOSERS, Kind, NAMES, OPENERS, advice, spelled};
use crate::check::subject::{Answers, Subject};
use crate::runtime::spelling::quoted;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn is(&self, signs: &[&str]) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(&sign))
    }
}

/// The raised characters, and what each stands for.
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵈᵏᵐⁿᴷ", "0123456789+-()dkmnK"];

/// What is more than one word or sign. A phrase that stands for no sign is layout.
#[rustfmt::skip]
const PHRASES: &[(&str, Option<&str>)] = &[
    (r"(?i:e\. ?g\. ?f\.|e\.g\.f:)", Some("e.g.f.")),
    (r"(?i:(?:o\. ?)?g\. ?f\b\.?)", Some("g.f.")),
    (r"(?i:offset:?)|%O(?: A\d{6})? ", Some("offset")),
    (r"\\begin\{cases\}", Some("cases")),
    (r"\\end\{cases\}", Some(".")),
    (r"\\(?:begin|end)\{(?:align|aligned|equation)\*?\}|math\.", None),
];

static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
    let groups: Vec<_> = PHRASES.iter().map(|(pattern, _)| format!("({pattern})")).collect();
    Regex::new(&format!("^(?:{})", groups.join("|"))).expect("the patterns are valid")
});

/// The tokens, and the places of the remarks.
pub(super) fn tokens(source: &Source, subject: &Subject) -> Result<(Vec<Token>, Vec<Span>)> {
    let is_latex = ["\\begin", "&=", "& ="].iter().any(|mark| source.text.contains(mark));
    let (closers, tokens, remarks) = Default::default();
    let mut lexer = Lexer { source, subject, is_latex, is_in_cases: false, at: 0, closers, tokens, remarks };
    while lexer.at < source.text.len() {
        lexer.next()?;
    }
    Ok((without_soft_breaks(lexer.tokens), lexer.remarks))
}

/// A line end means nothing inside brackets, or beside a sign that joins two things.
fn without_soft_breaks(tokens: Vec<Token>) -> Vec<Token> {
    const JOINS: [&str; 11] = ["+", "*", "/", "//", "^", "=", ",", ":", ";", "&", "and"];
    let (mut kept, mut depth) = (Vec::<Token>::new(), 0i64);
    for token in tokens {
        let is_open = kept.last().is_none_or(|last| last.is(&JOINS) || last.is(&["-", "\n", "cases"]));
        if token.is(&["\n"]) && (depth > 0 || is_open) {
            continue;
        }
        kept.pop_if(|last| last.is(&["\n"]) && token.is(&JOINS));
        depth += i64::from(token.is(&OPENERS)) - i64::from(token.is(&CLOSERS));
        kept.push(token);
    }
    kept
}

/// The length of the characters at the start of `text` that pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    run(text, |c| c.is_ascii_digit())
}

struct Lexer<'a> {
    source: &'a Source,
    subject: &'a Subject<'a>,
    /// Two backslashes end a row in LaTeX, and start a comment in PARI.
    is_latex: bool,
    is_in_cases: bool,
    at: usize,
    /// The marks ahead that close something which was taken as layout, such as `\text{`. The nearest is last.
    closers: Vec<Span>,
    tokens: Vec<Token>,
    remarks: Vec<Span>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn ahead(&self, length: usize) -> Span {
        Span { start: self.at, end: self.at + length }
    }

    fn push(&mut self, kind: Kind, length: usize) {
        let kind = match kind {
            Kind::Sign("&") if self.is_latex && !self.is_in_cases => Kind::Layout,
            Kind::Sign("\n") if self.is_in_cases && length > 1 => Kind::Sign(";"),
            kind => kind,
        };
        if kind != Kind::Layout {
            self.tokens.push(Token { kind, span: self.ahead(length) });
        }
        self.at += length;
    }

    fn set_aside(&mut self, length: usize) {
        self.remarks.push(self.ahead(length));
        self.at += length;
    }

    fn unknown(&self, length: usize) -> Error {
        let typed = &self.rest()[..length];
        self.ahead(length).fault(&format!("{} is not known", quoted(typed)), &advice(typed))
    }

    fn next(&mut self) -> Result<()> {
        let (rest, at) = (self.rest(), self.at);
        let first = rest.chars().next().expect("some text is left");
        let is_after_comma = self.source.text[..at].ends_with(',');
        if let Some(closer) = self.closers.pop_if(|closer| closer.start <= at) {
            self.at = closer.end.max(at);
        } else if first != '\n' && first.is_whitespace() || rest.starts_with("\\ ") && is_after_comma {
            self.at += first.len_utf8();
        } else if first.is_ascii_digit() {
            self.number();
        } else if first == '#' && self.subject.answers == Answers::Map {
            self.push(Kind::Number("#".into()), 1);
        } else if rest.starts_with("\\ ") {
            // It is a space in LaTeX, and a division in PARI.
            return self.ahead(1).either("// to divide", "a plain space");
        } else if RAISED[0].contains(first) {
            self.exponent();
        } else if !(self.phrase(first) || self.remark(first) || self.comment()? || self.latex_group()) {
            return if first.is_ascii_alphabetic() { self.word() } else { self.sign() };
        }
        Ok(())
    }

    fn phrase(&mut self, first: char) -> bool {
        let may_start = "egomEGO%\\".contains(first);
        let Some(found) = may_start.then(|| PHRASE.captures(self.rest())).flatten() else { return false };
        let sign =
            (1..).zip(PHRASES).find(|(group, _)| found.get(*group).is_some()).and_then(|(_, row)| row.1);
        self.is_in_cases = sign == Some("cases") || self.is_in_cases && sign != Some(".");
        self.push(sign.map_or(Kind::Layout, Kind::Sign), found[0].len());
        true
    }

    fn remark(&mut self, first: char) -> bool {
        let follows = |signs: &[&str]| self.tokens.last().is_none_or(|last| last.is(signs));
        let (starts, before) = (follows(&["\n", ".", ";"]), &self.source.text[..self.at]);
        let is_apart = (starts || before.ends_with(char::is_whitespace)) && "-–—([\\".contains(first);
        let goes_on = before.trim_end().ends_with(',') && before.ends_with('\n');
        let mut kinds =
            [(starts, &OPENING), (goes_on, &CONTINUATION), (is_apart, &CLOSING), (is_apart, &ASIDE)]
                .into_iter()
                .filter(|kind| kind.0);
        let Some((found, kind)) = kinds.find_map(|(_, kind)| Some((kind.find(self.rest())?, kind))) else {
            return false;
        };
        if std::ptr::eq(kind, &ASIDE) && first == '(' && !remark::is_prose(found.as_str()) {
            return false;
        } else if std::ptr::eq(kind, &CLOSING) {
            self.push(Kind::Sign("."), 0);
        }
        self.set_aside(found.end());
        true
    }

    fn comment(&mut self) -> Result<bool> {
        let (rest, before) = (self.rest(), &self.source.text[..self.at]);
        let (opener, closer) = match rest.as_bytes() {
            [b'(', b'*', ..] => (2, "*)"),
            [b'/', b'*', ..] => (2, "*/"),
            // `n#` is a primorial.
            [b'#', ..] if !before.ends_with(|c: char| c.is_alphanumeric() || c == ')') => (1, "\n"),
            [b'%', ..] if before.is_empty() || before.ends_with('\n') => (1, "\n"),
            [b'\\', b'\\', ..] if !self.is_latex => (2, "\n"),
            _ => return Ok(false),
        };
        let length = rest[opener..].find(closer).or((closer == "\n").then_some(rest.len() - opener));
        let length =
            length.ok_or_else(|| self.ahead(opener).fault("this comment is never closed", "close it"))?;
        // A line end also ends the sentence, so it stays.
        let (end, closer) = (opener + length, closer.trim_end());
        if RANGE.is_match(&rest[opener..end]) {
            self.closers.push(Span { start: self.at + end, end: self.at + end + closer.len() });
            self.at += opener;
        } else if remark::is_comment(&rest[opener..end]) {
            self.set_aside(end + closer.len());
        } else {
            let what = "this comment has mathematics in it, which would go unchecked";
            return self.ahead(end).refuse(what, "make it part of the claim, or remove it");
        }
        Ok(true)
    }

    /// Braces that group nothing: those of `\text{for}`, and those round the displays that this program writes.
    fn latex_group(&mut self) -> bool {
        let rest = self.rest();
        let openers = ["\\text{", "\\mathrm{", "{\\allowdisplaybreaks"];
        let Some(opener) = openers.iter().find(|opener| rest.starts_with(**opener)) else { return false };
        let end = if opener.starts_with('{') { rest.rfind('}') } else { rest.find('}') };
        let Some(end) = end else { return false };
        self.closers.push(Span { start: self.at + end, end: self.at + end + 1 });
        self.at += opener.len();
        true
    }

    fn number(&mut self) {
        let rest = self.rest();
        let (mut length, mut number) = (digits(rest), rest[..digits(rest)].to_owned());
        // In LaTeX an exponent or an argument with no braces ends after one digit.
        let is_free = |last: &Token| {
            matches!(last.kind, Kind::Sign(_)) && !last.is(&["^", "_", "\\frac", "\\binom", "}"])
        };
        while self.tokens.last().is_none_or(is_free)
            && let Some(gap) =
                ["\\,", "\u{2009}", "\u{202f}"].iter().find(|gap| rest[length..].starts_with(**gap))
            && digits(&rest[length + gap.len()..]) == 3
        {
            length += gap.len() + 3;
            number += &rest[length - 3..length];
        }
        let whole = length;
        if let Some(places @ 1..) = rest[length..].strip_prefix('.').map(digits) {
            length += 1 + places;
            // The one character … has three bytes too.
            length +=
                if rest[length..].starts_with("...") || rest[length..].starts_with('…') { 3 } else { 0 };
        }
        let is_exponent =
            |mark: char| "eE".contains(mark) && !self.subject.letters.iter().any(|own| "eE".contains(*own));
        if let Some(exponent) = rest[length..].strip_prefix(is_exponent) {
            let size = exponent.strip_prefix(['+', '-', '−']).unwrap_or(exponent);
            length = if digits(size) > 0 { rest.len() - size.len() + digits(size) } else { length };
        }
        self.push(Kind::Number(number + &rest[whole..length]), length);
    }

    /// A known word, an A-number, or letters side by side, as in `mn` and `qK_{n-1}`.
    fn word(&mut self) -> Result<()> {
        let (rest, letters) = (self.rest(), &self.subject.letters);
        let is_a_number = rest.strip_prefix('A').is_some_and(|number| digits(number) == 6);
        let word = &rest[..if is_a_number { 7 } else { run(rest, |c| c.is_ascii_alphabetic()) }];
        if let Some(kind) = spelled(word).or_else(|| is_a_number.then(|| Kind::Name(word.into()))) {
            self.push(kind, word.len());
            return Ok(());
        }
        let is_called = rest[word.len()..].trim_start_matches("\\left").starts_with(['(', '[']);
        let kind = |letter: char| match letter {
            _ if letters.contains(&letter) => Kind::Letter(letter),
            'C' if is_called => Kind::Function(Operator::Binomial),
            'O' if is_called => Kind::Function(Operator::Rest),
            _ if NAMES.contains(letter) => Kind::Name(letter.into()),
            _ => Kind::Letter(letter),
        };
        let is_known = |letter: char| letters.contains(&letter) || "xq".contains(letter);
        let (factors, last) = word.split_at(word.len() - 1);
        let is_stranger = |letter: char| !is_known(letter) && kind(letter) == Kind::Letter(letter);
        if !factors.chars().all(is_known) || !factors.is_empty() && last.contains(is_stranger) {
            return Err(self.unknown(word.len()));
        }
        word.chars().for_each(|letter| self.push(kind(letter), 1));
        // Mathematica's pattern, as in `a[n_]`.
        self.at += usize::from(self.rest().starts_with("_]") || self.rest().starts_with("_,"));
        Ok(())
    }

    fn sign(&mut self) -> Result<()> {
        let rest = self.rest();
        let command = rest.strip_prefix('\\').map(|name| 1 + run(name, |c| c.is_ascii_alphabetic()));
        let ends = rest.char_indices().map(|(at, c)| at + c.len_utf8());
        // In PARI a backslash divides, as in `n\2` and `m\n`.
        let lengths = if let Some(length @ 3..) = command { vec![length] } else { ends.take(3).collect() };
        let longest = lengths.iter().rev().find_map(|&length| Some((spelled(&rest[..length])?, length)));
        let (kind, length) = longest.ok_or_else(|| self.unknown(lengths[0]))?;
        // Spaced dots would otherwise pass for empty sentences.
        let is_tight = rest[length..].starts_with(|c: char| !c.is_whitespace() && !"$`\\}".contains(c));
        if kind == Kind::Sign(".") && (is_tight || rest[1..].trim_start_matches(' ').starts_with('.')) {
            let advice = "write * for a product, 0.5 for a decimal, or a space after a sentence";
            return self.ahead(1).refuse("this full stop ends no sentence", advice);
        }
        // Some print a raised decimal point.
        if rest.starts_with('·') && self.tokens.last().is_some_and(|last| self.source.at(last.span) == "0") {
            return self.ahead(length).either("0.5", "0*5");
        }
        self.push(kind, length);
        Ok(())
    }

    /// A run of raised characters, as `^{…}`.
    fn exponent(&mut self) {
        let pairs = || RAISED[0].chars().zip(RAISED[1].chars());
        let run: Vec<_> = self.rest().chars().map_while(|own| pairs().find(|pair| pair.0 == own)).collect();
        self.push(Kind::Sign("^"), 0);
        self.push(Kind::Sign("{"), 0);
        for part in run.chunk_by(|a, b| a.1.is_ascii_digit() && b.1.is_ascii_digit()) {
            let (raised, text): (String, String) = part.iter().copied().unzip();
            let kind = match part[0].1 {
                '0'..='9' => Kind::Number(text),
                other => spelled(&text).unwrap_or(Kind::Letter(other)),
            };
            self.push(kind, raised.len());
        }
        self.push(Kind::Sign("}"), 0);
    }
}
