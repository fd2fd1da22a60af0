// A variable of each kind that --load must tell apart.
#include <stdbool.h>

#include "csram.h"

typedef volatile uint16_t sample;
typedef sample row[3];
enum colour { RED = -1, GREEN, BLUE };

uint16_t u16[16];
int8_t i8[4];
char text[8];
int64_t i64[2];
uint64_t u64[2];
float f32[4];
double f64[2];
long double quad[1];
bool flags[4];
int scalar;
int grid[2][3];
int16_t cube[2][3][4];
row rows[2];
enum colour colours[3];
_Atomic unsigned counter;
void *pointers[2];
struct {
  int16_t re, im;
} pairs[3];
struct {
  uint8_t tag;
  uint32_t value;
} mixed;
struct {
  unsigned low : 4, high : 28;
} bits;
CSRAM_DATA csram_line_t lines[2];
const int fixed[2] = {1, 2};
const volatile int tunable[2] = {1, 2};
static int folded[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static volatile short hidden[2];

extern uint16_t assembled[];
__asm__(
    ".pushsection .data.assembly, \"awR\"\n"
    ".globl assembled, bare\n"
    ".balign 4\n"
    "assembled: .space 8\n"
    "bare: .space 16\n"
    ".size assembled, 8\n"
    ".size bare, 16\n"
    ".popsection");

int main(void) { return folded[scalar] - 1 + hidden[0] + assembled[0]; }
