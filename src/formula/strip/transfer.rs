//! One row of a strip as a linear map on the sets of coming squares that are attacked.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::algebra::modular::Modulus;
use crate::chess::{Board, Piece, Wrap};
use crate::{Error, Result, Settings};

const MAX_STATES: usize = 100_000;

pub(super) struct Transfer {
    /// For each square of the row and each state before it: the state after skipping it, and after using it.
    squares: Vec<Vec<(usize, Option<usize>)>>,
}

impl Transfer {
    pub fn new(board: &Board, piece: &Piece, settings: &Settings) -> Result<Self> {
        let mut sides = board.finite_sides().expect("a strip is finite");
        let moves = piece.moves(sides.len())?;
        sides[0] = 1;
        let row = Board::of_sides(&sides, Wrap::None).squares().collect_vec();
        sides[0] = 2 * piece.reach().unwrap_or(0) + 1;
        let (board, reach) = (Board::of_sides(&sides, board.wrap()), sides[0] as i64 / 2);
        let place =
            |cell: &[i64]| cell.iter().zip(&sides).fold(0, |place, (at, &side)| place * side as i64 + at);
        let attacks = |square: &Vec<i64>| -> BigUint {
            let from = [&[reach], &square[1..]].concat();
            let ahead = moves.targets(&board, &from).into_iter().map(|to| place(&to) - place(&from));
            ahead.filter(|&ahead| ahead > 0).map(|ahead| BigUint::from(1u8) << ahead).sum()
        };
        let attacks = row.iter().map(attacks).collect_vec();
        let (mut numbers, mut squares) = (vec![FxHashMap::default(); row.len()], vec![Vec::new(); row.len()]);
        numbers[0].insert(BigUint::ZERO, 0);
        let mut pending = std::collections::VecDeque::from([(0, BigUint::ZERO)]);
        while let Some((at, state)) = pending.pop_front() {
            settings.proceed()?;
            let next = (at + 1) % row.len();
            let mut number = |state: BigUint| {
                let fresh = numbers[next].len();
                *numbers[next].entry(state >> 1).or_insert_with_key(|state: &BigUint| {
                    pending.push_back((next, state.clone()));
                    fresh
                })
            };
            squares[at].push((number(state.clone()), (!state.bit(0)).then(|| number(&state | &attacks[at]))));
            if squares[at].len() > MAX_STATES {
                return Err(Error::limit(format!("this strip has more than {MAX_STATES} states")));
            }
        }
        Ok(Self { squares })
    }

    pub fn states(&self) -> usize {
        self.squares[0].len()
    }

    pub fn orbits(&self) -> usize {
        self.states()
    }

    pub fn step(&self, vector: &mut Vec<u64>, q: u64, modulus: Modulus) {
        for square in self.squares.iter().rev() {
            let used = |state: Option<usize>| state.map_or(0, |state| modulus.mul(q, vector[state]));
            *vector = square.iter().map(|&(skip, place)| modulus.add(vector[skip], used(place))).collect();
        }
    }

    pub fn values(&self, q: u64, modulus: Modulus, count: usize) -> Vec<u64> {
        let mut vector = vec![1; self.states()];
        let value = |_| {
            let value = vector[0];
            self.step(&mut vector, q, modulus);
            value
        };
        (0..count).map(value).collect()
    }
}
