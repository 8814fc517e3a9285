//! The closed list of words and signs, and what to write in place of others. docs/claims.md has the same list.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::tree::Operator::{self, *};
use crate::runtime::spelling::nearest;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(String),
    Letter(char),
    /// What the claim calls the answer.
    Name(String),
    Function(Operator),
    Sign(&'static str),
    /// It only sets the type, as `\left` does.
    Layout,
}

pub(super) const OPENERS: [&str; 5] = ["(", "[", "{", "⌊", "⌈"];
pub(super) const CLOSERS: [&str; 5] = [")", "]", "}", "⌋", "⌉"];

/// The answer goes by one of these letters, or by an A-number. The last three name a generating function.
pub(super) const NAMES: &str = "afKPTGAF";

/// Spellings are separated by spaces. Letter case does not matter in a word.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, Operator)] = &[
    ("binomial binom comb", Binomial), ("floor", Floor), ("ceil ceiling", Ceiling), ("round", Round),
    ("factorial", Factorial), ("sqrt \\sqrt √", Root), ("abs", Abs), ("max \\max", Max), ("min \\min", Min),
    ("fibonacci a000045", Fibonacci), ("lucas lucasl a000032", Lucas), ("exp \\exp", Exp), ("sinh \\sinh", Sinh),
    ("cosh \\cosh", Cosh), ("cos \\cos", Cos), ("sin \\sin", Sin), ("pi \\pi π", Pi), ("evenq", Even), ("oddq", Odd),
    ("sum add \\sum", Summation), ("product prod \\prod", Multiplication),
];

/// The first spelling is the one that the parser knows.
#[rustfmt::skip]
const SIGNS: &[&str] = &[
    "+", "- − –", "* × · ⋅ \\cdot \\times", "/", "// \\", "^ **", "!", "_", "% \\%", "mod \\mod \\bmod", "\\pmod",
    "\\frac \\dfrac", "\\binom", "\\choose", "inf infinity oo ∞ \\infty",
    "= :=", "==", "≡ \\equiv", "≈ \\approx", "!= ≠ \\ne \\neq", "in \\in ∈", ">= ≥ \\ge \\geq",
    "<= ≤ \\le \\leq", ">", "<", "..", "to", "... … \\dots \\ldots \\cdots",
    "for", "if", "else", "elif", "otherwise", "is", "even", "odd", "all", "positive", "integers",
    "and &&", "or ||", "with", ",", ";", ":", ".", "\n \\\\", "&",
    "def", "return", "lambda", "->", "piecewise", "table seq", "linearrecurrence", "signature",
    "series", "coefficientlist", "(", ")", "[", "]", "{ \\{", "} \\}", "⌊ \\lfloor", "⌋ \\rfloor", "⌈ \\lceil", "⌉ \\rceil",
];

const LAYOUT: &str =
    "\\left \\right \\big \\bigl \\bigr \\displaystyle \\quad \\qquad $ ` \\( \\) \\[ \\] \\, \\;";

/// Words that invite a guess, each with what says the same for certain.
#[rustfmt::skip]
const REFUSED: &[(&str, &str)] = &[
    ("except unless but not", "give the range where it holds, as in: for n >= 4, or: for n != 2, 3"),
    ("only iff", "claim each case, as in: a(n) = 0 for n <= 3; a(n) = n^2 for n >= 4"),
    ("~ \\sim", "only exact claims are checked: write a(n) = ..., and a plain space in LaTeX"),
    ("from through", "write a range as in: for n >= 1, or: for n = 1..9"),
    ("then", "write cases as in: if(n < 3, 0, n^2), or: 0 if n < 3, n^2 otherwise"),
    ("when whenever", "write a case as in: n^2 if n is odd, and a range as in: for n >= 4"),
    ("where", "write a range as in: for n >= 4, and given values as in: with a(1) = 0"),
    ("vec", "write G.f.: ..."),
    ("iquo quotient div", "write floor(a/b)"),
    ("phi goldenratio \\phi \\varphi φ", "write (1+sqrt(5))/2"),
    ("₀ ₁ ₂ ₃ ₄ ₅ ₆ ₇ ₈ ₉ ₖ ₘ ₙ", "write an index as in a(n-1)"),
    ("|", "write abs(...) for an absolute value"),
];

static SPELLINGS: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| {
    let functions = FUNCTIONS.iter().map(|&(all, operator)| (all, Kind::Function(operator)));
    let signs = SIGNS.iter().map(|&all| (all, Kind::Sign(all.split(' ').next().unwrap_or(all))));
    let rows = functions.chain(signs).chain([(LAYOUT, Kind::Layout)]);
    rows.flat_map(|(all, kind)| all.split(' ').map(move |spelling| (spelling, kind.clone()))).collect()
});

pub(super) fn spelled(text: &str) -> Option<Kind> {
    SPELLINGS.get(&*text.to_ascii_lowercase()).cloned()
}

/// What to write in place of a word or a sign that is not known.
pub(super) fn advice(word: &str) -> String {
    let is_listed = |all: &str| all.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    let is_alike = |own: &&str| match word.starts_with('\\') {
        true => own.starts_with('\\'),
        false => own.len() > 4 && !own.starts_with('\\') && matches!(SPELLINGS[own], Kind::Function(_)),
    };
    match (REFUSED.iter().find(|row| is_listed(row.0)), nearest(word, SPELLINGS.keys().copied().filter(is_alike))) {
        (Some((_, advice)), _) => (*advice).into(),
        (_, Some(spelling)) if word.len() > 3 => format!("did you mean {spelling}?"),
        _ => "write the claim as in: a(n) = binomial(n,2) + 3*a(n-1) for n >= 2, with no label, and start a comment with #".into(),
    }
}

#[test]
fn the_docs_list_every_word_and_sign() {
    let page = include_str!("../../../docs/claims.md").to_lowercase().replace("\\|", "|");
    let (_, rest) = page.split_once("| kind | words and signs |").unwrap();
    let listed =
        rest.split_once("\n\n").unwrap().0.split('`').skip(1).step_by(2).flat_map(|all| all.split(' '));
    let listed: rustc_hash::FxHashSet<_> = listed.chain(["\n", "`"]).collect();
    assert_eq!(listed, SPELLINGS.keys().copied().collect());
}
