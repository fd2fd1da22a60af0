// The wipe that ends every operation.
#include "../lib/wipe_stack.inc"

// More than the deepest call chain of any operation, which a test checks.
#define WIPED_BYTES 2048

cslib_define_stack_wipe frodo_wipe_stack_and_registers, WIPED_BYTES
