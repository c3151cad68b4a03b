//! The `word-ladder` command.

fn main() -> std::process::ExitCode {
    word_ladder::main()
}
