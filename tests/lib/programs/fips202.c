// Makes the calls that the host lists, until a step of zeros.
#include "lib/fips202.h"

enum { END, BEGIN, ABSORB, SQUEEZE, WIPE };

static const uint32_t kFunctions[] = {CSRAM_SHAKE128,  CSRAM_SHAKE256,  CSRAM_SHA3(224),
                                      CSRAM_SHA3(256), CSRAM_SHA3(384), CSRAM_SHA3(512)};

uint32_t steps[4096][3];  // the call; a function or an offset; a length
uint8_t message[1024], output[1 << 15];

int main(void) {
  for (size_t i = 0; steps[i][0] != END; i++) {
    const uint32_t call = steps[i][0], at = steps[i][1], length = steps[i][2];
    if (call == BEGIN) cslib_fips202_begin(kFunctions[at]);
    if (call == ABSORB) cslib_fips202_absorb(message + at, length);
    if (call == SQUEEZE) cslib_fips202_squeeze(output + at, length);
    if (call == WIPE) cslib_fips202_wipe();
  }
  return 0;
}
