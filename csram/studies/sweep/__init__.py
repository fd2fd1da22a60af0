"""Sweeps: many measurements, each made once, on local cores or a cluster."""
