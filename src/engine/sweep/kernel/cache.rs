//! Hints to the cache: beside the allocator, the only unsafe code in the crate.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i, _MM_HINT_T1, _mm_prefetch, _mm_sfence, _mm_stream_si64, _mm_stream_si128};

/// How many loads ahead a cell is asked for.
pub const PREFETCH_DISTANCE: usize = 24;

/// Asks for the first lines of `cell`.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch<W>(cell: &[W]) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of_val(cell).min(1024)).step_by(64) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(cell.as_ptr().cast::<i8>().wrapping_add(line)) };
    }
}

/// Writes without first reading the line that is overwritten. Call [`end_stream`] before `to` is used again.
#[inline(always)]
pub fn stream<W: bytemuck::Pod>(to: &mut W, from: &W) {
    #[cfg(target_arch = "x86_64")]
    if let Ok(to) = bytemuck::try_cast_slice_mut::<W, __m128i>(std::slice::from_mut(to)) {
        for (to, &from) in to.iter_mut().zip(bytemuck::bytes_of(from).as_chunks::<16>().0) {
            // SAFETY: `to` is 16 bytes that are aligned and ours alone, and the caller fences before their next use.
            unsafe { _mm_stream_si128(to, bytemuck::cast(from)) };
        }
        return;
    }
    #[cfg(target_arch = "x86_64")]
    if let Ok(to) = bytemuck::try_cast_slice_mut::<W, i64>(std::slice::from_mut(to)) {
        for (to, &from) in to.iter_mut().zip(bytemuck::bytes_of(from).as_chunks::<8>().0) {
            // SAFETY: as above, for 8 bytes.
            unsafe { _mm_stream_si64(to, bytemuck::cast(from)) };
        }
        return;
    }
    *to = *from;
}

/// Makes all that this thread streamed visible.
#[inline(always)]
#[allow(unused_unsafe)]
pub fn end_stream() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE.
    unsafe {
        _mm_sfence();
    }
}
