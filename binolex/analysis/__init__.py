"""The workbench: lists of binomials and concordances."""
