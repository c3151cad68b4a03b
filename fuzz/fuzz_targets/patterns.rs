#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| word_ladder::fuzzing::patterns(bytes));
