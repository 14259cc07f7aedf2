"""Commands, the shell and rendering. No SQL and no mathematics."""
