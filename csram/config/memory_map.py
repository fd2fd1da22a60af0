"""The SoC's addresses. The RTL, the C headers and the linker script are generated from these."""

from csram.isa import encoding

PERIPHERAL_BASE = 0x2000_0000
CSRAM_BASE = 0x4000_0000
RAM_BASE = 0x8000_0000
WINDOW_BASE = encoding.WINDOW_BASE
WINDOW_BYTES = 0x2000_0000

# Peripheral registers: 32 bits each, in this order from PERIPHERAL_BASE.
REGISTERS = {
    "console": "write: prints the low byte",
    "exit": "write: waits for an idle C-SRAM, then ends the run with this exit code",
    "random": "read: the host's next random word",
    "region_begin": "write a name's address: waits for an idle C-SRAM, then opens a region",
    "region_end": "write: waits for an idle C-SRAM, then closes the innermost region",
    "mark_begin": "as `region_begin`, without waiting",
    "mark_end": "as `region_end`, without waiting",
    "phase": "write a name's address: from here on, time in the open regions counts to this phase",
    "bad_pointer": "write: ends the run, naming this pointer as unfit for a C-SRAM instruction",
    "bad_value": "write the upper half, then the lower: a value that does not fit its field",
    "bad_field": "write a message's address: ends the run with that message and `bad_value`",
}
REGISTER_ADDRESSES = {name: PERIPHERAL_BASE + 4 * i for i, name in enumerate(REGISTERS)}
