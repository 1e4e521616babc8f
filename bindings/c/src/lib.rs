//! The C API. `include/tengen.h` is generated from this crate, and starts with its rules.
//!
//! Most pointers are taken as `Option<&T>` or `Option<Box<T>>`, which have the layout of a pointer that may be null. The
//! header's rules of ownership and threads are what makes that sound.

#![allow(unsafe_code, reason = "exporting a name is unsafe, and so is reading C's strings")]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules once")]

mod engine;
mod position;
mod report;
mod search;
mod solve;
mod status;
mod text;
