"""The text as one array of tokens, and the one matcher that searches it.

`text` reads a selection's tokens from the store, `patterns` makes tests of what a user types, and
`search` gives the spans that pass them. `whole_text` holds a selection in memory, for a model that
asks many questions of it.
"""
