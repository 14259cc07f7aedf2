"""Comments in a draft that turn the checker off for a line, a paragraph or a stretch."""

import re

from binolex.checking.drafts.reading import Draft

_COMMENT = re.compile(r"(?i)(?:<!--|/\*|[%#]|\.\.)[\s(]*binolex:\s*(ignore|off|on)\b")


def ignored_lines(draft: Draft) -> set[int]:
    """From 1. An `ignore` that is alone on its line is for the paragraph below."""
    ignored: set[int] = set()
    is_off = awaits_paragraph = is_in_paragraph = False
    for number, line in enumerate(draft.source.split("\n"), 1):
        comment = _COMMENT.search(line)
        is_meant = comment and draft.line_starts[number - 1] + comment.start() not in draft.embedded
        word = comment[1].lower() if comment and is_meant else ""
        is_in_paragraph = bool(line.strip()) and (is_in_paragraph or awaits_paragraph)
        awaits_paragraph &= not is_in_paragraph
        if word == "ignore" and not any(map(str.isalnum, _COMMENT.sub("", line))):
            awaits_paragraph, is_in_paragraph = True, False
        is_off = word == "off" or (is_off and word != "on")
        if is_off or is_in_paragraph or word == "ignore":
            ignored.add(number)
    return ignored
