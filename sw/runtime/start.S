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
#ifdef CSRAM_OWN_LAYOUT
  // A user's linker script may load data at one address and use it at another.
  .irp number, 0, 1, 2, 3
  lui a0, %hi(__csram_copy\number\()_to)
  addi a0, a0, %lo(__csram_copy\number\()_to)
  lui a1, %hi(__csram_copy\number\()_from)
  addi a1, a1, %lo(__csram_copy\number\()_from)
  lui a2, %hi(__csram_copy\number\()_bytes)
  addi a2, a2, %lo(__csram_copy\number\()_bytes)
  call memmove
  .endr
#endif
  call csram_start
  .size _start, . - _start
