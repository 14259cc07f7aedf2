"""Finds coordinations. `extractor` chooses the method, and `rules` has what all methods share.

With a tree or tags, `annotated` finds pairs of words and `annotated_items` phrase pairs and lists.
`spacy_parser` gives raw text such a tree. Raw English otherwise goes to `detector`, which runs
`binomial_detector`, `item_detector` and `adjective_detector` on `windows` of tokens.
"""
