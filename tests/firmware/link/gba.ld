ENTRY(_start)
MEMORY {
  EWRAM : ORIGIN = 0x02000000, LENGTH = 256K
  IWRAM : ORIGIN = 0x03000000, LENGTH = 32K - 256
  ROM : ORIGIN = 0x08000000, LENGTH = 32M
}
SECTIONS {
  .header : { KEEP(*(.start)) } > ROM
  /* The start-up copies this to the fast RAM. It must come before .text, which would take everything. */
  .data : ALIGN(4) {
    __data_start = .;
    INCLUDE camwheel_fast_ram.ld
    *(.data .data.*)
    . = ALIGN(4);
    __data_end = .;
  } > IWRAM AT> ROM
  __data_source = LOADADDR(.data);
  .text : { *(.text .text.*) } > ROM
  .rodata : { *(.rodata .rodata.*) } > ROM
  /* A whole game's state is too large for the fast RAM. */
  .ewram (NOLOAD) : { *(.bss.*LARGE_STATE*) } > EWRAM
  .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.*) . = ALIGN(4); __stack_low = .; } > IWRAM
  __stack_high = ORIGIN(IWRAM) + LENGTH(IWRAM);
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
