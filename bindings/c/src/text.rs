//! C's strings.

use std::ffi::{CStr, c_char};

use crate::status::{Failure, TengenStatus, needed};

/// The release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn tengen_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The pointer must be null, or point to a string that ends in a zero and outlives the call.
pub unsafe fn from_c<'a>(text: *const c_char, name: &str) -> Result<&'a str, Failure> {
    needed((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure(TengenStatus::Syntax, format!("{name} is not UTF-8")))
}
