//! One chunk, from its compression byte on, in a region whose header is sound.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = vec![0; 8192];
    file[..4].copy_from_slice(&[0, 0, 2, 255]);
    file.extend((bytes.len() as u32).to_be_bytes());
    file.extend(bytes);
    corbel_fuzz::read_region(&file);
});
