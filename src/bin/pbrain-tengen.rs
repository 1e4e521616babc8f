//! The engine for Gomocup managers, which pick the protocol by the `pbrain-` in its name.
//! It ignores its arguments, because some GUIs add their own.

fn main() -> std::process::ExitCode {
    tengen::internal::return_large_blocks();
    tengen::internal::run_stdio()
}
