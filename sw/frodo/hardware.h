// The optional built-in extensions that the hardware has. A user's extension may have the name of
// one, and then that one's macros are absent.
#ifndef FRODO_HARDWARE_H
#define FRODO_HARDWARE_H

#include "csram.h"

#if CSRAM_HAS_TILE && defined(CM_TOUTER16_MM) && defined(CM_TILE_SHIFT_MM)
#define FRODO_HAS_TILE 1
#else
#define FRODO_HAS_TILE 0
#endif

#if CSRAM_HAS_RANKING && defined(CM_RANKALL16_MMM) && defined(CM_RANKNEG16_MMM)
#define FRODO_HAS_RANKING 1
#else
#define FRODO_HAS_RANKING 0
#endif

// The DMA changes the order of the core's steps, so all files of in_csram/ and kem.c must agree.
#if defined(FRODO_WANTS_DMA) && CSRAM_HAS_DMA && defined(CM_DMA_IN_M) && defined(CM_DMA_OUT_M)
#define FRODO_USES_DMA 1
#else
#define FRODO_USES_DMA 0
#endif

#endif
