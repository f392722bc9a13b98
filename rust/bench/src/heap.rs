//! Counts the heap, as asked of the allocator.

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Starts watching. The function returned gives the most that the heap has since grown by, in bytes.
pub fn watch() -> impl Fn() -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    move || HEAP.peak_usage().saturating_sub(before)
}
