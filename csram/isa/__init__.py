"""The C-SRAM's instruction set: its table, encoding and numpy model."""
