//! The value at one point, modulo any number up to 2^63.

use num_bigint::BigUint;

use super::arithmetic::{Arithmetic, Task};
use super::run::{Adder, run_portably};
use crate::algebra::modular::Modulus;
use crate::engine::sweep::plan::Addition;

#[derive(Clone, Copy)]
pub struct Residue {
    pub modulus: Modulus,
    pub point: u64,
}

impl Arithmetic for Residue {
    fn cell(&self) -> usize {
        8
    }

    fn one(&mut self) -> Vec<u8> {
        1u64.to_ne_bytes().into()
    }

    fn run(&self, task: Task<'_>, scratch: &mut [u8]) {
        run_portably(*self, task, scratch);
    }

    fn read(&self, cell: &[u8]) -> Vec<BigUint> {
        vec![bytemuck::pod_read_unaligned::<u64>(cell).into()]
    }
}

impl Adder for Residue {
    type Word = u64;

    #[inline(always)]
    fn add(&self, weight: u32, additions: impl Iterator<Item = Addition>, cells: &mut [u64]) {
        let modulus = self.modulus;
        if self.point == 1 {
            return additions.for_each(|Addition { sum, skip, place }| {
                cells[sum as usize] = modulus.add(cells[skip as usize], cells[place as usize]);
            });
        }
        let factor = if weight == 1 { self.point } else { modulus.pow(self.point, weight.into()) };
        let times = modulus.multiplier(factor);
        for addition in additions {
            cells[addition.sum as usize] =
                modulus.add(cells[addition.skip as usize], times(cells[addition.place as usize]));
        }
    }
}
