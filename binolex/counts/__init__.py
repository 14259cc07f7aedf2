"""From a selection to counts, with the one damping, the one share and the one interval.

Coordinations: `selecting.counts_of` gives the `interface.Counts` of `text` or of `ngrams`. That
finds a `phrases.Phrase` with its uses, and `damping` makes a `shares.Tally` of those.
`frequency_list` has the totals of all phrases at once.

Tokens: `searching` makes the search for a pattern, `wordings` counts its matches, `words` counts
single words, and `relations` finds a word's collocates by grammar.
"""
