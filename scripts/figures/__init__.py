"""Regenerates the docs' measured tables and charts: see CONTRIBUTING.md."""
