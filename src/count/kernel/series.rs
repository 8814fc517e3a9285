//! The first coefficients, modulo one prime.

use std::array::from_fn;

use super::{Addition, Arithmetic, Lanes, add_modulo, span};

pub(in crate::count) struct Series {
    prime: u32,
    width: usize,
}

impl Series {
    pub fn new(prime: u64, degree: usize) -> Self {
        assert!(prime < 1 << 31);
        Self { prime: prime as u32, width: degree / 8 + 1 }
    }
}

impl Arithmetic for Series {
    type Word = Lanes;

    #[inline(always)]
    fn width(&self) -> usize {
        self.width
    }

    fn one(&self) -> Vec<Lanes> {
        let mut one = vec![[0; 8]; self.width];
        one[0][0] = 1;
        one
    }

    #[inline(always)]
    fn add(&self, weight: u32, additions: &[Addition], cells: &mut [Lanes]) {
        let (whole, part) = (weight as usize / 8, weight as usize % 8);
        // The shift reaches into the cell before, whose lanes are masked away.
        let lowest: Lanes = from_fn(|lane| if lane < part { 0 } else { u32::MAX });
        for addition in additions {
            let [sum, skip, place] =
                [addition.sum, addition.skip, addition.place].map(|cell| span(cell, self.width).start);
            // From the top down, since the sum may overwrite the cell that is shifted.
            for word in (0..self.width).rev() {
                let mut value = cells[skip.wrapping_add(word)];
                if word >= whole {
                    let start = place.wrapping_add(word - whole).wrapping_mul(8).wrapping_sub(part);
                    let shifted = &cells.as_flattened()[start..start.wrapping_add(8)];
                    let mask = if word == whole { lowest } else { [u32::MAX; 8] };
                    for lane in 0..8 {
                        value[lane] = add_modulo(value[lane], shifted[lane] & mask[lane], self.prime);
                    }
                }
                cells[sum.wrapping_add(word)] = value;
            }
        }
    }
}
