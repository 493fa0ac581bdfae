//! How large a program may be. Passing a limit ends the analysis at once.

/// Bytes in one source file, as saved.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// What to do about a file that has more.
pub(crate) const SPLIT: &str =
    "split it into several files, and join them with `use \"part.ctl\";`";
/// Files and modules in one program, the first included.
pub const MAX_FILES: usize = 256;
/// Characters in a name.
pub const MAX_NAME_LENGTH: usize = 255;
/// Bytes in a string, which is what an image's symbol can hold.
pub const MAX_STRING_BYTES: usize = 65_535;
/// Bytes of `quirk` reasons in the debug data, which repeats one for each stretch of its code.
pub const MAX_REASON_BYTES: usize = 16 << 20;
/// Blocks, brackets and prefix operators inside one another. Every pass recurses over these.
pub const MAX_NESTING: usize = 128;
/// Operations that each hold the one before, as in `a + b + c` or `a.b.c`, with the blocks around them.
pub const MAX_CHAIN: usize = 256;
/// Functions in one chain of calls.
pub const MAX_CALL_DEPTH: usize = 128;
/// Functions that stand in constants as values.
pub const MAX_FUNCTION_VALUES: usize = 4096;
/// Functions with a `max`.
pub const MAX_RECURSIVE_FUNCTIONS: usize = 64;
/// The `max` of a function.
pub const MAX_RECURSIVE_CALLS: usize = 4096;
/// Slots in all the pools.
pub const MAX_POOL: usize = 65_535;
/// Pools, the default one included.
pub const MAX_POOLS: usize = camwheel_vm::image::MAX_POOLS;
/// Controllers with a `max`.
pub const MAX_LIMITED_CONTROLLERS: usize = 200;
/// States of one controller: one for each number, and the catch-all.
pub const MAX_STATES: usize = 257;
/// Behaviours of one controller.
pub const MAX_BEHAVIOURS: usize = 16;
/// Bytes of behaviours, counted for each controller that has them.
pub const MAX_BEHAVIOUR_BYTES: usize = 4 << 20;
/// Fields in a struct, with those of the structs in it.
pub const MAX_STRUCT_FIELDS: usize = 256;
/// Structs inside one another.
pub const MAX_STRUCT_DEPTH: usize = 8;
/// Words in an entity, the three built-in ones included.
pub const MAX_ENTITY_WORDS: usize = 256;
/// Words of globals, inputs, options and params.
pub const MAX_GLOBAL_WORDS: usize = 65_535;
/// Words of the constant arrays that are indexed at run time.
pub const MAX_TABLE_WORDS: usize = 65_535;
/// Words in one array.
pub const MAX_ARRAY_WORDS: usize = 65_535;
/// Arrays inside one another.
pub const MAX_DIMENSIONS: usize = 8;
/// Words in an array that is copied whole or held in a variable.
pub const MAX_COPY_WORDS: usize = 64;
/// Words in all of a program's array values and lists of kinds. A short name can stand for many words.
pub const MAX_EXPANDED_WORDS: usize = 500_000;
/// Parameters, and results, of an extern, event or export.
pub const MAX_HOST_WORDS: usize = 8;
/// Exports in one program.
pub const MAX_EXPORTS: usize = camwheel_vm::ExportId::LIMIT as usize;
/// Kinds of one controller.
pub const MAX_KINDS: usize = 256;
/// Turns of one loop.
pub const MAX_TURNS: usize = i32::MAX as usize;
/// Frames that a goal may allow.
pub const MAX_GOAL_FRAMES: usize = i32::MAX as usize;
/// Errors reported in one run, and warnings likewise.
pub const MAX_DIAGNOSTICS: usize = 100;
/// Words that one `log` shows, each element of an array among them.
pub const MAX_LOG_WORDS: usize = 64;
/// `data` declarations.
pub const MAX_DATA: usize = 64;
/// Ops in one script format.
pub const MAX_OPS: usize = 1024;
/// Stacks in one script format.
pub const MAX_STACKS: usize = 8;
/// Operands of one op, or of a header.
pub const MAX_OPERANDS: usize = 64;
/// Bytes in the tokens of one operand, stack or `thread`, which is written out at each use.
pub const MAX_REPEATED_BYTES: usize = 256;
