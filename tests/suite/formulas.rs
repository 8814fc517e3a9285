//! Formulas and generating functions, as the command gives them.

use crate::common::{expect, plain};

/// The formula of `question` and its range, which must be `range`.
#[track_caller]
fn formula(question: &str, range: &str) -> String {
    let answer = plain(question);
    let (formula, found) = answer.split_once('\n').expect("a formula has two lines");
    assert_eq!(found, range, "{question}");
    formula.into()
}

/// Holds a formula or a generating function against the values that the engines give for these letters.
#[track_caller]
fn holds(question: &str, claim: &str, values: &str) {
    expect(&format!("{question} {values} --format plain --check='{claim}'"), 0, "proved");
}

#[test]
fn published_formulas_are_derived() {
    let rows = include_str!("../data/formulas.txt").lines().filter(|line| !line.starts_with('#'));
    for row in rows {
        let [question, range, published] = row.split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        formula(question, range);
        holds(question, &format!("{published}, {range}"), "");
    }
}

#[test]
fn formulas_hold_on_boards_that_their_derivation_never_saw() {
    // --double-check makes the count a sweep.
    for (question, range, values) in [
        ("count nxn -k 5", "n >= 8", "n=11"),
        ("count nxn -k 3 --piece camel", "n >= 6", "n=9..10"),
        ("count 2nx(n+1) -k 4 --piece king", "n >= 2", "n=6..7"),
        ("count 3xn -k 4 --piece bishop", "n >= 6", "n=20"),
        ("count n^3 -k 3 --piece wazir", "n >= 2", "n=4"),
        ("count triangle:n -k 3 --piece rook", "n >= 1", "n=8"),
        ("count nxn -k 2 --piece nightrider", "n >= 1", "n=6..7"),
        ("count nxn -k 3 --probability", "n >= 4", "n=8"),
        ("count nxn -k 2 --probability --piece rook", "n >= 2", "n=7"),
    ] {
        holds(question, &formula(question, range), &format!("--double-check --for {values}"));
    }
}

#[test]
fn rooks_take_any_number() {
    assert_eq!(formula("count nxn --piece rook -k 3", "n >= 1"), "6*binomial(n,3)^2");
    let any = formula("count mxn --piece rook -k k", "m >= 1, n >= 1, k >= 0");
    holds("count mxn --piece rook -k k", &any, "--double-check --for m=3 --for n=2..4 --for k=0..4");
    for ask in ["", "--total", "--at -2/3", "--most", "-k 3", "-k 9", "-k 2 --probability"] {
        for board in ["5x6 --piece rook", "triangle:6 --piece rook", "3x4x3 --piece hyperrook"] {
            let question = format!("count {board} {ask}");
            assert_eq!(plain(&question), plain(&format!("{question} --double-check")), "{question}");
        }
    }
}

#[test]
fn walk_formulas_hold_far_from_their_bounds() {
    for question in [
        "walk nxn --moves 3 --from any",
        "walk nxn --moves 3 --from any --leave --paths",
        "walk nxn --moves 2 --from any --rule legal --to start",
        "walk nxn --moves 2 --from any --hole center --hole b2",
        "walk triangle:n --moves 2 --from any --rule legal --paths",
        "walk triangle:n --moves 3 --from a1",
        "walk 3x2n --moves 4 --from any --wrap cylinder --to start",
        "walk nxn --moves 4",
        "walk nxn --moves 4 --from center --to corner",
        "walk nxn --moves 4 --to start --wrap torus",
        "walk nxinf --moves 3 --from 1,-5",
    ] {
        let answer = plain(question);
        let (claim, range) = answer.split_once('\n').unwrap();
        let least: u64 = range.strip_prefix("n >= ").unwrap().parse().unwrap();
        holds(question, claim, &format!("--for n={least}..70"));
    }
    formula("walk nxn --moves 4", "n >= 9");
}

#[test]
fn generating_functions_expand_to_the_tables() {
    for (question, values) in [
        ("count 4xn --total", "n=0..150"),
        ("count 3xn --at -1/2", "n=0..90"),
        ("count 2xn --total --wrap torus", "n=0..40"),
        ("walk 5 --moves K --to start", "K=0..40"),
        ("walk 4x5 --moves '(2K+1)' --rule legal --from b2 --to a1", "K=0..40"),
        ("walk 6 --moves K --from any --leave", "K=0..40"),
    ] {
        holds(question, &format!("G.f.: {}", plain(question)), &format!("--for {values}"));
    }
}

#[test]
fn growth_has_certain_digits() {
    // The golden ratio, and cos(π/4), which shares its modulus with its negative.
    expect("count 1xn --piece king --total --digits 30", 0, "1.618033988749894848204586834366");
    expect("walk 3^1 --piece wazir --moves K --to start --digits 10", 0, "0.7071067812");
    expect("walk 3 --moves K --from center", 0, "Every term from K = 1 on is 0");
}

#[test]
fn large_numbers_come_from_formulas() {
    let formula = formula("count nxn -k 5", "n >= 8");
    holds("count nxn -k 5", &formula, "--for n=1000000,4000000000000000000");
    // The quotient graphs of this board give the same number.
    assert_eq!(plain("count 1000 -k 3 --up-to-symmetry"), "20832772503270275");
    let residue =
        |modulus: u64| plain(&format!("count 4x1000000000000000 --total --mod {modulus}")).parse::<u64>();
    assert_eq!(residue(6 * 100_000_007).unwrap() % 100_000_007, residue(100_000_007).unwrap());
    assert_eq!(plain("count 3x5000 --total"), plain("count 3x5000 --total --double-check"));
    assert_eq!(plain("count nxn -k 2 --for n=1..3000").lines().count(), 3000);
}

#[test]
fn what_has_no_formula_or_is_too_large_is_refused() {
    for question in [
        "count nxn --total",
        "count nxn --piece amazon -k 3",
        "count nxn --piece rider:0,2 -k 3",
        "count nxn --piece queen -k 3 --wrap cylinder",
        "count 3xn --piece queen",
        "count 3xn --most",
        "count 8 -k k",
        "count nxn -k 2 --place a1",
        "count nxn -k 2 --hole a1",
        "count 3xn --up-to-symmetry",
        "walk nxn --moves K",
        "walk nxn --expected",
    ] {
        expect(question, 5, "--for");
    }
    expect("count nxn -k 2 --probability --gf", 5, "leave out --gf");
    for question in [
        "count nxn -k 30",
        "count nxn -k 1000000000000",
        "count n^6 -k 9",
        "count 40xn --total",
        "count 4x1000000000000000 --total",
        "count 1000000000 --piece rook",
        "walk nxn --moves 1000000",
    ] {
        expect(question, 4, "");
    }
}

/// The true values come from other methods, since `--double-check` sweeps or searches.
#[test]
fn formulas_for_riders_and_orbits_agree_with_direct_counts() {
    for (board, question, sides) in [
        ("NxN", "--piece queen -k 4", 1..=9),
        ("NxN", "--piece nightrider -k 3", 1..=9),
        ("NxN", "--piece queen -k 3 --wrap torus", 1..=8),
        ("3xN", "--piece queen -k 3", 3..=12),
        ("4xN", "--piece amazon -k 3", 7..=14),
        ("NxN", "-k 2 --up-to-symmetry", 13..=26),
        ("NxN", "-k 3 --piece king --up-to-symmetry", 20..=28),
    ] {
        let direct = |n: u32| {
            let value =
                plain(&format!("count {} {question} --double-check", board.replace('N', &n.to_string())));
            format!("a({n}) = {}", value.trim_end())
        };
        let free = format!("count {} {question}", board.replace('N', "n"));
        let formula = plain(&free).lines().next().unwrap().to_owned();
        let (first, last) = (*sides.start(), *sides.end());
        let values: Vec<_> = sides.map(direct).collect();
        let claim = format!("a(n) = {formula} for n = {first}..{last}; {}", values.join("; "));
        assert_eq!(plain(&format!("{free} --check '{claim}'")).trim_end(), "proved", "{free}");
    }
}
