//! From characters to a flat list of tokens.

use super::prose::starts;
use super::source::{Source, Span};
use super::tokens::{Kind, Token};
use super::words;
use crate::Result;
use crate::runtime::spelling::quoted;

/// `text` is the source without its prose, and `letters` are those of the question.
pub(super) fn tokens(source: &Source, text: &[char], letters: &[char]) -> Result<Vec<Token>> {
    let mut lexer = Lexer {
        source,
        text: text.iter().copied().map(upright).collect(),
        letters,
        is_latex: text.contains(&'\\'),
        at: 0,
        tokens: Vec::new(),
    };
    while lexer.at < text.len() {
        lexer.next()?;
    }
    Ok(lexer.tokens)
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
    /// In LaTeX a tilde is a space.
    is_latex: bool,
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
            ['~', next, ..] if self.is_tie(*next) => self.at += 1,
            ['.', ' ', '.', ' ', '.', ..] => self.push(Kind::Sign("..."), 5),
            [letter, '.', ..] if self.is_other_series(*letter) => {
                let span = Span { start: self.at, end: self.at + 2 + self.run(2, |c| " .gfGF".contains(c)) };
                let what = "this kind of generating function is not read";
                return Err(self.source.fault(span, what, "claim a G.f., an E.g.f. or a formula"));
            }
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

    /// `D.g.f.` or `L. g. f.`, but not the end of a formula and then `G.f.`.
    fn is_other_series(&self, letter: char) -> bool {
        letter.is_ascii_alphabetic()
            && !self.letters.contains(&letter)
            && !"knqtxz".contains(letter)
            && words::series_label(self.ahead(0)).is_none()
            && words::series_label(self.ahead(2 + self.run(2, |c| c == ' '))).is_some()
    }

    /// Whether a tilde before `next` is LaTeX's space. Straight after `a(n)` it is not, unless `=` follows.
    fn is_tie(&self, next: char) -> bool {
        let follows_head = matches!(&self.tokens[..], [_, open, _, _] if open.is(&["("]));
        self.is_latex && !next.is_whitespace() && (!follows_head || "=&".contains(next))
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
            let dots = ["...", "…"].into_iter().find(|dots| starts(self.ahead(length), dots));
            length += dots.map_or(0, |dots| dots.chars().count());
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
