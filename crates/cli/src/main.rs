//! The `riddler` program.

fn main() -> std::process::ExitCode {
    riddler_cli::run(std::env::args_os()).into()
}
