"""ML-KEM, of FIPS 203: its parameters, its numpy model and its firmware."""
