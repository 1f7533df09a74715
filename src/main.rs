//! The `hex` command.

fn main() -> std::process::ExitCode {
    hexboard::cli::main()
}
