//! Assembly text, to and from images. It knows instructions only through the instruction table.

mod assembler;
mod bytes;
mod declarations;
mod disassembler;
mod line;
mod linking;
mod names;
mod operands;
mod pools;

pub use assembler::{MAX_ASSEMBLY_BYTES, assemble};
pub use disassembler::disassemble;
