// Faulty stand-ins, of which the linker's --wrap chooses some.
#include "../lib/bytes.h"
#include "csram.h"
#include "csram_dma.h"
#include "masking/shares.h"
#include "matrix/in_ram.h"

uint32_t __wrap_frodo_difference(frodo_matrix *left, frodo_matrix *right) {
  for (size_t i = 0; i < left->count; i++) {
    if ((left->entries[i] ^ right->entries[i]) & FRODO_Q_MASK) return 1;
  }
  return 0;
}

static uint16_t copy[FRODO_LARGE_ENTRIES] CSLIB_WORD_ALIGNED;

static inline __attribute__((always_inline)) void branch_on(frodo_matrix *matrix) {
  frodo_export((uint8_t *)copy, matrix);
  for (size_t i = 0; i < FRODO_SMALL_ENTRIES; i++) {
    if (copy[i] & 1) __asm__ volatile("nop");
  }
}

// It branches on the mask alone, and keeps a copy of it.
void __real_frodo_split(frodo_matrix *st);
void __wrap_frodo_split(frodo_matrix *st) {
  __real_frodo_split(st);
  branch_on(&FRODO_MASK);
}

// These do the same with S, in key generation and in decapsulation.
void __real_frodo_add_as(frodo_matrix *b, frodo_matrix *st);
void __wrap_frodo_add_as(frodo_matrix *b, frodo_matrix *st) {
  branch_on(st);
  __real_frodo_add_as(b, st);
}

void __real_frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st);
// Weak, since masking has its own.
__attribute__((weak)) void __wrap_frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st) {
  branch_on(st);
  __real_frodo_set_bs(w, b, st);
}

#if CSRAM_HAS_DMA && CSRAM_HAS_TILE
// It has the DMA look the message up in a table, and leaves the message in the tile and the
// transposer, which the real products leave empty.
void __real_frodo_add_entries(frodo_matrix *matrix, const uint16_t *entries);
void __wrap_frodo_add_entries(frodo_matrix *matrix, const uint16_t *entries) {
  CSRAM_DATA static csram_line_t found;
  for (size_t i = 0; i < FRODO_SMALL_ENTRIES; i++) {
    csram_dma_in(&found, &copy[entries[i] >> 8], sizeof *copy);
    _cm_bcast16_r(entries[i] >> 8);
    _cm_touter16_rr();
  }
  __real_frodo_add_entries(matrix, entries);
}
#endif

void __wrap_frodo_wipe_stack_and_registers(void) {}
void __wrap_frodo_products_wipe(void) { csram_scrub(); }
void __wrap_frodo_noise_wipe(void) {}
void __wrap_cslib_fips202_wipe(void) { _cm_sync(); }
void __wrap_frodo_resident_destroy(void) {}
