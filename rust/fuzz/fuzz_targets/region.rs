//! A whole region file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| corbel_fuzz::read_region(bytes));
