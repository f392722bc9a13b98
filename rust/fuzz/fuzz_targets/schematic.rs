//! Any schematic file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match corbel_formats::Build::from_bytes(bytes.to_vec()) {
        Ok(build) => {
            assert!(build.cells.is_sorted_by(|a, b| a.0 < b.0));
            for (pos, state) in build.cells {
                assert!(
                    [(pos.x, build.size.x), (pos.y, build.size.y), (pos.z, build.size.z)]
                        .iter()
                        .all(|(at, side)| (0..*side).contains(at))
                );
                assert!(!build.table.state(state).air);
            }
        }
        Err(fault) => assert!(!fault.to_string().contains(char::is_control)),
    }
});
