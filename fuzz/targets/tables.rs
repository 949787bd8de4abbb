//! Any bytes as a table: delimited text in any encoding, lists and nested JSON.
#![no_main]

mod sheets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sheets::read(bytes, None));
