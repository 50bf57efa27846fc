//! Text pasted into each table that takes it.

#![no_main]

use neuroid_lab::{Edit, Map};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for link in ["#net", "#assignment", "#filter"] {
        let mut run = neuroid_fuzz::open(link).expect("the defaults open");
        let fields = [("act", "paste".into()), ("item", 0u32.into()), ("value", text.into())];
        let edit = Edit::read(Map::from(fields.map(|(key, value)| (key.into(), value))).into());
        if edit.and_then(|edit| run.edit(edit)).is_ok() {
            neuroid_fuzz::exercise(&mut run);
        }
    }
});
