"""FrodoKEM: its variants, its numpy model, and checked runs of its firmware."""
