"""The SQLite file: opening it, its format, and a user's own queries."""
