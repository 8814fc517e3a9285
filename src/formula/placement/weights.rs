//! The pyramids of each size and span, and the counts that follow from them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::cost::{self, Cost, NODE, PRODUCT, TRIFLE};
use super::frame::{Frame, Gauge, Shape, Spans};
use super::pyramids::{Ball, Search};
use super::sweeps::Sweeps;
use crate::chess::Piece;
use crate::{Result, Settings};

/// Past this many pieces, pyramids are too many to list: there are at least 2^(pieces − 1).
const MAX_LISTED: usize = 40;

/// So few pieces are listed whole, unless sweeping all is cheaper.
const FEW: usize = 3;

/// How many of the latest weights are kept, so that a table or a claim does not weigh them again for each board.
const KEPT: usize = 8;

static LATEST: Mutex<Vec<Arc<Weights>>> = Mutex::new(Vec::new());

/// For each list of spans, the pyramids of 1, 2, … pieces with those spans, up to translation.
pub(super) type Table = BTreeMap<Vec<u64>, Vec<BigInt>>;

pub(super) struct Weights {
    frame: Frame,
    table: Table,
}

impl Weights {
    /// Weights already found that serve `shape`.
    pub fn recall(shape: &Shape, piece: &Piece, pieces: usize) -> Option<Arc<Self>> {
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        let at = latest.iter().position(|weights| weights.serve(shape, piece, pieces))?;
        latest[..=at].rotate_right(1);
        Some(latest[0].clone())
    }

    /// The weights and their cost, unless that is more than `allowed`.
    ///
    /// Narrow clusters are weighed by sweeps. Wide ones are stretched thin and so are few: they are listed.
    pub fn find(frame: Frame, allowed: Cost, settings: &Settings) -> Result<Option<(Arc<Self>, Cost)>> {
        let Some(spans) = Spans::new(&frame).filter(|_| cost::logarithm(frame.pieces) <= allowed) else {
            return Ok(None);
        };
        let sweeps = Sweeps::new(&frame, &spans)?;
        let frontiers = sweeps.as_ref().map(Sweeps::frontiers).unwrap_or_default();
        let sweeping = |widest: u64| sweeps.as_ref().map_or(0.0, |sweeps| sweeps.cost(widest));
        let needs = |widest: u64| sweeps.as_ref().map(|sweeps| sweeps.needs(widest)).unwrap_or_default();
        let mut best = frontiers.first().map_or((Cost::INFINITY, 0, None), |&all| (sweeping(all), all, None));
        // Without sweeps no branch is dropped, and each walk from the base is a pyramid.
        let walks = (frame.leaps.len() as f64).powf(frame.pieces as f64 - 1.0);
        let may_list = frame.pieces <= MAX_LISTED
            && (best.0 > TRIFLE || frame.pieces <= FEW)
            && (sweeps.is_some() || walks * NODE <= allowed);
        let ball = may_list.then(|| Ball::new(&frame, best.0.min(allowed), settings)).flatten();
        settings.proceed()?;
        if let Some(ball) = &ball {
            let mut last_tried = best.0;
            for &widest in frontiers.iter().skip(1).chain(&[0]) {
                let swept = sweeping(widest);
                if swept > last_tried / 2.0 || widest > 0 && (swept > allowed || frame.pieces <= FEW) {
                    continue;
                }
                last_tried = swept;
                let listed = ball.cost
                    + Search { frame: &frame, spans: &spans, ball, needs: &needs(widest) }.estimate();
                if swept + listed < best.0 {
                    best = (swept + listed, widest, Some(listed));
                } else if listed > best.0.min(allowed) {
                    break;
                }
            }
        }
        let (cost, widest, listed) = best;
        if cost > allowed {
            return Ok(None);
        }
        let mut table = sweeps.as_ref().map_or(Ok(Table::new()), |sweeps| sweeps.run(widest, settings))?;
        if let (Some(ball), Some(listed)) = (&ball, listed) {
            table.extend(
                Search { frame: &frame, spans: &spans, ball, needs: &needs(widest) }.run(listed, settings)?,
            );
        }
        table.retain(|_, weights| !weights.iter().all(Zero::is_zero));
        let weights = Arc::new(Self { frame, table });
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.insert(0, weights.clone());
        latest.truncate(KEPT);
        Ok(Some((weights, cost)))
    }

    pub fn serve(&self, shape: &Shape, piece: &Piece, pieces: usize) -> bool {
        self.frame.serves(shape, piece, pieces)
    }

    /// The cost of [`Self::placements`].
    pub fn cost(&self, pieces: usize) -> Cost {
        PRODUCT * (self.table.len() * (pieces + self.frame.gauges.len())) as f64 + cost::logarithm(pieces)
    }

    /// The placements of `pieces` pieces on a shape that these weights serve, with every side known.
    pub fn placements(&self, shape: &Shape, pieces: usize) -> BigInt {
        let mut pyramids = vec![BigInt::ZERO; pieces];
        for (spans, weights) in &self.table {
            let positions = |(axis, &span): (usize, &u64)| {
                let side = shape.sides[axis].expect("every side is known");
                let room = u128::from(side.saturating_sub(span));
                match self.frame.gauges[axis] {
                    Gauge::Ring(_) => 1,
                    _ if shape.wraps(axis) => side.into(),
                    _ if shape.triangle => room * (room + 1) / 2,
                    _ => room,
                }
            };
            let positions: BigInt = spans.iter().enumerate().map(positions).product();
            for (sum, weight) in pyramids.iter_mut().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
                *sum += weight * &positions;
            }
        }
        let mut counts = vec![BigInt::one()];
        for k in 1..=pieces {
            counts.push(alternating_sum(&pyramids[..k], &counts) / k);
        }
        counts.swap_remove(pieces)
    }
}

/// The pyramids P of 1 to `pieces` pieces, from the counts K of placements: k·K(k) = Σ (−1)^(j−1)·P(j)·K(k−j).
pub(super) fn pyramids_of(counts: &[BigInt], pieces: usize) -> Vec<BigInt> {
    let mut counts = counts.to_vec();
    counts.resize(pieces + 1, BigInt::ZERO);
    let mut pyramids = Vec::with_capacity(pieces);
    for k in 1..=pieces {
        let rest = &counts[k] * k - alternating_sum(&pyramids, &counts[..k]);
        pyramids.push(if k % 2 == 1 { rest } else { -rest });
    }
    pyramids
}

/// P(1)·K(k−1) − P(2)·K(k−2) + …, where `counts` ends with K(k−1).
fn alternating_sum(pyramids: &[BigInt], counts: &[BigInt]) -> BigInt {
    let products = pyramids.iter().zip(counts.iter().rev()).map(|(pyramids, count)| pyramids * count);
    products
        .enumerate()
        .fold(BigInt::ZERO, |sum, (j, product)| if j % 2 == 0 { sum + product } else { sum - product })
}
