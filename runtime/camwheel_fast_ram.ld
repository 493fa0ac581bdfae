/* The code in which a frame spends its time, for a linker script to put in fast RAM: see docs/gba.md.

   It is chosen by module. A function in one of these stays out if it is `#[cold]`, since its section is then
   `.text.unlikely.NAME`. The linker has dropped whatever the firmware does not call. */

/* The interpreter. */
*(.text._*camwheel_vm*interpreter* .rodata._*camwheel_vm*interpreter*)

/* What translated code calls. Its routines, and the pass that inlines them, stay out: they grow with the program. */
*(.text._*camwheel_runtime6native7machine*)

/* The scheduler and the pool. */
*(.text._*camwheel_runtime5frame* .text._*camwheel_runtime8schedule* .text._*camwheel_runtime*bridge*)
*(.text._*camwheel_runtime4pass* .text._*camwheel_runtime4pool* .text._*camwheel_runtime7context*)

/* The compiler's division of 32 bits, and its copying and clearing of whole words. */
*(.text._*compiler_builtins*u32_div_rem* .text._*compiler_builtins*divsi3* .text._*compiler_builtins*divmodsi4*)
*(.text.__aeabi_*idiv* .text.__*divsi3 .text.__*divmodsi4)
*(.text.__aeabi_memcpy[48] .text.__aeabi_memclr[48] .text._*compiler_builtins*__aeabi_mem???[48]*)

/* Serious Sam Advance's look-ups in a map, rays and searches for room. */
*(.text._*camwheel_runtime3ssa3map6lookup* .text._*camwheel_runtime3ssa3map4side* .text._*camwheel_runtime3ssa4math8division*)
*(.text._*camwheel_runtime3ssa5space3ray* .text._*camwheel_runtime3ssa5space8geometry* .text._*camwheel_runtime3ssa5space5query*)
*(.text._*camwheel_runtime3ssa5space7contact* .text._*camwheel_runtime3ssa5space9crossings*)
