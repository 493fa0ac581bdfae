//! The hash by which vectors sum up a long run.

/// FNV-1a of 32 bits, over each number's bytes, least first.
pub fn fnv_1a(numbers: impl IntoIterator<Item = u32>) -> u32 {
    let bytes = numbers.into_iter().flat_map(u32::to_le_bytes);
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
