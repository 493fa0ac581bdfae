/* Adds Camwheel's busiest code to what agb copies to the fast RAM. */
OVERWRITE_SECTIONS {
  .iwram : {
    *(.iwram .iwram.* .text_iwram .text_iwram.*)
    INCLUDE camwheel_fast_ram.ld
    . = ALIGN(4);
  } > iwram AT> rom
}

/* The stack grows down towards it, and nothing checks that as the game runs. */
ASSERT(SIZEOF(.iwram) <= 20K, "the fast RAM has too little left for the stack")
