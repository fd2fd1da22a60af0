"""A simulated RISC-V SoC with a computational SRAM, running FrodoKEM."""

__version__ = "0.2.0"
