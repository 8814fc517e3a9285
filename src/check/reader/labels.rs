//! Tells the words that leave a claim's meaning alone from those that may change it.

use itertools::Itertools;

const HARMLESS: &str = "empirical empirically conjecture conjectured conjectures conjectural conjecturally \
    explicit explicitly exact exactly closed form general formula formulas formulae expression equation identity \
    recurrence recursion recursive recursively relation linear homogeneous constant coefficients order degree \
    signature polynomial quasipolynomial quasi rational ordinary theorem lemma proposition corollary claim \
    hypothesis guess guessed fit fitted result answer solution value values term terms data sequence list \
    note remark observation fact example check proved proven known new old main final simple simpler simplified \
    equivalent equivalently alternative alternatively also hence thus therefore then so apparently probably \
    corrected correct correction expected computed output code program oeis pari gp python sage sagemath sympy \
    magma maple mathematica latex number count total ways placements probability chance percentage paths walks \
    moves mobility place placing nonattacking piece pieces knight knights king kings queen queens rook rooks \
    bishop bishops board chessboard we i my our it is are have get the this that an of for on to in with and";

/// These speak of another sequence, even with a capital letter.
const TRANSFORMS: &str = "offset index indexed shift shifted difference differences sum sums partial cumulative \
    product products ratio ratios transform inverse reciprocal bisection convolution dirichlet lambert logarithmic \
    exponential asymptotic asymptotically approximately bound negated minus plus times twice double doubled half \
    halved squared divided row column diagonal";

const BETWEEN_NAMES: &str = "al et de del der den di du da la le van von by from after due see cf ed edited \
    added adapted simplified confirmed p pp page vol private personal communication";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Names and dates, with no call such as `Catalan(n)`.
pub(super) fn is_credit(text: &str) -> bool {
    let is_call = |(last, next): (char, char)| last.is_alphanumeric() && "([".contains(next);
    let belongs = |word: &str| {
        word.starts_with(char::is_uppercase) || is_among(BETWEEN_NAMES, word) || is_among(HARMLESS, word)
    };
    !text.chars().tuple_windows().any(is_call)
        && words_of(&text.replace("'s", "")).all(|word| belongs(word) && !is_among(TRANSFORMS, word))
}

/// Whether it says only what kind of claim follows, or whose it is.
pub(super) fn is_harmless(label: &str) -> bool {
    let label = label.replace('’', "'").replace("on-attacking", "onattacking");
    let credited = ["from ", "by ", "due to ", "(", "[", "_"]
        .iter()
        .filter_map(|start| label.to_ascii_lowercase().find(start))
        .filter(|&at| is_credit(&label[at..]))
        .min();
    let is_owner = |word: &&str| word.ends_with("'s") && is_credit(word);
    let words = label[..credited.unwrap_or(label.len())].split(' ').filter(|word| !is_owner(word));
    words.flat_map(words_of).all(|word| is_among(HARMLESS, word) || is_among("a k m n x", word))
}
