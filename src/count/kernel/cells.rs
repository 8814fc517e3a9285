//! Memory for the values of states.

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::count::budget::{Budget, Claim};
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed, aligned to a cache line, and on huge pages where the system has them: loads are scattered.
pub(in crate::count) struct Cells<'a> {
    map: MmapMut,
    _claim: Claim<'a>,
}

impl<'a> Cells<'a> {
    /// The memory that `bytes` of cells take.
    pub fn footprint(bytes: usize) -> usize {
        bytes.next_multiple_of(if bytes >= 4 * HUGE_PAGE { HUGE_PAGE } else { 4096 }).max(4096)
    }

    pub fn new(bytes: usize, budget: &'a Budget<'a>) -> Result<Self> {
        let bytes = Self::footprint(bytes);
        let claim = budget.claim_pages(bytes)?;
        let map = MmapMut::map_anon(bytes)
            .map_err(|cause| Error::limit(format!("the system refused {bytes} bytes of memory: {cause}")))?;
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            // Small pages only cost time.
            map.advise(memmap2::Advice::HugePage).ok();
        }
        Ok(Self { map, _claim: claim })
    }

    pub fn words<W: Pod>(&mut self) -> &mut [W] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}
