//! Chain files. Whatever is read must be written as DRN that reads back with as many states.

#![no_main]

use oddsmith::markov::format::{Form, Model, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = oddsmith::base::text::decode(bytes) else {
        return;
    };
    // The length picks one more set of options, so that any file can serve as a seed.
    let other = ReadOptions::default()
        .with_transpose(bytes.len() % 2 == 0)
        .with_form(Form::ALL.get(bytes.len() % 7).copied());
    for options in [ReadOptions::default().with_repair(true), other] {
        if let Ok(model) = Model::parse_with(&text, options) {
            let _ = (model.start(), model.select("1"), model.to_csv());
            let again = Model::parse(&model.to_drn()).unwrap();
            assert_eq!(again.names().len(), model.names().len());
        }
    }
});
