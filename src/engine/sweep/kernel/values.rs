//! The values of the states between two blocks, wherever their chunks lie in memory.

use bytemuck::{Pod, cast_slice};

/// Each chunk holds the cells of the same number of consecutive states. There are fewer than 2^31 states.
#[derive(Clone, Copy)]
pub struct Values<'v> {
    chunks: &'v [&'v [u8]],
    pub states: usize,
    /// The bytes of a cell.
    pub cell: usize,
    per_chunk: u32,
    /// A factor and a shift that divide by `per_chunk` (Granlund and Montgomery, 1994, theorem 4.2).
    reciprocal: (u64, u32),
}

impl<'v> Values<'v> {
    pub fn new(chunks: &'v [&'v [u8]], per_chunk: usize, states: usize, cell: usize) -> Self {
        assert!(states <= 1 << 31);
        let per_chunk = per_chunk.clamp(1, 1 << 31) as u32;
        let shift = 31 + per_chunk.next_power_of_two().ilog2();
        Self {
            chunks,
            states,
            cell,
            per_chunk,
            reciprocal: ((1u64 << shift).div_ceil(per_chunk.into()), shift),
        }
    }

    /// The cell of `state`, which is `width` words.
    #[inline(always)]
    pub fn words<W: Pod>(&self, state: u32, width: usize) -> &'v [W] {
        let chunk = u64::from(state).wrapping_mul(self.reciprocal.0).wrapping_shr(self.reciprocal.1) as u32;
        let within = state.wrapping_sub(chunk.wrapping_mul(self.per_chunk));
        &cast_slice(self.chunks[chunk as usize])[span(within, width)]
    }
}

/// The words of a cell. They are in memory, so nothing wraps.
#[inline(always)]
pub fn span(cell: u32, width: usize) -> std::ops::Range<usize> {
    let start = (cell as usize).wrapping_mul(width);
    start..start.wrapping_add(width)
}
