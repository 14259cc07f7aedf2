"""How a user marks a gap in typed text: with one underscore or several, as in "the _ sat".

It imports nothing of the model, so that `order` and the command line can use it and start quickly.
"""

import re

# Underscores that touch a word mark emphasis, or are part of it.
GAP = re.compile(r"(?<!\w)_+(?!\w)")
# In running prose, emphasis may also start or end at punctuation, as in _"Never!"_ So a gap there
# has a space before it, and no quoted word after it. Brackets or quotation marks may enclose it.
_GAP_IN_PROSE = re.compile(rf"(?<!\S)[^\w\s]*{GAP.pattern}(?![^\w\s.,;:!?]+\w)")


def before_gap(prose: str) -> str:
    """The text up to its first gap, or all of it if it has none."""
    return _GAP_IN_PROSE.split(prose, 1)[0]
