//! All that differs between a desktop, a phone and a browser. Unsafe code lives here and nowhere else.

mod pages;
pub mod simd;

pub use pages::prefer_large_pages;
#[cfg(feature = "cli")]
pub use pages::return_large_blocks;
