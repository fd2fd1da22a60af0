// The wipe that ends every operation.
#include "../lib/wipe_stack.inc"

// Each implementation sets MLKEM_STACK_BYTES above its deepest call chain, which a test checks.
cslib_define_stack_wipe mlkem_wipe_stack_and_registers, MLKEM_STACK_BYTES
