//! Claims: how they are read, and their verdicts.
//!
//! The formulas for two and three knights are those of OEIS A172132 and A172134.

use crate::common::{Run, command, finish, output};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const TWO: &str = "count nxn -k 2";
const THREE: &str = "count nxn -k 3";
const RECTANGLE: &str = "count mxn -k 2";
const DOUBLING: &str = "count 1xn --total";
const MOVES: &str = "mobility nxn --total";

/// In a claim, `@P`, `@T`, `@R` and `@M` stand for the formulas of those four questions.
fn spelled(claim: &str) -> String {
    let formulas = [
        ("@P", "(n-1)*(n+4)*(n^2-3*n+4)/2"),
        ("@T", "(n-2)*(n+5)*(n^4-3*n^3-8*n^2+66*n-108)/6"),
        ("@M", "8(n-1)(n-2)"),
        ("@R", "C(mn,2)-2((m-1)(n-2)+(m-2)(n-1))"),
    ];
    formulas.iter().fold(claim.into(), |claim, (name, formula)| claim.replace(name, formula))
}

fn check(question: &str, claim: &str) -> Run {
    finish(command(question).arg("--check").arg(spelled(claim)), b"")
}

fn check_file(question: &str, file: &[u8]) -> Run {
    finish(&mut command(&format!("{question} --check-file -")), file)
}

/// Line breaks in the output do not matter.
#[track_caller]
fn assert_says(run: &Run, status: i32, text: &str) {
    let said = format!("{} {}", run.stdout, run.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(run.status == status && said.contains(text), "wanted {status} and {text:?}, got {run:#?}");
}

fn verdict(question: &str, claim: &str) -> Value {
    let run = check(&format!("{question} --format json"), claim);
    serde_json::from_str::<Value>(&run.stdout).unwrap_or_else(|_| panic!("{claim}: {run:?}"))["verdict"]
        .take()
}

/// Each row of the table in the docs has its core, is proved, and is refuted for another piece. So is its core.
#[test]
fn every_listed_spelling_has_its_core() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/claims.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (head, rest) = page.split_once("| question | spelling | core |\n|---|---|---|\n").unwrap();
    let (table, tail) = rest.split_once("\n\n").unwrap();
    let mut rows = String::new();
    for row in table.lines() {
        let cells: Vec<_> = row.split('|').map(|cell| cell.replace("<br>", "\n").replace('`', "")).collect();
        let (question, spelling) = (cells[1].trim(), cells[2].trim());
        let core =
            verdict(question, spelling)["claim"].as_str().unwrap_or_else(|| panic!("{row}")).to_owned();
        let other = format!("{} --piece king", question.replace(" --piece wazir", " --wrap cylinder"));
        for claim in [spelling, &core] {
            assert_says(&check(question, claim), 0, &format!("Claim: {core}"));
            assert_says(&check(&other, claim), 1, "Refuted");
        }
        rows += &format!("{}| `{core}` |\n", &row[..row.trim_end_matches('|').rfind('|').unwrap()]);
    }
    let replayed = format!("{head}| question | spelling | core |\n|---|---|---|\n{rows}\n{tail}");
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, replayed).unwrap();
    }
    assert_eq!(page, replayed);
}

#[test]
fn spellings_combine() {
    for claim in [
        "Explicit formula (Author, 1966): a(n) = @P, for n >= 1. [_A. Editor_, Jan 09 2013]",
        "Conjectures from _A. Author_, Jan 01 2020: (Start)\na(n) = @P.\n(End)",
        "Empirical: a(n) = @P - Ann Author, Mar 25 2010",
        "a(n) = @P if n is even and @P if n is odd (Author, 1896).",
        "a(1) = 0, for n > 1, a(n) = @P",
        "a[n_]:=If[EvenQ[n], @P, @P]; Table[a[n], {n, 20}] (* _A. N. Author_ *)",
        "f:=n-> @P; [seq(f(n),n=1..40)]; # _A. N. Author_",
        r"(PARI) a(n)=if(n%2, @P, (n-1)*(n+4)*(n^2-3*n+4)\2) \\ _A. N. Author_",
        "import math\nlambda k: math.comb(k**2, 2) - 4*(k-1)*(k-2)",
        r"\[ \left(\binom{n^2}2\right) - 4[n-1]{n-2}, \quad n \geq 1 \]",
        "a(n) &= \\bigl(n^4\n\\\\ &\\quad -9n^2\\bigr)\\big/2\n\\\\ &\\quad +3*4n\n\\\\ &\\quad -8",
        "(n-1)*(n+4)*(n^2-3*n+4)\n// 2",
        "C(n^2,n^2-2) - 4max(n-1,0)(n-2)",
        "@P + 2 Mod[n, 2] - 2 If[OddQ[n], 1, 0]",
        "LinearRecurrence[{5,-10,10,-5,1}, {0,6,4*7,96,252}, 40]",
        "E.g.f.: (16 + (-16 + 16*x - 2*x^2 + 6*x^3 + x^4)*exp(x))/2.",
    ] {
        assert_says(&check(TWO, claim), 0, "Proved");
        assert_says(&check(TWO, &spelled(claim).replace('4', "5")), 1, "Refuted");
    }
}

#[test]
fn nothing_in_a_claim_goes_unchecked() {
    let ring = "count 1xn --total --piece king --wrap cylinder";
    for (question, claim, status, text) in [
        (ring, "a(1) = 2, a(2) = 3, a(n+2) = a(n+1) + a(n)", 1, "n = 1"),
        (ring, "a_2 = 3, a_3 = 4, a_{n+2} = a_{n+1} + a_n", 0, "for n >= 2"),
        (ring, "a(5) = 11, a(n) = a(n-1) + a(n-2)", 2, "two ways"),
        ("count mxn -k 1", "T(m,0) = 0. T(m,n) = T(m,n-1) + m", 2, "where this recurrence starts"),
        ("count 1xn -k 1", "a(2n) = 2n, a(2n+1) = 2n+1, n >= 0", 2, "share the range"),
        ("count nxn -k 2 --for n=1..3", "8n^2 - 18n + 10 for all n", 1, "n = 4"),
        ("mobility 1xn --total --piece wazir", "a[n_] := 2n-2; Table[a[n], {n, 0, 20}]", 2, "two ways"),
        ("walk nxn --moves 1 --from c3 --paths", "a(2) = 0, a(n) = 2a(n-1) for 3 <= n <= 5", 2, "no answer"),
        ("walk 3 --moves K", "G(t) = 1/(1-t/2), -1 < t < 1", 2, "no letter t"),
        ("mobility 2xn --total", "a(n) % 2n = 0", 2, "two ways"),
        ("count nxn --most --mod 2", "1 for n = 3", 1, "true value is 5"),
        ("mobility 2xn", "a(n) = 0 if n < 3; a(3) = a(4) = 1; a(n) = 2 otherwise", 0, "Proved"),
        ("count 1xn --total", "a(n) = 2 if n = 1, 2a(n-1) otherwise", 0, "Proved"),
        ("count 1xn --for n=3", "1 + 3x + 3x^2 + x^3", 0, "Proved"),
        ("walk 8 --moves 5", "1 - P = 0.928", 2, "decimal"),
        ("walk 3 --moves 2K", "P(2K) = (1/256)^K", 2, "the size"),
        ("count 1xn -k 1", "n for 1 < n^2 < 100", 0, "n^2 > 1 and n^2 < 100"),
        ("count 1xn -k 1", "a(n) = 1 for n < 2; a(n) = 2a(n-1) - a(n-2) for n >= 2", 2, "for 0 <= n <= 1"),
        ("count 1xn -k 1", "If[n <= 0, 5, n]", 2, "for n >= 0 (which is refuted)"),
        ("count 1xn --total", "G.f.: 1/(1-2x) + 5", 2, "for n >= 1 (which is proved)"),
        ("count 1xn", "K_n(1) = (1+q)^n", 2, "not the question's"),
        ("count 2x2", "K(2) = 81", 2, "not the question's"),
        ("count 3x3 --rule total-dominating --most", "-inf 0", 0, "Proved"),
        ("count 3x3 --rule total-dominating --most", "inf 0", 1, "-inf"),
        ("count 3x3", "1, 9, 28, ...", 2, "may end in dots"),
        ("walk 8 --expected", "Var(T) = 101338/51901", 2, "'Var' is not known"),
        ("walk 8 --moves 9", "0.0", 2, "no significant digit"),
        ("count nxn -k 1 --place c3", "a(1) = 7; a(3) = 1", 2, "no answer"),
        ("count nxn -k 1 --place c3", "7 for n < 3, 1 for n = 3", 2, "no answer"),
        ("mobility 2x3 --from all", "1 0\n1 1\n0 1", 2, "rows"),
        ("count nxn -k 2 --for n=0..8", "@P", 1, "n = 0"),
        ("count nxn -k 2 --for n=0..3", "0, 6, 28, 96", 1, "n = 1"),
        ("count nxn -k 2 --for n=0..5", "0, 0, 6, 28", 2, "no term for some point"),
        ("count nxn -k 2 --for n=3", "28\nOffset: 7,1", 2, "no term for some point"),
        ("count 2xn --total --piece king", "a(n) == 1 (mod 2)", 0, "Proved"),
        (
            "count 2xn --total --piece king",
            "a(n) == 1 (mod 2) for n > 1; a(n) == 0 (mod 3) for n > 3",
            1,
            "n = 5",
        ),
        (RECTANGLE, "T(m,n) = T(n,m)", 2, "in their order"),
        (RECTANGLE, "@R for odd m, n > 1", 2, "which letters"),
        (RECTANGLE, "@R for 2 <= m, n <= 5", 2, "what this joins"),
        (TWO, "a(n) = 5n^4 + O(n^2)", 2, "asymptotic"),
        (TWO, "a(n) = n(n-1) == 0 (mod 2)", 1, "n = 2"),
        (TWO, "@P for n = 1, 2, . . .", 2, "full stop"),
        (TWO, "a(n) = @P, for n > 3, a(n) = 0", 2, "between two equations"),
        (TWO, "999 if n < 3 else @P for n >= 4", 2, "two ways"),
        (TWO, r"@P \\ + 1", 2, "comment has mathematics"),
        (THREE, "@T for odd n. a(n) = @T for even n, n > 3.", 1, "n = 1"),
        (THREE, "@T if n is odd, 0 if n is even", 1, "Refuted. The smallest counterexample is n = 1"),
        (THREE, "a(1) = 0; a(n) = @T", 1, "Of the part"),
        (THREE, "a(1) = 0; a(2) = 4; a(3) = 36; a(n) = @T for n >= 1", 1, "n = 1"),
        (DOUBLING, "a(n) = 2a(n-1) for n > 2.\na(n) = 2 if n = 1, 4 otherwise.", 2, "two ways"),
        ("mobility 2xn", "For n >= 3, a(n) = 1 if n < 5; a(n) = 2 otherwise", 2, "other case"),
        ("count mxn -k 1", "T(1,n) = n + C(0,n), T(2,n) = 2n for n >= 0", 2, "share the range"),
        (TWO, "K_2 = n^2(n^2-1)/2 for n >= 1", 2, "a number on the left"),
        (DOUBLING, "f(n) = 2^n, e.g. f(3) = 8", 2, "full stop"),
        (DOUBLING, r"4^n\2^n", 0, "floor"),
        (DOUBLING, r"a_n = 2^n,\ n \ge 3", 0, "n >= 3"),
        ("count 1xn -k 2", "(n & (n-1))/2", 2, "'&'"),
        ("count 1xn -k 1", "For n >= 3 (n-2) a(n) = n", 2, "a comma"),
        ("count 1xn -k 1", "For n >= 3 a(n) = n", 0, "n >= 3"),
        (DOUBLING, "(2) a(n) = 2^(n+1)", 2, "number the claim"),
        (DOUBLING, "1. a(n) = 2^n", 2, "number the claim"),
        (DOUBLING, "- a(n) = 2^n", 2, "number the claim"),
        (DOUBLING, "Recurrence: {3,-2}", 2, "signature"),
        (DOUBLING, "2, 4, 8 # offset 0", 2, "comment"),
        (DOUBLING, "G.f.: 2x + 4x^2 - 0x^3 + ...", 2, "where this series stops"),
        (DOUBLING, "2^n for n >= 1\n+ 1", 2, "two ways"),
        ("count 2xn -k 2", "a(n) = if(n%2, 2n^2-3n+4, a(n-2)+8n-14)", 2, "where this recurrence starts"),
        ("count mxn -k 2 --for m=2", "a(1) = 1. a(n) = 2n^2-3n+4.", 2, "not the question's"),
        ("count mxn -k 1", "6 for m, n = 2, 3", 2, "two ways"),
        ("count 1xn --for n=3", "G.f.: (1+x)^3", 2, "one polynomial"),
        ("walk 3 --moves K", "P(s) = 1/(1-s/4)", 2, "no letter s"),
        ("mobility 2xn", "a(5) = a(6) == 0 (mod 2)", 2, "the same in every term"),
        ("walk 3 --expected", r"1\frac{1}{3}", 2, "mixed number"),
        ("count 1xn -k 1", "n for n != (1+2)", 0, "n != 3"),
        ("count 1xn -k 1", "Piecewise[{{n, Mod[n,2] == 0}, {n, Mod[n,2] != 0}}]", 0, "(n%2) != 0, n, 0)"),
        ("count 1xn", "Sum_{k=0..n} C(n,k) q^k", 3, "unproved"),
        ("count 1xn -k 1", "n for n! > 5", 3, "unproved"),
        (DOUBLING, "max(2^n, n)", 3, "unproved"),
    ] {
        assert_says(&check(question, claim), status, text);
    }
}

#[test]
fn verdicts_say_why() {
    for (question, claim, status, text) in [
        ("walk 8 --moves 5", "7.18%", 0, "rounded"),
        ("walk 8 --moves 5", r"\frac{147}{2048} \approx 7.18e-2", 0, "rounded"),
        ("walk 8 --moves 5", "7.17%", 1, "cut short"),
        ("walk 8 --moves 5", "0.0717...", 0, "cut to the digits"),
        ("walk 8 --moves 5", "147/2048 = 7.17…%", 0, "cut short"),
        ("walk 8 --moves 5", "0.0716...", 1, "not the true value"),
        ("walk 3 --moves K --from center", "1", 1, "write G(x) = 1"),
        ("mobility inf^d --piece rook --for d=1..9", "inf", 0, "Proved"),
        ("walk 8 --moves 5 --paths", "2,352", 0, "exact"),
        ("walk 8 --moves 5 --paths --mod 1000", "2352", 0, "modulo 1000"),
        ("walk 8 --moves K --for K=5", "0.0718", 0, "a(5) = 0.0718"),
        ("walk 3 --moves K", "a(n) = a(n-1)/4", 0, "n is taken as the question's K"),
        ("count nxn -k 3 --for n=6", "4,752", 0, "a(6) = 4752"),
        ("walk 3 --moves K --from center", "G(x) = 1", 0, "[x^K](1)"),
        ("walk 3 --moves K", "1, 1/4, 1/16", 0, "a(0) = 1"),
        ("count 3x3", "1,9,28,36,18,2", 0, "exact"),
        ("count 3x3", "2x^5+18x^4+35x^3+28x^2+9x+1", 1, "coefficient of q^3"),
        ("count 3x3 --most", "5 3", 1, "number of ways"),
        ("count 2x2 -k k", "C(4,k)", 0, "k >= 0"),
        ("count 1xn", "(1+x)^n", 0, "recurrence"),
        ("count 1xn --total", "2^n + C(n,30)", 1, "n = 30"),
        ("count 1xn --total", "G.f.: 2x/(1-2x)", 0, "for n >= 1"),
        ("count 1xn --total --mod 7", "a(n) = a(n-3)", 0, "modulo 7"),
        ("count nxn -k 2 --mod 7", "@P + 7C(n,5)", 0, "modulo 7"),
        ("count nxn -k 2 --mod 7", "@P + C(7n,7) - n + C(n,9)", 1, "n = 9"),
        ("count nxn -k 2 --probability", "@P/C(n^2,2), n >= 2", 0, "Proved"),
        ("count nxn --total --terms 3", "2 + 14(n-1) + 32(n-1)(n-2)", 3, "from n = 1 to n = 3"),
        ("count nxn --total --terms 4", "2 + 14(n-1) + 32(n-1)(n-2)", 1, "n = 4"),
        ("count nxn --total", "2 + 14(n-1) + 32(n-1)(n-2) for n <= 3", 0, "all 3 points"),
        ("mobility n^d --piece king", "a(n,d) = 3a(n,d-1) + 2 for n >= 3", 0, "d >= 2"),
        (TWO, "@P + floor(n/1000000)", 1, "smallest counterexample is n = 1000000."),
        (TWO, "@P + C(n-1,1000000)", 1, "smallest counterexample is n = 1000001."),
        (TWO, "@P*(n-10^9)/(n-10^9)", 1, "n = 1000000000: the claim gives undefined"),
        (TWO, "@P + floor(n/10^30)", 3, "no proof"),
        (TWO, "@P + floor(n!/(n+5)!)", 3, "no proof"),
        (TWO, "@P, n >= 0", 1, "n = 0"),
        (TWO, "@P*2", 1, "2 times the true value"),
        (TWO, "@P + n^2", 1, "coefficient of n^2 is wrong: it should be -9/2, not -7/2"),
        (TWO, "6, 28, 96, 252", 1, "shift"),
        (THREE, "@T", 1, "does hold for n >= 4"),
        ("count nxn -k 3 --for n=4,9", "@T", 0, "n in {4, 9}"),
        (THREE, "signature (7,-21,35,-35,21,-7,1)", 1, "does hold for n >= 11"),
        (RECTANGLE, "@R", 1, "m = 1, n = 2"),
        (RECTANGLE, "@R for m, n >= 2", 0, "m >= 2, n >= 2"),
        (RECTANGLE, "@R, n >= m >= 2", 0, "n >= m"),
        (RECTANGLE, "@R + C(m-1,30)C(n-1,20), m>1, n>1", 1, "m = 31, n = 21"),
        (RECTANGLE, "@R + (m-2)(m-3)(m-4)n for 2 <= m <= 4, n >= 2", 0, "Proved"),
        (RECTANGLE, "T(1,n) = C(n,2)", 0, "m = 1, n >= 1"),
    ] {
        assert_says(&check(question, claim), status, text);
    }
}

#[test]
fn a_bad_claim_is_underlined_or_refused() {
    assert!(check(TWO, "(n-1)*(n+4").stderr.contains("  (n-1)*(n+4\n        ^\nadd ')'"));
    for (claim, status, text) in [
        ("", 2, "no value"),
        ("binomal(n,2)", 2, "did you mean binomial?"),
        ("n2 - 1", 2, "^2 for a power"),
        ("m + n", 2, "no letter m"),
        ("n^2 - 1,221,248", 2, "without commas"),
        ("n^2 for n < 0", 2, "no value at which"),
        ("a(n) = n^2 > 3", 2, "only equations"),
        ("n otherwise", 2, "other case of"),
        ("G.f.: 1/x", 2, "no power series"),
        ("9^9^9^9", 4, "too large"),
        ("G.f.: (1+x)^999999999", 4, "too large"),
        ("1e999999999", 4, "too long"),
        (&"(".repeat(50_000), 4, "nested"),
        (&"-".repeat(50_000), 4, "nested"),
        (&"n%".repeat(20_000), 4, "nested"),
        (&("abs(n-1)+".repeat(20) + "1"), 4, "too many cases"),
    ] {
        assert_says(&check(TWO, claim), status, text);
    }
}

#[test]
fn only_harmless_words_are_remarks() {
    for label in ["Theorem 2", "Conjectured closed form", "From _A. Author_, Jan 01 2020"] {
        assert_says(&check(MOVES, &format!("{label}: @M")), 0, "Proved");
    }
    assert_says(&check(MOVES, "O. g. f.: 16x^3/(1-x)^3"), 0, "Proved");
    assert_says(&check(MOVES, "E. g. f.: 8(x^2-2x+2)exp(x) - 16"), 0, "Proved");
    for claim in [
        "First differences: @M",
        "Partial sums: a(n) = @M",
        "Formula (Partial Sums): @M",
        "@M (First differences)",
        "Dirichlet g.f.: 16x^3/(1-x)^3",
        "D.g.f.: 16x^3/(1-x)^3",
        "Empirical D.g.f.: 16x^3/(1-x)^3",
        "Offset 3: 0,0,16,48",
        "Differences = 0, 0, 16, 48",
        "a(n) = @M - Catalan(n), Jan 01 2020",
        "a(n) = 2*b(n) where b(n) = 4(n-1)(n-2)",
        "a(n) ~ 8n^2",
        r"a(n)~8\cdot n^2",
        "@M (conjectured, first differences)",
        "a(n) ≈ 8n^2",
        r"a(n) \approx @M",
    ] {
        assert_says(&check(MOVES, claim), 2, " ^");
    }
    assert_says(&check(MOVES, "%O A000001 0,0"), 2, "holds no value");
}

#[test]
fn cases_and_congruences_mean_what_they_say() {
    let rook = "mobility nxn --piece rook";
    for (question, claim, status, text) in [
        ("mobility nxn", "0 if n<3 else 2n-4 if n<5 else 8", 0, "Proved"),
        ("mobility nxn", "0 if n<3 else 2n-4 if n<6 else 8", 1, "n = 5"),
        (MOVES, "a(n) == 0 (mod 16)", 0, "Proved"),
        (MOVES, "a(n) ≡ 0 (mod 16)", 0, "Proved"),
        (MOVES, "a(n) ≡ n^2 - 3n + 2 mod 7", 0, "Proved"),
        (MOVES, "a(n) = @M (mod 7)", 0, "Proved"),
        (MOVES, "a(n) = @M mod 7", 2, "two ways"),
        (MOVES, "a(n) = (@M + 1) mod 7", 1, "n = 1"),
        (MOVES, "a(n) == 0 (mod 32)", 1, "n = 3"),
        ("mobility nxn --total --mod 7", "a(n) = @M (mod 7)", 0, "Proved"),
        ("mobility nxn --total --mod 7", "a(n) = 0 (mod 16)", 2, "leave --mod out"),
        (rook, "a(n) = 2n-2 for n == 1, 2 (mod 3)", 0, "Proved"),
        (rook, "a(n) = 0 for n == 1, 2 (mod 3)", 1, "n = 2"),
        (rook, "a(n) = 0 for n != 2, 3 (mod 5)", 1, "n = 4"),
        (RECTANGLE, "@R + (m-2)(n-3) for m in {2, 3} and n in {2, 3}", 1, "m = 3, n = 2"),
    ] {
        assert_says(&check(question, claim), status, text);
    }
}

#[test]
fn a_hint_that_would_mislead_is_left_out() {
    for (question, claim, text) in [
        (MOVES, "G.f.: 16x^2/(1-x)^3", "less the claim"),
        ("mobility nxn", "a(n) = 8 for n>4, 0 for n<5", "constant term"),
        (MOVES, "@M + C(20000,n)*C(n,20000)", "Before that"),
    ] {
        let run = check(question, claim);
        assert!(run.status == 1 && !run.stdout.contains(text), "{claim}: {run:?}");
    }
}

#[test]
fn tables_are_read_as_people_save_them() {
    let wide: Vec<u8> = "\u{feff}n\tways\r\n5\t1360\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&check_file(THREE, &wide), 0, "a(5) = 1360");
    for (question, file, status, text) in [
        (THREE, "# knights\n4 276\n5 1,360 # by hand\n\n", 0, "a(4) = 276; a(5) = 1360"),
        (THREE, "Three knights\n\nWays,N\n276,4\n\"1,360\",5\n,\n", 0, "a(4) = 276; a(5) = 1360"),
        (THREE, ";N;Ways\n;4;276\n;5;1.360\n", 0, "a(4) = 276; a(5) = 1360"),
        (THREE, "| n | a(n) |\n|---|---|\n| 4 | 276 |\n| 5 | 1 360 |\n", 0, "a(4) = 276; a(5) = 1360"),
        (THREE, "n,4,5\nways,276,1360\n", 0, "a(4) = 276; a(5) = 1360"),
        (THREE, "ways\n0\n4\n36\n", 0, "a(3) = 36"),
        (THREE, "0, 4, 36,\n276, 1360\n", 0, "a(5) = 1360"),
        (THREE, "n,value\n5,1360\n12,4.3E+05\n", 0, "4.3e5 (line 3, n = 12) is not exact"),
        (THREE, "4 277\n5 1360\n6 4725\n", 1, "wrong in 2 of the 3"),
        (THREE, "n value\n1000 166662170657190000\n", 1, "n = 1000"),
        (THREE, "n=3,17\n4,276\n5,1360\n", 2, "line 1"),
        (THREE, "n,value\n3,\n4,276\n5,1360\n", 2, "line 2"),
        (THREE, ",17\n4,276\n5,1360\n", 2, "line 1"),
        (THREE, "three,17\n4,276\n5,1360\n", 2, "line 1"),
        (THREE, "7?\n0\n4\n", 2, "line 1"),
        (THREE, "Table 1\n4 276\n5 1360\n", 0, "title"),
        (THREE, "%S A172134 0,4,36\n%O A172134 3,1\n", 1, "a(3) = 0"),
        (THREE, "4 27six\n5 1360\n", 2, "line 1"),
        (THREE, "n value\n4 276\n8E+596707 1\n", 2, "not a size"),
        (THREE, "4 276\nfive 1360\n", 2, "line 2"),
        (THREE, "4,276\n5,1,360\n6,4752\n", 2, "line 2"),
        (THREE, "n,value\n4,\n5,\n", 2, "line"),
        (RECTANGLE, "n\\m,2,3\n1,1,3\n2,6,13\n", 0, "a(3,2) = 13"),
        (THREE, "n,value,notes\n4,276,ok\n", 2, "'notes' would go unchecked"),
        (THREE, "n,variance\n4,276\n", 2, "'variance' would go unchecked"),
        (THREE, "3 none\n4 276\n5 1360\n", 2, "line 1"),
        (THREE, "# a(n) for n = 4..5, where k = 3\n4 276\n5 1360\n", 0, "Proved"),
        ("count nxn -k 3 --for n=4", "4 276\n5 1361\n", 1, "n = 5"),
        ("count nxn --most", "n,ways,pieces\n3,2,5\n", 0, "a(3) = [5, 2]"),
        ("count nxn --most", "n,ways\n3,5\n", 2, "missing"),
        ("count nxn -k k", "K\\N 2 3\n1 4 9\n2 28\n", 2, "shorter than the header"),
        ("count nxn -k k", "k  n  number of ways\n2 3 4\n", 2, "line 1"),
        ("count nxn -k k", "k n value\n2 3 28\n", 0, "a(3,2) = 28"),
        ("count nxn -k k --for k=1 --for n=2", "1 2 4\n", 2, "add a header"),
        (THREE, "mine,0,4,999\nn,1,2,3\nvalue,0,4,36\n", 2, "line 1"),
        (THREE, "3, 36\n", 2, "a row or a list"),
        (THREE, "3;36\n#NV;999\n", 2, "line 2"),
        (THREE, "A172134\n3 3.600e+01\n4 276\n", 0, "a(3) = 3.600e1"),
        ("count nxn -k 3 --for n=3..5", "3 36\n4 276\n", 2, "no row for n = 5"),
        ("count nxn", "2 2 6\n3 3 36\n", 2, "would go unchecked"),
        ("count 1xn -k k", "# k n T(k,n)\n3 1 3\n3 2 3\n", 2, "a comment may say"),
        (DOUBLING, "# Offset: 0\n2\n4\n8\n", 2, "a comment may say"),
        (DOUBLING, "n  first differences\n1 2\n2 4\n", 2, "'first' would go unchecked"),
        ("count 1xn --for n=3", "1\n3\n3\n1\n", 2, "missing"),
        ("count 2nx2n -k 1", "size,value\n1,4\n2,16\n", 2, "'size' would go unchecked"),
        ("count mxn -k 1 --for m=1 --for n=3..5", "1 3\n2 4\n3 5\n", 2, "missing"),
        ("count 1x2", "1\n2\n1\n", 0, "a = [1, 2, 1]"),
        ("count 3x3", "power,coefficient\n4,18\n5,3\n", 1, "coefficient of q^5"),
        ("walk 8 --moves K", "K;chance\n1;25%\n5;0,0718\n", 0, "rounded"),
    ] {
        assert_says(&check_file(question, file.as_bytes()), status, text);
    }
}

#[test]
fn a_formula_printed_over_many_lines_is_read_whole() {
    for question in ["count 3xn", "count mxn -k 4"] {
        let printed = output(&format!("{question} --format latex"));
        assert_says(&check_file(question, printed.as_bytes()), 0, "Proved");
    }
}

#[test]
fn a_guarded_file_for_pari_reads_back() {
    let question = "count nxn -k 3 --piece queen";
    let printed = output(&format!("{question} --format pari"));
    assert!(printed.starts_with("if(type(n)"), "{printed}");
    assert_says(&check_file(question, printed.as_bytes()), 0, "Proved");
}

#[test]
fn printed_tables_are_proved() {
    for question in ["count nxn -k 2", "count 2xn", "count 3xn --most", "walk nxn --moves 2"] {
        for format in ["plain", "csv"] {
            let table = output(&format!("{question} --for n=1..4 --format {format}"));
            assert_says(&check_file(question, table.as_bytes()), 0, "Proved");
        }
    }
}

#[test]
fn every_b_file_reads_back() {
    for question in [
        "count nxn -k 2 --for n=5",
        "count nxn --for n=0..4",
        "count 3x3",
        "count 0x0",
        "count 3x3 --rule total-dominating",
        "count mxn --total --for m=1..4 --for n=1..4 --antidiagonals",
        "count mxn --for m=1..3 --for n=1..m",
        "count 1xn -k 1 --for n=1..5000",
        "count 3xn --total --mod 7 --for n=2..30",
        "count nxn --most --part ways --for n=1..5",
    ] {
        let file = output(&format!("{question} --format bfile"));
        assert_says(&check_file(question, file.as_bytes()), 0, "Proved");
        let (head, last) = file.trim_end().rsplit_once(' ').unwrap();
        let changed = format!("{head} {}\n", last.parse::<u64>().unwrap() + 1);
        assert_says(&check_file(question, changed.as_bytes()), 1, "Refuted");
    }
}

#[test]
fn printed_formulas_are_proved_until_a_value_changes() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let pieces = ["knight", "king", "wazir", "fers", "dabbaba+wazir"];
    for question in [
        "count nxn -k 3",
        "count mxn -k 2",
        "count triangle:n -k 2",
        "count nxn -k 2 --probability",
        "count 2xn --total",
        "count 2xn",
        "walk 4 --moves K",
        "walk nxn --moves 2 --from any",
        "mobility n^d",
        "mobility n^d --total",
    ] {
        let question = format!("{question} --piece {}", pieces.choose(&mut random).unwrap());
        for format in ["plain", "pari", "sage", "mathematica", "latex", "markdown"] {
            let printed = output(&format!("{question} --format {format}"));
            assert_says(&check_file(&question, printed.as_bytes()), 0, "Proved");
        }
        let printed = output(&format!("{question} --format plain"));
        let at = random.random_range(10..60);
        let (changed, point) = match printed.trim().split_once('\n') {
            Some((formula, range)) => (format!("{formula} + if(n=={at},1,0), {range}"), format!("n = {at}")),
            None => (format!("{} + x^{at}", printed.trim()), format!("= {at}")),
        };
        let run = check(&question, &changed);
        assert!(run.status == 1 && run.stdout.contains(&point), "{changed}: {run:?}");
    }
}

/// `--for` compares point by point, with no algebra, and so is the plain twin of the search.
#[test]
fn the_smallest_counterexample_is_that_of_a_plain_scan() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    let slips = [
        "C(L-1,#)",
        "floor(L/#)",
        "0/(L-#)",
        "0/(m+n-#)",
        "if(L>#,1,0)",
        "(L mod #)*(m mod 2)",
        "(1+(-1)^L)*C(m,#)",
        "max(n-m,#)-#",
        "0^L",
        "floor(L/#)+ceil(-L/#)",
    ];
    let ranges = ["m>=2, n>=2", "m>=2", "m>1, n>=m", "m>2, n>1, n odd", "m>=2, n>=3, m+n>9", "2<=m<=4, n>1"];
    for _ in 0..crate::common::trials(20) {
        let mut slip = || {
            let slip =
                slips.choose(&mut random).unwrap().replace('L', ["m", "n"].choose(&mut random).unwrap());
            slip.replace('#', &random.random_range(2..9).to_string())
        };
        let claim = format!("@R + ({})*({})", slip(), slip());
        let claim = format!("{claim} for {}", ranges.choose(&mut random).unwrap());
        let searched = verdict(RECTANGLE, &claim);
        let scanned = verdict(&format!("{RECTANGLE} --for m=1..24 --for n=1..24"), &claim);
        assert_eq!(searched["counterexamples"], scanned["counterexamples"], "{claim}");
        assert!(searched["outcome"].is_string(), "{searched}");
    }
}

#[test]
fn a_table_does_not_narrow_a_stated_range() {
    let squares = "count nxn -k 1 --for n=2..5";
    assert_says(&check(squares, "n^2 + floor(n/6)"), 0, "for 2 <= n <= 5");
    assert_says(&check(squares, "n^2 + floor(n/6) for n = 2..5"), 0, "Proved");
    assert_says(&check(squares, "n^2 + floor(n/6) for n >= 2"), 1, "n = 6");
    assert_says(&check(squares, "max(n^2, 4) for n = 1..5"), 1, "n = 1");
    assert_says(&check(squares, "n^2 for n >= 1"), 0, "for n >= 1");
}

#[test]
fn nothing_that_could_be_a_claim_passes_for_a_title() {
    let file = |title: &str| check_file("count 1xn --total", format!("{title}\n1 2\n2 4\n3 8\n").as_bytes());
    for claim in ["G.f.: 1/(1-3x)", "signature (5,-7)", "a(3): 9", "Formula: n", "offset 0"] {
        assert_says(&file(claim), 2, "line 1");
    }
    assert_says(&file("Table 2: knights on a line"), 0, "taken as a title");
    assert_says(&check_file("count 1xn --total", b"# from index 0\n1\n2\n4\n8\n"), 2, "a comment may say");
    let grid = b"m\\n,1,2\n1,0,1\n2,1,6\nall are 99,,\n";
    assert_says(&check_file("count mxn -k 2", grid), 2, "not a size");
}

#[test]
fn three_decimals_side_by_side_read_back() {
    let question = "walk nxn --expected --from 0,0 --from 1,1 --for n=4..6";
    for format in ["plain", "csv", "markdown"] {
        let table = crate::common::output(&format!("{question} --digits 3 --format {format}"));
        assert_says(&check_file(question, table.as_bytes()), 0, "Proved");
    }
}

#[test]
fn what_has_a_second_reading_gets_no_verdict() {
    for (question, claim) in [
        ("walk inf --piece wazir --to 2n,0 --fewest --for n=1..5", "a(2n) = 4n"),
        ("count '1x(n+1)' --total", "a(n+1) = 2^(n+2)"),
        ("count mxn -k 2", "For m >= 2, a(m,n) = C(m,2) for n = 1, a(m,n) = C(mn,2)-4mn+6m+6n-8 for n >= 2"),
        ("count 1xn --total", "a(n) ≡ 2^(-n) (mod 3)"),
        ("count nxn -k 2 --mod 3", "a(n) = (n^4+2)/2"),
        ("mobility nxn --from any", "a(17) = 6 186/289"),
        ("walk inf --piece wazir --to n,0 --fewest", "a(n) = n for n <= 5"),
        ("count 1xn --total", "a(n) = n^2 for n <= 2. a(1) = 2."),
        ("count 1xn --total --mod 7", "a(3) mod 7 = 8"),
        ("mobility 2xn --total", "a(n) = 5n - 9 + 4(n==1)"),
        ("walk 3 --moves K", "a(K) = 25% a(K-1)"),
        ("count 1xn -k 2", "a(n) = Product_{k=1..n} k / (2*(n-2)!) for n >= 2"),
        ("count 1xn -k 2", "a(n) = Sum_{e=1..n} (2e-1) - n/5 + C(n,2)"),
    ] {
        assert_eq!(check(question, claim).status, 2, "{claim}");
    }
    assert_says(&check("count '1x(n-1)' --total", "a(n) = 2a(n-1) for n >= 3"), 0, "Proved");
    assert_says(
        &check("walk inf --piece wazir --to n-3,0 --fewest", "a(n) = n-3 for 0 <= n < 10"),
        1,
        "n = 0",
    );
}

#[test]
fn a_header_must_name_the_quantity_that_is_asked_for() {
    for (question, wrong, right, row) in [
        ("walk nxn --variance", "mean", "variance", "3,4/9"),
        ("walk inf --moves n --squares", "paths", "squares", "2,33"),
        ("mobility nxn", "total", "moves", "4,4"),
        ("count nxn -k 2", "total", "ways", "3,28"),
    ] {
        let table = |header| check_file(question, format!("n,{header}\n{row}\n").as_bytes());
        assert_says(&table(wrong), 2, "would go unchecked");
        assert_says(&table(right), 0, "Proved");
    }
}

#[test]
fn a_power_of_one_keeps_the_poles_of_its_exponent() {
    assert_says(&check("count 1xn -k 1", "a(n) = n*1^(1/(n-500)) for n = 500"), 1, "undefined");
}

#[test]
fn a_round_thousand_with_a_point_is_not_taken_for_a_small_number() {
    assert_says(&check_file("count 1xn -k 2", b"n;ways\n100;4.950\n2.000;1\n"), 2, "not a size");
    assert_says(&check_file("count 1xn -k 1", b"n;ways\n500;500\n1000;1.000\n"), 2, "thousands");
}

#[test]
fn a_modulus_after_a_range_is_no_part_of_its_bound() {
    assert_ne!(check("mobility 2xn --total", "a(n) = 0 for n >= 1 mod 4").status, 1);
}

#[test]
fn a_generating_function_has_no_term_where_there_is_no_answer() {
    let question = "walk 1xn --piece wazir --from 0,2 --moves 0 --paths";
    assert_says(&check(question, "G.f.: x^3/(1-x) for n <= 9"), 0, "Proved");
    for claim in ["G.f.: 7x + x^3/(1-x) for n <= 9", "x/(1-x)", "E.g.f.: exp(x) - 1", "x^2 + x^3 + O(x^4)"] {
        assert_says(&check(question, claim), 2, "where the question has no answer");
    }
}

#[test]
fn no_part_of_a_claim_passes_for_something_else() {
    let line = "count 1xn -k 1";
    for (question, claim, text) in [
        (DOUBLING, "a[n_] := 2^n; Table[f[n], {n, 20}]", "no table of a formula"),
        (DOUBLING, "a[n_] := 2^n; Table[a[k], {n, 20}]", "no table of a formula"),
        (DOUBLING, "2^n; Table[a[n], {n, 20}]", "no table of a formula"),
        (DOUBLING, "a[n_] := 2^n; Table[a[n], {n, -3, 20}]", "n = -3"),
        (DOUBLING, "G.f.: 2x + 4x^2 + O(x^3) for n = 1..9", "says itself where it ends"),
        (DOUBLING, "G.f.: 2x + 4x^2 + ... for n >= 1", "says itself where it ends"),
        ("count 1xn --total --for n=1..3", "2x + 4x^2 + O(x^3)", "says itself where it ends"),
        ("count 1xn --total --for n=1..2", "8, 16\nOffset: 3", "no term for some point"),
        (DOUBLING, "%S A000079 2,4\n%T A000079 9", "comment has mathematics"),
        (DOUBLING, "2^n - Catalan (1999)", "'Catalan' is not known"),
        (DOUBLING, "2^n (Times 2000)", "'Times' is not known"),
        (DOUBLING, "2^n # for n from 0", "comment has mathematics"),
        (DOUBLING, "2^n\n% floor(n/2)", "comment has mathematics"),
        (DOUBLING, r"4^n \ 2^n for n \ge 1", "two ways"),
        (DOUBLING, "2^n for all integers n", "negative numbers"),
        (DOUBLING, "a(n) = 2a(n-1) for n > 2. a(n) = 2 if n = 1; a(n) = 4 otherwise.", "two ways"),
        (line, "3 for n = 1..3, n = 3..6", "bounds a letter twice"),
        (line, "1, 2, 3. 4, 5", "a second list"),
        (line, "min(n,1) for n <= 1.000", "two ways"),
        (line, "a(1360) = 1.360", "two ways"),
        (TWO, "0, 6, 28, 96, 252, 550, 1.056, 1.848", "two ways"),
        (TWO, "0 6 28 96 252 550 1.056", "two ways"),
        (line, r"\left(\!\!\binom{n}{1}\!\!\right)", "does not belong"),
        (line, "x", "two ways"),
        (line, "Sum_{k=1..n} 3 mod 2", "where this ends"),
        ("count 50 --most --rule dominating", "2,500", "two ways"),
        ("walk 3 --moves K", "a(K) = [a(K-1)]/4", "two ways"),
    ] {
        assert_says(&check(question, claim), 2, text);
    }
    assert_says(&check(DOUBLING, "2^n - Lucas (1999)"), 1, "lucas(1999)");
}

#[test]
fn rows_are_told_from_a_list_that_is_wrapped() {
    for (question, file, text) in [
        (DOUBLING, "2 4\n8 16\n32 64\n", "add a header"),
        (DOUBLING, "2 4\n", "add a header"),
        ("count 1xn -k 1", "1 1\n3 3\n", "add a header"),
        (RECTANGLE, "0 1 3\n1 6 13\n3 13 28\n", "add a header"),
        (DOUBLING, "value\n2\n\"\"\n4\n", "line 3: a number is missing"),
        (DOUBLING, "value\n\"\"\n2\n4\n", "line 2"),
        (DOUBLING, "n,value\n1,2\n\"\"\n", "line 3"),
        (DOUBLING, "2\n\n4\n", "line 2: a term may be missing"),
        (DOUBLING, "n,value\n1,2\n-,-\n", "line 3"),
        (DOUBLING, "n,value\n4,\"1\"6\n1,2\n", "line 2"),
    ] {
        assert_says(&check_file(question, file.as_bytes()), 2, text);
    }
    assert_says(&check_file(DOUBLING, b"n value\n2 4\n8 256\n"), 0, "Proved");
    assert_says(&check_file("count 1xn --total --for n=2,8", b"2 4\n8 256\n"), 0, "Proved");
}

#[test]
fn an_opening_range_may_reach_the_equations_after_it() {
    for (question, claim) in [
        ("mobility 2xn", "For n > 2, a(n) = 2 if n >= 5 and a(n) = 1 if n < 5"),
        ("mobility 2xn --total", "For n > 1:\na(2n) = 8n-8\na(2n-1) = 8n-12"),
        (DOUBLING, "For n >= 0:\na(n) = 2^n\na(n) = 2^n + 0^n"),
    ] {
        assert_says(&check(question, claim), 2, "two ways");
    }
    assert_says(&check(DOUBLING, "For n > 1:\na(n) = 2^n\na(n) = 2a(n-1)"), 0, "Proved");
    assert_says(&check(DOUBLING, "For n > 1, a(n) = 2^n; a(n) = 2 for n < 2"), 0, "Proved");
    assert_says(&check("mobility 2xn", "For n > 4, a(n) = 2. a(n) = 2"), 1, "n = 1");
}

#[test]
fn equations_do_not_run_into_one_another() {
    for gap in [" ", "$ $", " \\quad ", "\n- ", "\n* "] {
        let claim = format!("a(n) = 2^n{gap}a(n) = 2a(n-1)");
        assert_says(&check(DOUBLING, &claim), 2, "end one equation and start another");
    }
    for claim in
        ["a(n) = 2^n\ra(n) = 2a(n-1)", "2\r4\r8", "a(3) = 2\u{2062}4", "a(n) = 3a(n-1) - a(n-1)\n= 2^n"]
    {
        assert_says(&check(DOUBLING, claim), 0, "Proved");
    }
    for claim in
        [r"a_n = 1 \qquad n = 1, 2, 3, \dots", r"a(n) = n \quad n \equiv 1 \pmod{2}", "a(n) = 3  n = 3"]
    {
        assert_says(&check("count 1xn -k 1", claim), 2, "'for' before a range");
    }
    assert_eq!(check(DOUBLING, "a(5) = 3\u{2064}2").status, 2);
}

#[test]
fn the_parts_of_a_claim_must_agree() {
    for (claim, cause) in [
        ("G(x) = 1/(1-2x) = 2x/(1-2x)", "differ below the range"),
        ("a(n) = 2n for n < 3 and n = 1, 4", "names n = 4"),
        ("a(n) == 2 (mod 3) for n odd, 1 for n even", "only some of these cases"),
    ] {
        assert_says(&check(DOUBLING, claim), 2, cause);
    }
    assert_says(&check(DOUBLING, "G(x) = 1/(1-2x) = 1 + 2x + 4x^2 + ..."), 0, "Proved");
    let question = format!("{DOUBLING} --for n=1,2,5");
    let core = verdict(&question, "a(n) = 2^n if n odd")["claim"].take();
    assert_says(&check(DOUBLING, core.as_str().unwrap()), 0, "Proved");
}

#[test]
fn a_row_whose_first_cell_starts_with_a_hash_is_no_comment() {
    assert_eq!(check_file(DOUBLING, b"| n | a(n) |\n| 1 | 2 |\n| #2 | 5 |\n| 3 | 8 |").status, 2);
}

#[test]
fn a_claim_that_is_true_as_it_may_be_meant_is_not_refuted() {
    // The first arrival takes 2n moves with the chance 2^-n, but never 0 moves.
    let passage = "walk 1x3 --piece wazir --rule legal --to 0,2 --first --moves 2n";
    for (question, claim, status, words) in [
        (DOUBLING, "a(p) == 2 (mod p)", 2, "no letter p"),
        ("count 1xn -k 2", "2a(n) == 0 (mod n-1)", 2, "at n = 1 this congruence has no remainder"),
        ("count 1xn -k 2", "2a(n) == 0 (mod n-1) for n > 1", 0, "Proved"),
        (passage, "a(1) = 1/2, a(n) = 2^(-n)", 2, "two ways"),
        (passage, "a(1) = 1/2, a(n) = 3^(-n)", 1, "Refuted"),
        (passage, "a(1) = 1/2, a(n) = 2^(-n) for n >= 0", 1, "n = 0"),
        (DOUBLING, "a(n) = 2^n + (1+(-1)^n)*(Fibonacci(n/2) - n/2) for n <= 2", 5, "irrational"),
    ] {
        assert_says(&check(question, claim), status, words);
    }
}

#[test]
fn a_factorial_of_a_negative_number_refutes_nothing() {
    for claim in ["Sum_{k=0..n+1} n!/(k!*(n-k)!)", "2^n + 1/(-n)!"] {
        assert_says(&check(DOUBLING, claim), 5, "factorial of a negative number");
    }
}

#[test]
fn a_closing_modulus_may_reach_the_conditions_before_it() {
    let pairs = "count 1xn -k 2";
    for claim in [
        "a(n) mod 2 = 0 for n = 3 or n = 0 (mod 4)",
        "a(n) mod 2 = 0 for n != 2 and n != 3 (mod 4)",
        "a(n) mod 3 = 1 if n == 2 or n == 5 (mod 6) else 0",
        "a(n) = 0 if n == 1, C(n,2) if n == 0 (mod 2)",
    ] {
        assert_says(&check(pairs, claim), 2, "earlier condition");
    }
    for range in ["n = 2 or n == 3 (mod 4)", "n = 2 (mod 4) or n = 3 (mod 4)", "n = 2 or (n mod 4) = 3"] {
        assert_says(&check(pairs, &format!("a(n) mod 2 = 1 for {range}")), 0, "Proved");
    }
}

#[test]
fn a_part_whose_reach_is_unclear_gets_no_verdict() {
    for (question, claim, words) in [
        (DOUBLING, "Theorem 2 a(n) = 2^(n+1)", "could number the claim"),
        (DOUBLING, "Lemma 2, a(n) = 2^n", "could number the claim"),
        (DOUBLING, "Theorem 2\na(n) = 2^n", "could number the claim"),
        (DOUBLING, "a(n) = 2ⁿ! for n <= 2", "two ways"),
        (DOUBLING, "a(n) = 2^n*n^2!/(n^2)!", "two ways"),
        (DOUBLING, "a(n) = 2²^n/2^n", "two ways"),
        (DOUBLING, r"a(n) = 2^n + \cos\frac{\pi}{2}n", "has no brackets"),
        (DOUBLING, "a(n) = 2^n + 0^abs(n-4) for n >= 3[2]", "two ways"),
        (DOUBLING, "a(n) = 2^(n+1) -- 2^n", "a dash"),
        ("walk 8 --moves 5", "147/2048 +- 1/1000", "a dash"),
        ("count 1xn -k 2", "Sum[k, {k, 1/2, n-1}]", "not be a whole number"),
        ("count 1xn -k 2", "add(k - 1/2, k=1/2..n-1/2)", "not be a whole number"),
        ("count 1xn -k 2", "a(n) = 0 mod n for n odd, n/2 mod n for n even", "two ways"),
        ("count 1xn", "[q] a(2) = 2", "for a coefficient"),
        ("count 1xn", "[q^{2}] a(3) = 3", "for a coefficient"),
        ("count mxn -k 1", "T(1,n) = n; T(m,n) = mn + 0^(m-1)", "two ways"),
    ] {
        assert_says(&check(question, claim), 2, words);
    }
    for claim in [
        "Theorem 2: a(n) = 2^n",
        "D-finite with recurrence 2*a(n) - 4*a(n-1) = 0",
        r"a(n) = 2^n + \cos(\frac{\pi}{2}) \cdot n",
        "Sum[2^n, {k, Ceiling[n/2], Floor[n/2] + 1}] for n = 5",
    ] {
        assert_says(&check(DOUBLING, claim), 0, "Proved");
    }
}

#[test]
fn a_range_does_not_end_where_it_may_go_on() {
    let area = "count mxn -k 1";
    for (question, claim, words) in [
        (DOUBLING, "For n = 1, 3 a(n) = 6n", "a comma after the range"),
        (DOUBLING, "For $n = 1, 2$ $a(n) = 2n$", "a comma after the range"),
        (DOUBLING, "a(n) = 2 for n = 1, 2 $a(n) = 4a(n-1)$ for n > 2", "a comma after the range"),
        (area, "For all m, n T(m,n) = mn", "a comma after the range"),
        (DOUBLING, "2^n + 1 + (-1)^n for odd n < 3 or n > 5", "the parity"),
        (area, "T(m,n) == 1 (mod 2) for m > 1, n > 1 odd", "the parity"),
        (DOUBLING, "2n for all integers n <= 2", "negative numbers"),
        (DOUBLING, "2n for n mod 4 = -1 or n = 1", "not negative"),
        (DOUBLING, "2^n + 0^abs(n-2) for not n = 1 or n = 2", "'not' is not known"),
        (DOUBLING, "(PARI) a(n) = 2^n + if(n==1 || n>5 && n<3, 1, 0)", "two ways"),
        (DOUBLING, "2^n + 0^(n-1) # for large n", "comment has mathematics"),
        (DOUBLING, "2^n # and a(3) is 9", "comment has mathematics"),
        ("mobility 2xn", "a(n) = 0 if n <= 2; a(n) = 1 if n <= 4; else a(n) = 2", "two ways"),
    ] {
        assert_says(&check(question, claim), 2, words);
    }
    for claim in ["For n = 1, 2, a(n) = 2n", "For n > 1, n a(n) = n 2^n", "2n for n = 1 || (n > 1 && n < 3)"]
    {
        assert_says(&check(DOUBLING, claim), 0, "Proved");
    }
}

#[test]
fn a_sign_with_another_use_gets_no_verdict() {
    for (question, claim, words) in [
        ("count 2xn -k 1", r"K_{2 \times n} = 4n", "sides of a board"),
        ("count nxn -k 1", "a(3×3) = 9", "sides of a board"),
        ("count 1xn -k 1", "a(n) = n#", "'#' is not known"),
        (DOUBLING, "Conjecture—a(n) = 2^n", "is not known"),
        (DOUBLING, "Conjecture–a(n) = 2^n", "number the claim"),
        ("count mxn -k 1", "T(m,n) = 3m for {m,n} in {{2,3}}", "cannot be part of a formula"),
        (DOUBLING, "(PARI) a(n) = 2^n + n%(-2) - n%2", "negative divisor"),
        (DOUBLING, "- 2^n", "number the claim"),
        (DOUBLING, "(3-1) a(n) = 2^n", "number the claim"),
        (DOUBLING, "a(n) = 2^n (4-2)", "a reference"),
        (DOUBLING, "a(n) = 2a(n-1)[3]", "a reference"),
        (DOUBLING, "a(n) mod 3 = (-1)^n", "two ways"),
        (DOUBLING, r"\sqrt42^{n-1}", "has no brackets"),
        (DOUBLING, "Sum[2^k, {k, {n}}]", "no finite range"),
        (DOUBLING, "Offset: 2\nCoefficientList[Series[4/(1-2x), {x,0,9}], x]", "two ways"),
    ] {
        assert_says(&check(question, claim), 2, words);
    }
    assert_says(&check(DOUBLING, "D-finite with recurrence -a(n) + 2*a(n-1) = 0"), 0, "Proved");
    assert_says(&check_file(DOUBLING, b"n;value\n1;2,000\n2;4,000\n"), 2, "thousands");
    assert_says(&check_file(DOUBLING, b"index,value\n0,2\n1,4\n"), 2, "would go unchecked");
}

#[test]
fn every_spelling_of_a_remainder_refuses_a_negative_divisor() {
    for rest in
        ["Mod[n,-1]", "(n mod -1)", "n%(-1)", "n%((-1))", "n%(1-2)", "n//-1 + n", "1%(n-3)", "1%cos(Pi*n)"]
    {
        assert_says(&check(DOUBLING, &format!("2^n + {rest}")), 2, "negative divisor");
    }
    assert_says(&check(DOUBLING, "a(n) = 2^n + 1%(n+1) - 1 for n = 1..9"), 0, "Proved");
}

#[test]
fn a_label_or_a_letter_is_not_taken_for_mathematics() {
    let (area, single) = ("count mxn -k 1", "count 1xn -k 1");
    for (question, claim, words) in [
        (DOUBLING, "3.1 a(n) = 2^n", "number the claim"),
        (DOUBLING, "0.5 a(n) = 2^(n-1)", "number the claim"),
        (DOUBLING, "1 a(1) = 2\n2 a(2) = 4", "number the claim"),
        (DOUBLING, "3\na(n) = 2^n", "number the claim"),
        (DOUBLING, "(1). a(n) = 2^n", "number the claim"),
        (DOUBLING, "Theorem B. a(n) = 2^n", "number the claim"),
        (area, "T(n) = n^2", "not the question's"),
        (area, "T(m) = mn", "not the question's"),
        (single, "a = k", "no letter k"),
        (single, "1 for m = 1", "not of the question's letter"),
        ("count 1x3 -k k", "1 for n = 3", "not of the question's letter"),
        ("count 3x3 --most", "5(2)", "a reference"),
    ] {
        assert_says(&check(question, claim), 2, words);
    }
    assert_says(&check(DOUBLING, "2a(n) = 2^(n+1)"), 0, "Proved");
    assert_says(&check("count mxn -k 1 --for m=2", "T(n) = 2n"), 0, "Proved");
    for file in ["# value n\n1 2\n2 4\n", "# n a(n+1)\n1 2\n2 4\n"] {
        assert_says(&check_file(DOUBLING, file.as_bytes()), 2, "add a header");
    }
    assert_says(&check_file(DOUBLING, b"# n a(n)\n1 2\n2 4\n"), 0, "Proved");
    assert_says(&check_file("count 1xn -k k", b"n/k,2,3\n0,1,1\n1,2,3\n"), 2, "would go unchecked");
}

#[test]
fn what_other_traditions_read_otherwise_gets_no_verdict() {
    for (claim, words) in [
        ("2^n + sum(k, k=3..1) for n = 1..3", "two ways"),
        ("product(1/2, k=n+1..0) for n = 1..3", "two ways"),
        ("2^n + 1 - Binomial[n-2, n-2]", "two ways"),
        ("if(n == Mod(1,3), 2, 2^n)", "PARI"),
        ("Mod(a(n), 3) == (-1)^n", "PARI"),
        ("if(0<n<2, 2^n, 0)", "PARI"),
        (r"2^n + \{2n\}", "fractional part"),
        ("a(n) = 2^(n-1) -\n- 2^(n-1)", "write one sign"),
        ("a(n) = 2^n + 0·5", "0.5"),
        ("a(n) = 2^n + 0^(n-1) and\na(n) = 2a(n-1) for n > 2", "share the range"),
        ("E.g.f.: A(x) = exp(2x); A(x) = 1/(1-2x)", "two ways"),
    ] {
        assert_says(&check(DOUBLING, claim), 2, words);
    }
    for sum in ["2^n + add(k, k=3..1)", "sum(k=0, n, Binomial[n, n-k])"] {
        assert_says(&check(DOUBLING, &format!("{sum} for n = 1..3")), 0, "Proved");
    }
}

#[test]
fn a_refutation_needs_a_verdict_on_every_reading() {
    let line = "count 1xn -k 1";
    for (question, claim, status, words) in [
        (DOUBLING, "a(n) = a(n-2) = (-1)^n (mod 3) for n > 2", 2, "which links have a modulus"),
        (DOUBLING, "a(n) == 2^(n-2) mod 3", 2, "remainder of a fraction"),
        ("mobility 2xn", "4*((1/2)%3) for n >= 5", 2, "remainder of a fraction"),
        ("mobility 2xn", "2 for n != 1..4", 2, "cannot be part of a formula"),
        (line, "seq(-round(1/2-n), n=1..20)", 2, "two ways"),
        (DOUBLING, "f := n -> 2^n + 2 + round(-5/2);", 2, "two ways"),
        (line, "a(n) = max(n,1) for n <= 0 or n >= 3", 1, "n = 0"),
        (line, "a(n) = max(n,1) for n < 1 or n odd", 1, "n = 0"),
    ] {
        assert_says(&check(question, claim), status, words);
    }
}

#[test]
fn numbers_side_by_side_are_not_joined() {
    assert_says(&check("count 1xn --piece rook --at -1 --for n=1..5", "0 -1 -2 -3 -4"), 2, "two ways");
    for claim in [r"n^2\,128/256 - n/2", r"\binom n2\,100/100"] {
        assert_says(&check("count 1xn -k 2", claim), 2, "no sign before it");
    }
    assert_says(&check(TWO, r"a(7) = 1\,056"), 0, "Proved");
}

#[test]
fn a_hint_is_true_at_every_point_that_it_names() {
    for claim in ["C(n-3,n-5)", "n^2 + 0^(n-1)"] {
        let run = check("count 1xn -k 2", claim);
        assert!(run.status == 1 && !run.stdout.contains("less the claim"), "{run:?}");
    }
    assert_says(&check("count 1xn -k 2", "a(n+1) = n(n-1)/2"), 1, "The right formula is a(n) = ");
    assert_says(&check(RECTANGLE, "T(2,n) - T(2,n-1) = n"), 1, "For m = 2: The right formula");
    let run = check("count 1xn --total --place 0,3", "a(n) = 999");
    assert!(run.status == 1 && !run.stdout.contains("Before that"), "{run:?}");
    assert_says(&check("count 1xn -k 2", "Offset: 0\n7, 0, 0, 1, 3, 6"), 1, "From n = 1 to n = 5");
}
