// Start-up code. The host has loaded every segment and zeroed .bss, in RAM and in the C-SRAM alike.

  .section .text.start, "ax"
  // A program in assembly may bring its own.
  .weak _start
  .type _start, @function
  .balign 4  // the core boots from a whole word
_start:
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, __stack_top
  la tp, __tls_base
  call csram_start
  .size _start, . - _start
