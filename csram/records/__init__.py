"""One schema for each result, which both writes it and reads it."""
