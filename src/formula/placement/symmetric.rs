//! The placements of a few leapers up to symmetry, by Burnside's lemma.

use num_bigint::BigInt;

use super::clusters::{Clusters, weigh_pattern};
use super::memo::Memo;
use super::ratios::Ratios;
use crate::algebra::expression::Bindings;
use crate::chess::{Board, BoardPattern, MoveGraph, Outline, Piece, Size, Wrap};
use crate::engine::{Cost, Problem};
use crate::formula::eventual::{self, Regime};
use crate::formula::proved::Formula;
use crate::{Error, Result, Settings};

/// About an hour of one core.
pub(crate) const MAX_STEPS: f64 = 4e12;

/// The orbits of `k` further pieces, given the number of their `placements`. The placed pieces must not clash.
pub(crate) fn orbits(problem: &Problem, k: usize, placements: BigInt, settings: &Settings) -> Result<BigInt> {
    let (mut sum, mut order) = (placements, 1);
    for (graph, size) in &problem.terms(settings)?[1..] {
        let ratios = Ratios { neighbours: &graph.moves.neighbours, weights: &graph.weights(), pieces: k };
        sum += ratios.series(graph.len(), settings)?.exponential(k + 1).coefficient(k) * size;
        order += size;
    }
    Ok(sum / order)
}

/// What [`orbits`] takes. It is `None` on a board that wraps, whose translations are too many.
pub(crate) fn cost(board: &Board, leaper: &Piece, k: usize) -> Result<Option<Cost>> {
    let (Some(sides), Wrap::None) = (board.finite_sides(), board.wrap()) else { return Ok(None) };
    let degree = leaper.moves(sides.len())?.leaps.len();
    let sides = sides.into_iter().filter(|&side| side != 1).map(|side| side as f64);
    let (squares, flips) = (sides.clone().product::<f64>(), 2f64.powi(sides.clone().count() as i32));
    let order = flips * sides.clone().zip(1..).map(|(_, rank)| f64::from(rank)).product::<f64>();
    // Away from a mirror, a vertex of a quotient stands for two pieces or more.
    let on_mirror = Ratios::steps(degree, k) / sides.fold(squares, f64::min).max(1.0);
    let quotient = 30.0 * degree as f64 + Ratios::steps(degree, k / 2 + 1) + on_mirror;
    let steps = squares * (150.0 * order + flips * quotient);
    // A vertex of a quotient has a role too.
    let bytes =
        squares * (8.0 * order + flips * (MoveGraph::vertex_bytes(board.dimension(), degree) + 20) as f64);
    Ok((steps < MAX_STEPS).then(|| Cost { bytes: bytes as u128, ..Cost::of_steps(steps) }))
}

/// The side from which [`formula`] is sure to hold, and the steps of deriving it.
pub(crate) fn range_and_steps(piece: &Piece, k: usize) -> Result<(u64, f64)> {
    let (reach, degree) = (piece.reach().unwrap_or(0), piece.moves(2)?.leaps.len());
    let settled = reach.saturating_mul((k as u64).saturating_mul(4).saturating_sub(2)).saturating_add(1);
    // Some 3 quotients of each board up to the last that is fitted, in which most vertices stand for two pieces.
    let last = settled as f64 + 4.0 * k as f64 + 2.0;
    Ok((settled, last.powi(3) * (50.0 * degree as f64 + Ratios::steps(degree, k / 2 + 1))))
}

/// The orbits of `k` leapers on a plain square, from their formula.
pub(crate) fn on_square(
    side: u64,
    piece: &Piece,
    k: usize,
    memo: &Memo,
    settings: &Settings,
) -> Result<BigInt> {
    let expression = memo.orbits(piece, k, || {
        let square = BoardPattern::from("nxn".parse::<Outline>()?);
        let n = square.sides()?.expect("a square has sides")[0];
        Ok(formula(&square, n, piece, k, memo, settings)?.0.expression)
    })?;
    Ok(expression.evaluate(&[('n', side)].into())?.to_integer())
}

/// The formula for `k` leapers on a plain board with two equal sides, and why it is proved.
pub(crate) fn formula(
    pattern: &BoardPattern,
    side: Size,
    piece: &Piece,
    k: usize,
    memo: &Memo,
    settings: &Settings,
) -> Result<(Formula, String)> {
    let (settled, steps) = range_and_steps(piece, k)?;
    if steps > MAX_STEPS {
        return Err(Error::limit(format!(
            "the formula for {k} of these pieces up to symmetry would take many hours"
        )));
    }
    weigh_pattern(pattern, &[side; 2], piece, k, memo, settings)?;
    let regime = Regime { period: 2, ..Regime::of_sides(&[side; 2], k as u64, |_| settled)[0] };
    let oracle = |point: &Bindings| {
        let board = pattern.bind(point)?.board()?;
        let placements = Clusters::or_sweep(&board, piece, k, memo, settings)?.coefficient(k);
        let problem = Problem { up_to_symmetry: true, ..Problem::new(&board, piece) };
        Ok(orbits(&problem, k, placements, settings)?.into())
    };
    let why = format!(
        "Proved by Burnside's lemma and cluster expansion: the placements that each symmetry fixes number a polynomial on \
         the even sides and on the odd ones, for {}. Smaller boards were counted exactly.",
        Regime::describe(&[regime])
    );
    Ok((eventual::derive(&[regime], oracle, settings)?, why))
}
