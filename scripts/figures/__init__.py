"""Regenerates the docs' measured tables and charts: see docs/sweeps.md."""
