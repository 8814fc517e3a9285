//! The closed list of remarks: text that stands beside a claim and is no part of it.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Labels say how sure the author is, or what kind of equation follows. None says what is counted.
const LABEL_WORD: &str = "(?i:empirically|empirical|conjectured|conjectures?|theorem|lemma|proposition|corollary|claim|\
    explicit|exact|closed form|formulas?|d-finite with|linear|recurrences?|with constant coefficients)";

/// The name of a language, an import, or what this program writes before a formula.
const PREAMBLE: &str = concat!(
    r"\((?:PARI|Python|Sage|SageMath|Maple|Mathematica|Start)\)|var\('[a-zA-Z ]+'\)|",
    r#"if\(type\([a-zA-Z]\)!="t_INT",error\("[^"\n]*"\)\);|"#,
    r"(?m:(?:(?:from (?:math|sympy) )?import (?:\*|\w+(?:, \w+)*)|% (?:knightly |Needs \\usepackage).*)$)",
);

const NAME: &str =
    "(?:[A-ZÀ-ÖØ-Þ\u{100}-\u{17f}][A-Za-zß-öø-ÿ\u{100}-\u{17f}'’-]*[a-zß-öø-ÿ\u{100}-\u{17f}])";
const MONTH: &str = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?,? )?)";
const YEAR: &str = r"(?:1[5-9]|20)\d\d\b";

fn person() -> String {
    format!(r"(?:(?:[A-Z]\.[ -]?|{NAME} |(?:de|van|von|der|la|and|&) )*{NAME}(?: et al\.)?)")
}

/// People and a date. The OEIS writes the name of an editor between underscores, and that needs no date.
///
/// A comma or a month must part the two, since `- Lucas (1999)` is a subtraction too.
fn credit() -> String {
    let date = format!("(?:, {MONTH}?| {MONTH}){YEAR}");
    let one = format!(r"(?:_[A-ZÀ-Þ][^_\n=<>+*/^()\d]+_(?:{date})?|{}{date})", person());
    format!("(?:{one}(?:[,;]? (?:and|after|(?:corrected|edited|simplified) by) {one})*)")
}

fn any(start: &str, patterns: &[&str]) -> Regex {
    Regex::new(&format!("{start}(?:{})", patterns.join("|"))).expect("the patterns are valid")
}

/// A prefix, a label or a program's preamble, at the start of a sentence.
pub(super) static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let (credit, words) = (credit(), format!(r"{LABEL_WORD}(?: {LABEL_WORD})*\b"));
    let source = format!(r"(?:{credit}|{} \(?{YEAR}\)?)", person());
    let author = format!(r" \((?:{source}|{LABEL_WORD})\)|,? (?:from|by) {source}");
    let label = format!(r"{words}(?: \d+(?:\.\d+)*)?(?:{author})? ?(?::|\. )|{words},?|From {source}:");
    any("^", &[&label, r"%[CFSepot](?: A\d{6})? ", PREAMBLE])
});

/// A list of terms goes on over the lines that start with %T and %U.
pub(super) static CONTINUATION: LazyLock<Regex> = LazyLock::new(|| any("^", &[r"%[TU](?: A\d{6})? "]));

/// A signature, which ends its sentence.
pub(super) static CLOSING: LazyLock<Regex> = LazyLock::new(|| {
    let credit = credit();
    any("^", &[&format!("[-–—] ?{credit}"), &format!(r"\[(?:From |Corrected by )?{credit}\]"), r"\(End\)"])
});

/// A credit in brackets, which may stand anywhere.
pub(super) static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    any("^", &[&format!(r"\((?:{}|{} {YEAR}|(?i:conjectured?|empirical))\)", credit(), person())])
});

/// A comment that is just a range, as the files for PARI, Sage and Mathematica end with.
pub(super) static RANGE: LazyLock<Regex> =
    LazyLock::new(|| any("^", &[r"\s*for(?:,? [a-zA-Z] ?(?:>=?|≥|\\geq?) ?\d+)+\s*$"]));

/// What looks like mathematics and is none: an address, a hyphen, a signature, and the number of a table or a board.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    any(
        "",
        &[r"https?://\S+|\w\w-[A-Za-z]{2}|- _?[A-Z]|\.\.\.|^Table \d+[.:]?|\bA\d{6}\b:?|\b\d+ ?[x×] ?\d+\b"],
    )
});

/// A sign, a call, a line of terms from the OEIS, or words that could narrow or change a claim.
static MATHEMATICS: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?i:\b(?:even|odd|except|unless|only|mod|modulo|offset|start(?:s|ing)?|per ?cent\w*)\b)";
    let phrase = r"\b(?i:for|from|if|when|than|above|below|times|plus|minus|over|by|to) (?:\d|[b-z]\b)";
    any("", &[r"[=<>≤≥≠≡∈+−*^\\]|^\s*[-/]|^[S-X] |\.\.|[a-z]{2}\(", words, phrase])
});

/// Whether it is only words, with no mathematics in them.
pub(super) fn is_prose(text: &str) -> bool {
    let text = HARMLESS.replace_all(text, " word ");
    let has_word =
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2 || word == "or");
    !text.contains(char::is_alphanumeric) || has_word && !MATHEMATICS.is_match(&text)
}

/// Beside a claim, words about a letter or a term, as in `for large n`, are part of what is meant.
pub(super) fn is_comment(text: &str) -> bool {
    static LETTER: LazyLock<Regex> =
        LazyLock::new(|| any(r"(?:^|[\s($])", &[r"[b-zK](?:[^\w.]|\.?\s*$)|a[(\[_]"]));
    is_prose(text) && !LETTER.is_match(text)
}

/// Whether a line above a table is only words, with no number but the table's own, an OEIS entry's or a board's.
pub(in crate::check) fn is_title(text: &str) -> bool {
    let has_mark = HARMLESS.replace_all(text, "").contains(|c| "0123456789:()[]{}/%#".contains(c));
    text.contains(char::is_alphabetic) && is_prose(text) && !has_mark && !text.contains("NaN")
}
