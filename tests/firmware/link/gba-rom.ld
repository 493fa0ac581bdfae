/* Given before gba.ld, this keeps the code in ROM and leaves the fast RAM to the stack. */
SECTIONS { .rom : { *(.text .text.*) } > ROM } INSERT AFTER .header;
