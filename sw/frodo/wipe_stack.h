// The wipe that ends every operation.
#ifndef FRODO_WIPE_STACK_H
#define FRODO_WIPE_STACK_H

// Zeroes the dead stack below the caller, and the registers that a call may leave changed.
void frodo_wipe_stack_and_registers(void);

#endif
