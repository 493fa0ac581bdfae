//! What an editor talks to: a language server and a debug adapter, each on a pair of streams.

pub mod dap;
pub mod folders;
pub mod lsp;
pub mod sources;
pub mod wire;
