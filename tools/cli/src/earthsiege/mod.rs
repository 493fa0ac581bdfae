//! Earthsiege on the command line.

pub mod formats;
