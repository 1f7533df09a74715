//! The `hex` command.

fn main() {
    hexboard::cli::main()
}
