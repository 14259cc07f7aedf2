"""The draft checker.

`drafts` reads a file's prose, and `candidates` finds the items in it that could change places.
`rules` puts those to the `house` style, to the `settled` orders of the language, to the ranks of
`modifiers` and to the draft's own `consistency`, and excuses what carries `meaning`. `findings`
words each verdict and adds its `fixes`. `check` does that for files, and `server` for an editor.
"""
