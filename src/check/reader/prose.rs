//! Blanks out the words around a claim: labels, comments, credits and signatures.
//!
//! Nothing moves, so errors still point into the text as it was typed. Words that could be a range are never dropped.

use super::labels::{self, words_of};
use super::source::{Source, Span};
use super::words;
use crate::Result;

/// Labels and credits are looked for only this near the ends of a line.
const REACH: usize = 200;

pub(super) fn without_prose(source: &Source) -> Result<Vec<char>> {
    let mut text = source.chars.clone();
    for (open, close) in [("(*", "*)"), ("/*", "*/")] {
        let mut from = 0;
        while let Some(start) = find(&text, from, open)
            && let Some(end) = find(&text, start + 2, close)
        {
            blank_comment(&mut text[start..end + 2], 2);
            text[end..end + 2].fill(' ');
            from = end;
        }
    }
    let mut start = 0;
    for line in text.split_mut(|&c| c == '\n') {
        let span = |from, to| Span { start: start + from, end: start + to };
        if let ['%', 'O', ' ', 'A' | '0'..='9', ..] = line[indent(line)..] {
            let advice = "give the terms with their indices, as in a b-file, or name the indices with --for";
            return Err(source.fault(span(indent(line), line.len()), "an offset line is not read", advice));
        }
        drop_field_name(line);
        drop_comment(line);
        drop_signature(line);
        if let Some(colon) = drop_label(line) {
            let advice = "remove it if the claim is about the answer itself, or start a comment with #";
            let what = "this label is not known, and may change what is claimed";
            return Err(source.fault(span(indent(line), colon), what, advice));
        }
        while drop_credit(line) {}
        start += line.len() + 1;
    }
    Ok(text)
}

pub(super) fn starts(text: &[char], with: &str) -> bool {
    let mut text = text.iter();
    with.chars().all(|c| text.next().is_some_and(|own| own.eq_ignore_ascii_case(&c)))
}

fn find(text: &[char], from: usize, pattern: &str) -> Option<usize> {
    (from..text.len()).find(|&at| starts(&text[at..], pattern))
}

fn indent(line: &[char]) -> usize {
    line.iter().take_while(|c| c.is_whitespace()).count()
}

/// Whether it has a word of ordinary language, and nothing that belongs to a formula or a range.
fn is_prose(text: &[char]) -> bool {
    let text = String::from_iter(text);
    let restricts = |word: &str| {
        ["even", "odd", "if", "else", "lambda", "def", "mod", "not", "except", "unless"]
            .contains(&&*word.to_lowercase())
    };
    words_of(&text).any(|word| word.chars().count() > 2 && !words::is_known(word))
        && !words_of(&text).any(restricts)
        && !text.contains(['=', '<', '>', '≥', '≤', '^', '*', '+', '/', '\\'])
}

/// `%F A172132` or `%o A172132 (PARI)`, as in the OEIS's own format, or Sage's `var('n')`.
fn drop_field_name(line: &mut [char]) {
    let at = indent(line);
    if let ['%', field, ' ', 'A', rest @ ..] = &line[at..]
        && field.is_ascii_alphabetic()
    {
        let end = at + 4 + rest.iter().take_while(|c| c.is_ascii_digit()).count();
        line[at..end].fill(' ');
    }
    let at = indent(line);
    if starts(&line[at..], "var('")
        && let Some(end) = find(line, at, "')")
    {
        line[at..end + 2].fill(' ');
    }
    let tags = [
        "(PARI)",
        "(PARI/GP)",
        "(Python)",
        "(Sage)",
        "(SageMath)",
        "(Magma)",
        "(Maple)",
        "(Mathematica)",
        "(Start)",
    ];
    if let Some(tag) = tags.iter().find(|tag| starts(&line[at..], tag)) {
        line[at..at + tag.len()].fill(' ');
    }
}

fn drop_comment(line: &mut [char]) {
    let opens = |at: usize| {
        let rest = &line[(at + 2).min(line.len())..];
        let is_worded = || {
            let rest = &rest[indent(rest)..];
            starts(rest, "_")
                || rest.iter().take_while(|c| c.is_alphabetic()).count() > 2
                    && !rest.iter().take(12).any(|c| "([{".contains(*c))
        };
        match line[at..] {
            ['#', ..] => Some(1),
            ['%', ..] if at == indent(line) && !rest.first().is_some_and(char::is_ascii_digit) => Some(1),
            // These also end a row in LaTeX, and divide in Python.
            ['\\', '\\', ..] | ['/', '/', ..] if is_worded() => Some(2),
            _ => None,
        }
    };
    if let Some((at, marker)) = (0..line.len()).find_map(|at| Some((at, opens(at)?))) {
        blank_comment(&mut line[at..], marker);
    }
}

/// Keeps a range that ends the comment, as in `# valid for n >= 4`.
fn blank_comment(comment: &mut [char], marker: usize) {
    let is_range = |rest: &[char]| {
        let text = String::from_iter(rest);
        text.contains(['>', '≥'])
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " ,.>=≥*/)".contains(c))
            && words_of(&text).all(|word| word.len() == 1 || ["for", "and", "all"].contains(&word))
    };
    let after_for = (marker..comment.len().min(REACH)).filter(|&at| starts(&comment[at..], "for "));
    let kept = [marker]
        .into_iter()
        .chain(after_for)
        .find(|&at| comment.len() - at < REACH && is_range(&comment[at..]));
    let end = kept.unwrap_or(comment.len());
    comment[..end].fill(' ');
    if kept.is_some() {
        comment[0] = ',';
    }
}

/// ` - _Karl Fabel_, Mar 25 2010`, with or without the underscores.
fn drop_signature(line: &mut [char]) {
    let signs = |&at: &usize| {
        let rest = &line[at + 1..];
        let name = &rest[indent(rest)..];
        let is_plain = |c: &char| c.is_alphanumeric() || " _.,'’-()[]".contains(*c);
        let is_named = name.first().is_some_and(|c| c.is_uppercase())
            && words_of(&String::from_iter(name)).next().is_some_and(|word| !words::is_known(word))
            && name.iter().all(is_plain)
            && find(name, 0, " - ").is_none()
            && name.contains(&' ')
            && is_prose(name)
            && labels::is_credit(&String::from_iter(name));
        let is_linked = starts(name, "_") && !name.iter().any(|c| "=<>≥≤".contains(*c));
        "-–—".contains(line[at]) && line[at - 1].is_whitespace() && (is_linked || is_named)
    };
    if let Some(at) = (line.len().saturating_sub(REACH).max(1)..line.len()).find(signs) {
        line[at..].fill(' ');
    }
}

/// `Explicit formula (Karl Fabel, 1966):`, but not the `G.f.` of `Empirical G.f.:`.
/// A label that may matter stays, and the place of its colon is returned.
fn drop_label(line: &mut [char]) -> Option<usize> {
    let colon = line.iter().take(REACH).position(|&c| c == ':')?;
    let label = &line[..colon];
    let depth: i32 = label.iter().map(|&c| i32::from("([{".contains(c)) - i32::from(")]}".contains(c))).sum();
    let is_range = ["for ", "when "].iter().any(|word| starts(&label[indent(label)..], word));
    if line.get(colon + 1) == Some(&'=') || is_range || depth != 0 || !is_prose(label) {
        return None;
    }
    let starts_word = |at: usize| at == 0 || !(label[at - 1].is_alphabetic() || label[at - 1] == '.');
    let kind = (0..colon)
        .filter(|&at| starts_word(at))
        .find_map(|at| Some(at..at + words::series_label(&label[at..])?.1));
    let others = (0..=colon).filter(|at| kind.as_ref().is_none_or(|kind| !kind.contains(at)));
    if !labels::is_harmless(&others.clone().map(|at| line[at]).collect::<String>()) {
        return Some(colon);
    }
    others.for_each(|at| line[at] = ' ');
    None
}

/// The last brackets of a line, if they hold a credit such as `(Landau, 1896)` or `(End)`.
fn drop_credit(line: &mut [char]) -> bool {
    let Some(close) = line.iter().rev().take(REACH).position(|c| !c.is_whitespace() && !".,;".contains(*c))
    else {
        return false;
    };
    let close = line.len() - 1 - close;
    let open = (close.saturating_sub(REACH)..close).rfind(|&at| "()[]".contains(line[at]));
    let Some(open) = open.filter(|&open| matches!((line[open], line[close]), ('(', ')') | ('[', ']'))) else {
        return false;
    };
    let inner = &line[open + 1..close];
    let is_apart = open == 0 || line[open - 1].is_whitespace();
    let is_capital = inner.first().is_some_and(|&c| c.is_uppercase() || c == '_');
    let is_credit = is_apart
        && (is_capital && is_prose(inner) && labels::is_credit(&String::from_iter(inner))
            || ["conjectur", "empirical", "from _"].iter().any(|word| starts(inner, word))
                && inner.iter().all(|c| !"=<>".contains(*c))
                && labels::is_harmless(&String::from_iter(inner)));
    if is_credit {
        line[open..=close].fill(' ');
    }
    is_credit
}
