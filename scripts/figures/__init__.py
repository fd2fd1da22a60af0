"""Regenerates the docs' measured tables and charts: see docs/guides/sweeps.md."""
