"""Released names: what the documented functions raise."""

from csram.support.errors import CsramError, InputError, RunError

__all__ = ["CsramError", "InputError", "RunError"]
