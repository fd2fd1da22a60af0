// The steps that only let the C-SRAM start its work early. The CPU does each job when it is due.
#include "../poly.h"

void mlkem_begin(void) {}
void mlkem_forget_polys(void) {}
void mlkem_prepare_ntt(bool inverse_too) { (void)inverse_too; }
void mlkem_matrix_squeeze(unsigned first_row, unsigned count) { (void)first_row, (void)count; }
void mlkem_matrix_sample(unsigned first_row, unsigned count) { (void)first_row, (void)count; }

void mlkem_noise_squeeze(const uint8_t *seed, unsigned count1, unsigned count2) {
  (void)seed, (void)count1, (void)count2;
}
