//! One very long board, from the recurrence of its strip.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::{Rows, Strip};
use crate::algebra::big::{power, ratio};
use crate::algebra::modular::{Modulus, is_prime};
use crate::algebra::recurrence::ModularRecurrence;
use crate::chess::{Board, Piece};
use crate::formula::placement::cost::{self, MAX_COST};
use crate::{Error, Result, Settings};

/// Shorter boards are swept without a thought.
const MIN_ROWS: u64 = 2000;

/// The polynomial of a finite box at `q`, if a recurrence is cheaper than a sweep.
///
/// With a `modulus` and a whole `q`, it is only the residue.
pub(crate) fn far_term(
    board: &Board,
    piece: &Piece,
    q: &BigRational,
    modulus: Option<u64>,
    settings: &Settings,
) -> Result<Option<BigRational>> {
    let Some(sides) = board.finite_sides().filter(|_| board.is_box()) else { return Ok(None) };
    let (axis, &length) =
        sides.iter().enumerate().max_by_key(|&(_, side)| side).expect("a board has an axis");
    let across: f64 = sides.iter().map(|&side| side as f64).product::<f64>() / length as f64;
    if length < MIN_ROWS || (length as f64) < cost::states(across, usize::MAX) {
        return Ok(None);
    }
    let Some(rows) = Rows::new(&sides, axis, board.wrap(), piece, settings)? else { return Ok(None) };
    let strip = Strip { rows, scale: 1, offset: 0 };
    let (order, sweep) = (strip.order() as f64, strip.rows.cost() * length as f64);
    let halving = 128.0 * order * order;
    let value: BigInt = match modulus.filter(|_| q.is_integer()).map(Modulus) {
        Some(prime) if is_prime(prime.0) && strip.run_cost() + halving < sweep => {
            strip.require((strip.run_cost() + halving) / 10.0, 0.0, settings)?;
            let terms = strip.values(prime.reduce(q.numer()), prime, 2 * strip.order(), settings)?;
            ModularRecurrence::shortest(&terms, prime, settings)?.term(length, settings)?.into()
        }
        Some(modulus) if strip.recurrence_cost(q) + halving < sweep => {
            strip.recurrence(q, settings)?.0.term_modulo(length, modulus, settings)?.into()
        }
        None if length as f64 > 20.0 * order => {
            let (recurrence, _, scale) = strip.recurrence(q, settings)?;
            let per_row =
                (q.numer().abs() + q.denom() - 1u8).bits().max(1) as u128 * u128::from(strip.rows.width());
            let bits = per_row.saturating_mul(length.into());
            settings.require_memory(recurrence.term_memory(bits), "this count, without --mod,")?;
            if 100.0 * recurrence.order() as f64 * bits as f64 > MAX_COST {
                return Err(Error::limit(
                    "this count would take many hours; --mod gives its residue at once",
                ));
            }
            return Ok(Some(ratio(&recurrence.term(length, settings)?, &power(&scale, length))));
        }
        _ => return Ok(None),
    };
    Ok(Some(value.into()))
}
