"""The workbench: a module for each question that a user asks of a corpus.

Of coordinations: `binomials` lists them and `stimuli` chooses among them. `groups`, `trend`,
`pair_sets` and `compare` divide their counts, and `irreversibility` is Mollin's study.
Of any word or pattern: `concordance/`, `frequencies`, `collocates` and `sketch`.
`keyness` serves both, and `corrections` records where the extraction went wrong.
"""
