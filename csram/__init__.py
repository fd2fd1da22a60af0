"""A simulated RISC-V SoC with a computational SRAM, running FrodoKEM.

Scripts start with `from csram import api`.
"""

__version__ = "0.2.0"
