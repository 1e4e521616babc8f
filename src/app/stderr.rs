//! Lines for people, on standard error.

/// As `eprintln!`, which would panic if standard error were closed or full. Nobody could be told of that, and it is
/// no reason to lose the work.
macro_rules! tell {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

pub(crate) use tell;
