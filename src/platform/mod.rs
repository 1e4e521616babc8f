//! All that differs between a desktop, a phone and a browser: vector kernels, the clock, entropy, threads and
//! memory pages. The library reaches these only through here. Unsafe code lives here and nowhere else.

mod entropy;
pub mod pages;
pub mod simd;
pub mod threads;

pub use entropy::new_rng;
pub use threads::{Helpers, Stop};
/// The standard library's clock, except in a browser, where that one panics.
pub use web_time::Instant;
