"""Released names: copies of the built-in engines' models import them."""

from csram.model.generators import Trivium, Xoshiro

__all__ = ["Trivium", "Xoshiro"]
