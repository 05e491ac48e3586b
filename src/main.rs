//! The `tiaoma` command.

fn main() -> std::process::ExitCode {
    tiaoma::cli::main()
}
