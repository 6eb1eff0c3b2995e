//! Feeds any bytes to the YAML and JSON loaders and the schema readers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| crdsmith::fuzzing::read(bytes));
