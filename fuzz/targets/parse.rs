//! Any bytes must parse or give an error.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    cxgo_rs_fuzz::run(input, |front_end, spec| front_end.parse(spec, &front_end.preprocess(spec)?).map(drop));
});
