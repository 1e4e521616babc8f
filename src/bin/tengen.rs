//! The command line.

fn main() -> std::process::ExitCode {
    tengen::internal::cli_main()
}
