//! The `knightly` command.

fn main() -> std::process::ExitCode {
    knightly::run_command()
}
