"""The C-SRAM's instruction set: its table and its encoding."""
