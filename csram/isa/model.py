"""Released names: the numpy model, as docs/reference/isa.md gives it."""

from csram.model.machine import Model

__all__ = ["Model"]
