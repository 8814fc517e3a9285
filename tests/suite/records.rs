//! The tables in examples/records against each other, against the OEIS, and against fresh counts.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde_json::Value;

use crate::common::{output, plain};

const POLYNOMIALS: &str = include_str!("../../examples/records/polynomials.txt");
const TOTALS: &str = include_str!("../../examples/records/totals.txt");
const FORMULAS: &str = include_str!("../../examples/records/formulas.json");

/// The coefficients of each polynomial from 0×0 on.
fn polynomials() -> Vec<Vec<BigInt>> {
    table(POLYNOMIALS, 0)
}

fn table(text: &str, first: usize) -> Vec<Vec<BigInt>> {
    let row = |(n, line): (usize, &str)| {
        let terms = line.strip_prefix(&format!("{n} ")).unwrap().split(',');
        terms.map(|term| term.parse().unwrap()).collect()
    };
    (first..).zip(text.lines()).map(row).collect()
}

fn published(name: &str) -> Vec<BigInt> {
    let line = include_str!("../data/knights.txt").lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().map(|term| term.parse().unwrap()).collect()
}

#[test]
fn the_totals_are_the_sums_of_the_polynomials() {
    let sums = polynomials()
        .into_iter()
        .enumerate()
        .map(|(n, terms)| format!("{n} {}\n", terms.iter().sum::<BigInt>()));
    assert!(TOTALS.starts_with(&sums.collect::<String>()));
    assert_eq!((polynomials().len(), TOTALS.lines().count()), (23, 24));
}

#[test]
fn the_polynomials_agree_with_the_oeis() {
    let polynomials = polynomials();
    for (total, terms) in published("A141243").iter().zip(&polynomials) {
        assert_eq!(*total, terms.iter().sum());
    }
    for (ways, n) in published("A201540").iter().zip(1..) {
        assert_eq!(*ways, polynomials[n][n]);
    }
}

#[test]
fn the_small_rows_are_what_the_program_prints() {
    assert!(POLYNOMIALS.starts_with(&plain("count nxn --for n=0..12")));
    assert_eq!(rows(&output("count nxn -k k --for k=1..8 --format json")), rows(FORMULAS)[..8]);
}

#[test]
fn the_formulas_agree_with_the_polynomials() {
    let (polynomials, formulas) = (polynomials(), rows(FORMULAS));
    assert_eq!(formulas.len(), 14);
    for (row, k) in formulas.iter().zip(1..) {
        let formula = &row["answer"];
        let first: usize = formula["range"]["n"].as_str().unwrap().parse().unwrap();
        for (n, terms) in polynomials.iter().enumerate().skip(1) {
            let expected = BigRational::from(terms.get(k).cloned().unwrap_or_default());
            let value = Reader { rest: formula["expression"].as_str().unwrap(), n }.sum();
            if n >= first {
                assert_eq!(value, expected, "{k} knights, n = {n}");
            } else {
                assert_eq!(formula["below"][n - 1]["value"], expected.to_string(), "{k} knights, n = {n}");
                assert!(n + 1 < first || value != expected, "the range of {k} knights is not the least");
            }
        }
    }
}

#[test]
fn the_covering_polynomials_agree_with_the_oeis_and_the_program() {
    for (text, rule, entry) in [
        (include_str!("../../examples/records/dominating.txt"), "dominating", "A287071"),
        (include_str!("../../examples/records/maximal.txt"), "maximal", "A289201"),
    ] {
        let totals: Vec<BigInt> = table(text, 1).iter().map(|terms| terms.iter().sum()).collect();
        assert!(totals.starts_with(&published(entry)), "{entry}");
        assert!(text.starts_with(&plain(&format!("count nxn --rule {rule} --for n=1..7"))));
    }
}

#[test]
fn the_totals_of_minimal_and_connected_sets_agree_with_the_oeis_and_the_program() {
    for (text, rule, entry) in [
        (include_str!("../../examples/records/minimal-dominating.txt"), "minimal", "A286882"),
        (include_str!("../../examples/records/connected-dominating.txt"), "connected", "A291705"),
    ] {
        assert!(table(text, 1).concat().starts_with(&published(entry)), "{entry}");
        assert!(
            text.starts_with(&plain(&format!("count nxn --rule {rule}-dominating --total --for n=1..5")))
        );
    }
}

#[test]
fn the_totals_of_kings_and_wazirs_agree_with_the_oeis_and_the_program() {
    for (text, first, question, entry) in [
        (include_str!("../../examples/records/kings.txt"), 0, "--piece king", "A063443"),
        (include_str!("../../examples/records/wazirs.txt"), 1, "--piece wazir", "A006506"),
        (
            include_str!("../../examples/records/grid-dominating.txt"),
            1,
            "--piece wazir --rule dominating",
            "A133515",
        ),
    ] {
        assert!(table(text, first).concat().starts_with(&published(entry)), "{entry}");
        assert!(text.starts_with(&plain(&format!("count nxn {question} --total --for n={first}..13"))));
    }
}

#[test]
fn the_paths_between_corners_agree_with_the_oeis_and_the_program() {
    let text = include_str!("../../examples/records/corner-paths.txt");
    assert!(table(text, 2).concat().starts_with(&published("A212715")));
    assert!(text.starts_with(&plain("tour nxn --rule paths --from 0,0 --to n-1,n-1 --for n=2..6")));
}

/// The first terms of a printed generating function, without the program's help.
fn expand(quotient: &str, count: usize) -> Vec<BigInt> {
    let coefficients = |sum: &str| {
        let mut all = vec![BigInt::ZERO; count];
        for term in sum.trim_matches(['(', ')', '\n']).replace('-', "+-").split('+') {
            let (factor, power) = term.split_once('x').unwrap_or((term, "^0"));
            let factor = if factor.ends_with(|c: char| c == '*' || c.is_ascii_digit()) {
                factor.replace('*', "")
            } else {
                format!("{factor}1")
            };
            if let Some(slot) = all.get_mut(power.strip_prefix('^').map_or(1, |power| power.parse().unwrap()))
            {
                *slot = factor.parse().unwrap();
            }
        }
        all
    };
    let (above, below) = quotient.split_once('/').unwrap();
    let (mut terms, below) = (coefficients(above), coefficients(below));
    assert_eq!(below[0], 1.into());
    for n in 0..count {
        let earlier: BigInt = (1..=n).map(|i| &below[i] * &terms[n - i]).sum();
        terms[n] -= earlier;
    }
    terms
}

#[test]
fn the_generating_functions_agree_with_the_oeis_and_with_direct_counts() {
    let queens = expand(include_str!("../../examples/records/queens-7.gp"), 21);
    let nightriders = expand(include_str!("../../examples/records/nightriders-4.gp"), 13);
    let knights = expand(include_str!("../../examples/records/knights-5-up-to-symmetry.gp"), 18);
    assert_eq!(queens[1..], published("A178721"));
    assert_eq!(knights[3..], published("A243720"));
    for (terms, question) in
        [(&queens[..11], "--piece queen -k 7"), (&nightriders, "--piece nightrider -k 4")]
    {
        for (n, term) in terms.iter().enumerate() {
            // A double check sweeps or searches, and uses no formula.
            assert_eq!(plain(&format!("count {n} {question} --double-check")).trim_end(), term.to_string());
        }
    }
}

fn rows(json: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["rows"].as_array().unwrap().clone()
}

/// Evaluates a printed formula without the program's help.
struct Reader<'a> {
    rest: &'a str,
    n: usize,
}

impl Reader<'_> {
    fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.rest.chars().next().filter(|&next| signs.contains(next))?;
        self.rest = &self.rest[1..];
        Some(sign)
    }

    fn sum(&mut self) -> BigRational {
        let mut sum = self.product();
        while let Some(sign) = self.take("+-") {
            sum += if sign == '+' { self.product() } else { -self.product() };
        }
        sum
    }

    fn product(&mut self) -> BigRational {
        let mut product = self.power();
        while let Some(sign) = self.take("*/") {
            product *= if sign == '*' { self.power() } else { self.power().recip() };
        }
        product
    }

    fn power(&mut self) -> BigRational {
        let base = match self.take("(n") {
            Some('n') => BigInt::from(self.n).into(),
            Some(_) => (self.sum(), self.take(")").unwrap()).0,
            None => self.digits().parse().unwrap(),
        };
        self.take("^").map_or(base.clone(), |_| base.pow(self.digits().parse().unwrap()))
    }

    fn digits(&mut self) -> String {
        std::iter::from_fn(|| self.take("0123456789")).collect()
    }
}
