"""A simulated RISC-V SoC with a computational SRAM, running FrodoKEM."""
