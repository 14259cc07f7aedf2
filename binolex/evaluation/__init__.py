"""Scores the models against gold data: metrics and the tables of the paper."""
