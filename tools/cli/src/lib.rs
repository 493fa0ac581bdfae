//! The library behind the `camwheel` command.
