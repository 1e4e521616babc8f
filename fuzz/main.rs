//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. `fuzz/run` builds it.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let target = tengen::internal::TARGETS.iter().find(|target| target.0 == name);
    target.expect("FUZZ_TARGET names a target of src/app/fuzz/mod.rs").1(bytes);
});

#[cfg(not(fuzzing))]
fn main() {
    eprintln!("this program needs the compiler flags that fuzz/run gives it");
}
