//! The `camwheel` command, with the bundled games.

fn main() -> std::process::ExitCode {
    camwheel::main(camwheel_games::lab())
}
