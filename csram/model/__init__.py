"""The numpy model of the C-SRAM."""
