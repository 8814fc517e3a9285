//! Whole figures, from answers that are written by hand.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::canvas::Shape;
use super::*;
use crate::algebra::expression::Expression;
use crate::chess::Outline;
use crate::formula::Formula;
use crate::question::answer::Grid;
use crate::question::count::{Ask, Count};
use crate::question::mobility::Mobility;
use crate::question::walk::{Event, Walk};
use crate::question::{Start, Verb};

type Table = Vec<(Bindings, Answer)>;

fn question(board: &str, pieces: &str, verb: Verb) -> Question {
    let pieces = pieces.split(' ').map(|piece| piece.parse().unwrap()).collect();
    let board = board.parse::<Outline>().unwrap().into();
    Question { board, pieces, verb, modulus: None, part: None, precision: None }
}

fn walk(board: &str, moves: &str, from: Start) -> Question {
    let walk = Walk { moves: moves.parse().ok(), from, legal: false, event: Event::Stay, paths: false };
    question(board, "knight", Verb::Walk(walk))
}

fn count(board: &str, ask: Ask) -> Question {
    question(board, "knight", Verb::Count(Count { ask, ..Count::default() }))
}

fn number(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Value {
    Value::Number(BigRational::new(numerator.into(), denominator.into()))
}

fn several(names: &str, value: impl Fn(u32) -> Value) -> Value {
    Value::Several(
        names.split(' ').zip(0..).map(|(name, index)| (name.into(), value(index).into())).collect(),
    )
}

fn single(value: Value) -> Table {
    vec![(Bindings::new(), value.into())]
}

fn table(letter: char, values: impl IntoIterator<Item = u32>, value: impl Fn(u32) -> Value) -> Table {
    values.into_iter().map(|at| ([(letter, at.into())].into(), value(at).into())).collect()
}

fn grid<T>(sides: &[usize], cell: impl Fn(usize) -> Option<T>) -> Grid<T> {
    Grid { sides: sides.into(), cells: (0..sides.iter().product()).map(cell).collect() }
}

fn power(base: i32, exponent: u32) -> BigInt {
    BigInt::from(base).pow(exponent)
}

fn texts(canvas: &Canvas) -> Vec<&str> {
    let texts = canvas.shapes.iter().filter_map(|shape| match shape {
        Shape::Text { text, .. } => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

/// A figure of every kind, each with texts that it must show.
fn gallery() -> Vec<(Question, Table, &'static str)> {
    let corners = || Start::Squares(["a1", "a8", "h1", "h8"].map(|name| name.parse().unwrap()).into());
    let show = || Ask::Show { placements: 3, most: false, seed: None };
    let binomials = |n: u32| {
        Value::Polynomial((0..=n).map(|k| num_integer::binomial(BigInt::from(n), k.into())).collect())
    };
    let formula = |index: u32| {
        let expression = Expression::Letter('d').pow(Expression::integer(index + 1));
        Value::Formula(Formula {
            expression,
            range: [('d', 2)].into(),
            range_is_least: true,
            below: Vec::new(),
        })
    };
    let holed = |at| match at {
        7 | 8 => None,
        3 => Some(Value::Infinite),
        _ => Some(number(at, 7)),
    };
    let pieces = || question("inf^d", "knight king", Verb::Mobility(Mobility::Best));
    let triangle = grid(&[6, 6], |at| (at % 6 <= at / 6 && at != 19).then(|| number(at, 1)));
    vec![
        (
            walk("8", "K", corners()),
            table('K', 0..=10, |k| several("a1 a8 h1 h8", |_| number(power(3, k), power(4, k)))),
            "a1|a8|h1|h8|start square|number of moves K|probability|10",
        ),
        (
            walk("8", "K", Start::Any),
            table('K', 0..=3000, |k| number(1 - k % 2, power(2, k))),
            "probability (log scale)|0|10⁻⁸⁰⁰|3000",
        ),
        (
            count("nxn", Ask::At((-BigInt::from(1)).into())),
            table('n', 0..9, |n| number(power(-9, n) - 1, 1)),
            "0|−10⁴|10⁴|side n",
        ),
        (
            walk("nxn", "", Start::Any),
            table('n', 1..9, |n| if n < 4 { Value::Infinite } else { number(n, 1) }),
            "∞|8",
        ),
        (count("nxn", Ask::Total), table('n', [8], |_| number(power(7, 999), 1)), "8|1.0×10⁸⁴⁴"),
        (count("8", Ask::Ways), single(binomials(32)), "number of pieces|number of placements (log scale)"),
        (count("nxn", Ask::Ways), table('n', 1..=12, |n| binomials(n * n / 2)), "n = 1|n = 12"),
        (count("2xn", Ask::Ways), table('n', 1..=60, binomials), "60 curves, among them|n = 1|n = 60"),
        (
            count("nxn", Ask::Most),
            table('n', 1..9, |n| Value::Most { pieces: (n * n / 2).into(), ways: (n % 2 + 1).into() }),
            "most pieces",
        ),
        (
            pieces(),
            single(several("knight king", formula)),
            "Mobility on the ∞ᵈ board, by piece|dimension d|king",
        ),
        (walk("8", "3", corners()), single(several("a1 a8 h1 h8", |at| number(at, 8))), "h8|3/8|0"),
        (walk("5x6", "", Start::All), single(Value::Map(grid(&[5, 6], holed))), "∞|hole|29/7|f|5|file|rank"),
        (walk("triangle:6", "2", Start::All), single(Value::Map(triangle)), "hole|35"),
        (
            walk("4x4x3", "2", Start::All),
            single(Value::Map(grid(&[4, 4, 3], |at| Some(number(at * at * at, 1))))),
            "layer 2|row",
        ),
        (
            walk("3x400", "2", Start::All),
            single(Value::Map(grid(&[3, 400], |at| Some(number(at % 400, 1))))),
            "column|300",
        ),
        (
            walk("nxn", "2", Start::All),
            table('n', 0..5, |n| Value::Map(grid(&[n as usize; 2], |_| Some(number(1, 2))))),
            "no squares|n = 4",
        ),
        (
            count("8", show()),
            single(Value::Placements((3..6).map(|step| grid(&[8, 8], |at| Some(at % step == 0))).collect())),
            "♞|no. 2, 16 pieces",
        ),
        (count("8", show()), single(Value::Placements(Vec::new())), "There is no such placement."),
    ]
}

#[test]
fn every_kind_of_answer_is_drawn_with_its_words() {
    for (index, (question, rows, wanted)) in gallery().into_iter().enumerate() {
        let canvas = figure(&question, &rows).unwrap();
        let texts = texts(&canvas);
        for text in wanted.split('|') {
            assert!(texts.contains(&text), "figure {index} lacks {text}: {texts:?}");
        }
        assert!(canvas.bounds.width() < 900.0 && canvas.bounds.height() < 900.0, "figure {index}");
    }
}

#[test]
fn names_stay_text() {
    let rows = single(several("<script>&\u{1} \"a\"", |_| number(1, 2)));
    let svg = String::from_utf8(draw(&walk("8", "3", Start::Any), &rows, ImageFormat::Svg).unwrap()).unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;\u{fffd}") && !svg.contains("<script"));
}

#[test]
fn each_value_is_drawn_on_its_own_square() {
    // Row 0, column 1 of layer 1 is the only cell that holds 9.
    let map = grid(&[2, 3, 2], |at| Some(number(if at == 3 { 9 } else { 7 }, 2)));
    let canvas = figure(&walk("2x3x2", "1", Start::All), &single(Value::Map(map))).unwrap();
    let places = |wanted: &str| {
        let places = canvas.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { text, at, .. } if text == wanted => Some(*at),
            _ => None,
        });
        places.collect_vec()
    };
    let (cell, heading) = (places("9/2")[0], places("layer 1")[0]);
    assert_eq!((places("9/2").len(), places("7/2").len()), (1, 11));
    assert!((cell.0 - heading.0).abs() < 1e-6 && (0.0..54.0).contains(&(cell.1 - heading.1)));
}
