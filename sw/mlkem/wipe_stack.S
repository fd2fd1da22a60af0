// The wipe that ends every operation.
#include "../lib/wipe_stack.inc"

// Each implementation defines more than its deepest call chain takes, which a test checks.
cslib_define_stack_wipe mlkem_wipe_stack_and_registers, MLKEM_STACK_BYTES
