"""A module for each group of commands. `binolex.cli.main` registers them."""
