"""Users' extensions: writing a new one, and checking and pricing it."""
