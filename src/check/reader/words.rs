//! The words and signs of claims, in Mathematica, Maple, PARI, Python, LaTeX and English.

use super::prose::starts;
use super::tokens::Kind;
use super::tree::Operator;
use crate::runtime::spelling::nearest;

const FUNCTIONS: &[(&str, Operator)] = &[
    ("binomial binom comb choose nchoosek", Operator::Binomial),
    ("floor", Operator::Floor),
    ("ceil ceiling", Operator::Ceiling),
    ("factorial", Operator::Factorial),
    ("irem modp", Operator::Remainder),
    ("quotient iquo", Operator::WholeQuotient),
    ("fraction rational", Operator::Quotient),
    ("pow power", Operator::Power),
    ("sqrt", Operator::Root),
    ("abs", Operator::Abs),
    ("max", Operator::Max),
    ("min", Operator::Min),
    ("evenq", Operator::Even),
    ("oddq", Operator::Odd),
    ("exp", Operator::Exp),
    ("table seq boole expand factor simplify normal qq zz integer", Operator::First),
    ("vector", Operator::Last),
    ("series coefficientlist vec ser taylor", Operator::Series),
    ("linearrecurrence", Operator::Recurrence),
    ("signature", Operator::Signature),
];

/// Each word or sign, under the one spelling that the parser knows. An empty one means nothing.
const SIGNS: &[(&str, &str)] = &[
    ("** ^", "^"),
    ("// div", "//"),
    ("-> → ↦ \\mapsto \\to", "->"),
    (":= == = ≈ ~ ~= ≡ ＝ \\approx \\equiv eq", "="),
    (">= => ≥ ⩾ ≧ \\ge \\geq \\geqslant ge", ">="),
    ("<= ≤ ⩽ ≦ \\le \\leq \\leqslant le", "<="),
    ("!= <> ≠ \\ne \\neq", "!="),
    ("> \\gt", ">"),
    ("< \\lt", "<"),
    ("... … ⋯ \\dots \\ldots \\cdots", "..."),
    ("..", ".."),
    ("/; if when whenever provided", "if"),
    ("for \\forall", "for"),
    ("&& and \\land \\wedge", "and"),
    ("|| or \\lor \\vee", "or"),
    ("\\\\", "\n"),
    ("& \\quad \\qquad", "&"),
    ("\\% %", "%"),
    ("\\{ {", "{"),
    ("\\} }", "}"),
    ("\\lfloor ⌊", "⌊"),
    ("\\rfloor ⌋", "⌋"),
    ("\\lceil ⌈", "⌈"),
    ("\\rceil ⌉", "⌉"),
    ("\\frac \\dfrac \\tfrac \\cfrac", "\\frac"),
    ("\\binom \\dbinom \\tbinom", "\\binom"),
    ("\\choose", "\\choose"),
    ("\\over", "\\over"),
    ("mod \\mod \\bmod modulo", "mod"),
    ("\\pmod", "pmod"),
    ("in \\in ∈", "in"),
    ("else otherwise", "else"),
    ("even", "even"),
    ("odd", "odd"),
    ("lambda", "lambda"),
    ("inf infinity oo ∞ \\infty", "inf"),
    (", then with where", ","),
    ("- − – — ‐ ‑ ‒", "-"),
    ("* × · ⋅ ∙ ∗ \\cdot \\times \\ast", "*"),
    ("/ ÷ ⁄ ∕ \\div", "/"),
    ("+", "+"),
    ("!", "!"),
    ("_", "_"),
    (";", ";"),
    (":", ":"),
    (".", "."),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (
        "\\left. \\right. \\left \\right \\big \\Big \\bigg \\Bigg \\bigl \\bigr \\Bigl \\Bigr \\biggl \\biggr",
        "",
    ),
    ("$ ` \" “ ” \\( \\) \\[ \\] \\, \\; \\: \\! \\displaystyle \\nonumber \\notag \\allowbreak", ""),
    ("is are all every valid holds def return empirical empirically conjecture conjecturally", ""),
];

fn spellings<T: Copy>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = (&'static str, T)> {
    table
        .iter()
        .flat_map(|&(spellings, meaning)| spellings.split(' ').map(move |spelling| (spelling, meaning)))
}

/// The meaning of a whole word or LaTeX command, in any letter case.
pub(super) fn meaning(word: &str) -> Option<Kind> {
    if word.len() == 1 {
        return None;
    }
    let is = |spelling: &str| spelling.eq_ignore_ascii_case(word);
    let sign = spellings(SIGNS).find(|(spelling, _)| is(spelling)).map(|(_, sign)| Kind::Sign(sign));
    let name = word.trim_start_matches('\\');
    let function = || spellings(FUNCTIONS).find(|(spelling, _)| spelling.eq_ignore_ascii_case(name));
    sign.or_else(|| function().map(|(_, operator)| Kind::Function(operator)))
}

pub(super) fn is_known(word: &str) -> bool {
    matches!(meaning(word), Some(Kind::Function(_) | Kind::Sign("inf" | "mod" | "if")))
}

/// The longest sign that starts `text`, and its length.
pub(super) fn sign(text: &[char]) -> Option<(&'static str, usize)> {
    static BY_LENGTH: std::sync::LazyLock<Vec<(Vec<char>, &str)>> = std::sync::LazyLock::new(|| {
        let signs = spellings(SIGNS).filter(|(spelling, _)| !spelling.ends_with(char::is_alphabetic));
        let mut signs: Vec<(Vec<_>, _)> =
            signs.map(|(spelling, sign)| (spelling.chars().collect(), sign)).collect();
        signs.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
        signs
    });
    BY_LENGTH
        .iter()
        .find(|(spelling, _)| text.starts_with(spelling))
        .map(|(spelling, sign)| (*sign, spelling.len()))
}

/// `G.f.` or `E.g.f.` at the start of `text`, and its length.
pub(super) fn series_label(text: &[char]) -> Option<(&'static str, usize)> {
    const LABELS: &[(&str, &[&str])] = &[
        (
            "egf",
            &["e.g.f.", "e.g.f", "e. g. f.", "e. g. f", "e. g.f.", "egf", "exponential generating function"],
        ),
        (
            "gf",
            &[
                "o.g.f.",
                "o.g.f",
                "o. g. f.",
                "o. g. f",
                "o. g.f.",
                "ogf",
                "g.f.",
                "g.f",
                "g. f.",
                "g. f",
                "gf",
                "generating function",
            ],
        ),
    ];
    LABELS.iter().find_map(|(kind, spellings)| {
        let is_whole = |spelling: &&&str| {
            starts(text, spelling) && text.get(spelling.len()).is_none_or(|c| !c.is_alphabetic())
        };
        spellings.iter().find(is_whole).map(|spelling| (*kind, spelling.len()))
    })
}

/// What to write in place of a word that is not known.
pub(super) fn advice(word: &str) -> String {
    let is_command = word.starts_with('\\');
    let known = spellings(FUNCTIONS).map(|own| own.0).chain(spellings(SIGNS).map(|own| own.0));
    let known = known.filter(|spelling| {
        spelling.len() > 2 && spelling.is_ascii() && spelling.starts_with('\\') == is_command
    });
    match (&*word.trim_matches(['\\', '_']).to_lowercase(), nearest(word, known)) {
        ("sum" | "add" | "prod" | "product" | "mul", _) => "sums and products over an index are not read: write them in closed form".into(),
        (_, Some(spelling)) if word.len() > 2 => format!("did you mean {spelling}?"),
        _ => "a claim may use + - * / ^ !, binomial, floor, ceil, mod, abs, min, max and its own terms, as in a(n-1)".into(),
    }
}
