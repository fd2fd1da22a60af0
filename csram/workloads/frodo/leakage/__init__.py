"""A fixed-against-random t-test on simulated leakage."""
