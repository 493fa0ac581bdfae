//! WebAssembly, under `runners/wasm.mjs`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn put(byte: u8);
    safe fn leave(is_success: bool) -> !;
}

/// Writes to the host's standard output.
pub fn print(text: &[u8]) {
    text.iter().for_each(|&byte| put(byte));
}

/// Ends the host.
pub fn exit(is_success: bool) -> ! {
    leave(is_success)
}

/// There is nothing to count with, so the cost is 0.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, u32) {
    (work(), 0)
}
