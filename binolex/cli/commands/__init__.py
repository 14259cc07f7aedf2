"""A module for each group of commands. `binolex.cli.app` registers them."""
