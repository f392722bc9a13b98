//! Counts every byte that the library allocates. An allocator cannot tell engines apart at no cost, so the engines of
//! one JVM pool their limits.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU64};

const STRIPE_BITS: u32 = 4;
/// The peak is taken at each allocation of this size, and whenever the count is read.
const LARGE_BYTES: isize = 16 << 10;

/// A cache line of its own, so that threads do not slow each other.
#[repr(align(128))]
struct Stripe(AtomicIsize);

static STRIPES: [Stripe; 1 << STRIPE_BITS] = [const { Stripe(AtomicIsize::new(0)) }; _];
static PEAK_BYTES: AtomicU64 = AtomicU64::new(0);
static LIMIT_BYTES: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

#[inline]
fn count(change: isize) {
    // The stack's address tells threads apart. A thread-local would allocate on some systems.
    let megabyte = std::ptr::from_ref(&change).addr() as u64 >> 20;
    let stripe = megabyte.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - STRIPE_BITS);
    STRIPES[stripe as usize].0.fetch_add(change, Relaxed);
    if change >= LARGE_BYTES {
        used_bytes();
    }
}

#[inline]
fn counted(block: *mut u8, change: isize) -> *mut u8 {
    if !block.is_null() {
        count(change);
    }
    block
}

// SAFETY: each call goes to the system's allocator unchanged, and counting neither allocates nor unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same.
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same.
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's contract is the same.
        counted(unsafe { System.realloc(block, layout, size) }, size as isize - layout.size() as isize)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn used_bytes() -> u64 {
    let used = STRIPES.iter().fold(0, |sum: isize, stripe| sum.wrapping_add(stripe.0.load(Relaxed))).max(0) as u64;
    if used > PEAK_BYTES.load(Relaxed) {
        PEAK_BYTES.fetch_max(used, Relaxed);
    }
    used
}

/// Since the last time that no engine was running.
pub fn peak_bytes() -> u64 {
    used_bytes();
    PEAK_BYTES.load(Relaxed)
}

/// Of all running engines together.
pub fn limit_bytes() -> u64 {
    LIMIT_BYTES.load(Relaxed)
}

pub fn spare_bytes() -> u64 {
    limit_bytes().saturating_sub(used_bytes())
}

/// One engine's part of the limit.
pub struct Allowance(u64);

impl Allowance {
    /// The config is read after the block table, which a large mod pack needs a raised limit for.
    const BEFORE_CONFIG_BYTES: u64 = 64 << 30;

    pub fn open() -> Self {
        if LIMIT_BYTES.fetch_add(Self::BEFORE_CONFIG_BYTES, Relaxed) == 0 {
            PEAK_BYTES.store(0, Relaxed);
        }
        Self(Self::BEFORE_CONFIG_BYTES)
    }

    pub fn set(&mut self, bytes: u64) {
        LIMIT_BYTES.fetch_add(bytes.wrapping_sub(std::mem::replace(&mut self.0, bytes)), Relaxed);
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.set(0);
    }
}
