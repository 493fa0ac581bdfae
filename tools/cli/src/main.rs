//! The `camwheel` command.

fn main() {}
