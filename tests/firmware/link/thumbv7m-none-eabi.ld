/* MPS2 AN385, held to what a mid-range Cortex-M3 has */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
INCLUDE sections.ld
