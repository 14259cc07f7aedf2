"""The text as one array of tokens, the pattern language, and the one matcher.

`patterns` reads what a user types, by way of `short_form` or `cql`, into a `tree`. `attributes`
says which types pass each of the tree's tests, and `matcher` finds the matches in a run of tokens.
`search` does that for the `text` of a selection, and gives spans. On those, `frames` counts
what fills many gaps at once, and `sampling` draws an even sample of some words' tokens.
"""
