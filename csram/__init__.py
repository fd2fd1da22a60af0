"""A simulated RISC-V SoC with a computational SRAM, running FrodoKEM and ML-KEM.

Scripts start with `from csram import api`.
"""

__version__ = "0.2.0"
