"""Generated files, hardware models, firmware, and what ELF and DWARF say of it."""
