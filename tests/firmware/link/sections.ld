/* Code and constants stay in flash. Every static starts at zero, so there is nothing to copy. */
ENTRY(_start)
SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.*) } > FLASH
  .rodata : { *(.rodata .rodata.* .srodata*) } > FLASH
  .data : { *(.data .data.* .sdata*) } > RAM
  .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.* .sbss*) . = ALIGN(4); __stack_low = .; } > RAM
  __stack_high = ORIGIN(RAM) + LENGTH(RAM);
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "a static has a first value, which nothing would copy")
