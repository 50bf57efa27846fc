//! Links and scene files, which one reader tells apart.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(mut run) = neuroid_fuzz::open(text) {
        neuroid_fuzz::exercise(&mut run);
    }
});
