"""Code, mathematics and templates that a markup's own parser would take for prose."""

import re
from bisect import bisect_right

_IN_ONE_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n)){0,2000}?"
_IN_ANY_PAGE = [
    r"\{%-? *(highlight|comment)\b(?s:.*?)(?:end\1|\Z)",
    rf"\{{\{{{_IN_ONE_PARAGRAPH}\}}\}}|\{{%{_IN_ONE_PARAGRAPH}%\}}",
    rf"\\\({_IN_ONE_PARAGRAPH}\\\)|\$\${_IN_ONE_PARAGRAPH}\$\$",
    rf"<(code|samp|kbd|math)\b{_IN_ONE_PARAGRAPH}</\2>",
]
_IN_MARKDOWN = [
    r"^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z)",
    rf"(?<!`)(?P<ticks>`+)(?!`){_IN_ONE_PARAGRAPH}(?<!`)(?P=ticks)(?!`)",
    r"~~[^~\n]{1,2000}~~",  # struck out, and so no longer the writer's
    # Pandoc's rule, by which "$5 and $6" is not mathematics.
    r"(?<!\\)\$(?=\S)[^$\n]{1,300}(?<=\S)\$(?!\d)",
    # Of MDX, and attribute lists.
    r"^(?:import|export) .*(?:[;{(\[=]|from ['\"]).*|\{(?!/\* *binolex)[^{}\n]{0,300}\}",
]
_PATTERNS = {
    "html": re.compile("|".join(_IN_ANY_PAGE)),
    "markdown": re.compile("|".join(_IN_ANY_PAGE + _IN_MARKDOWN), re.MULTILINE),
    "rst": re.compile(r"``[^`\n]+``"),
    "latex": re.compile(r"\\verb\*?(\W).*?\1"),
}


class Embedded:
    """Whether an offset in a source lies in any of them."""

    def __init__(self, source: str, markup: str) -> None:
        found = _PATTERNS[markup].finditer(source) if markup in _PATTERNS else ()
        self._edges = [edge for match in found for edge in match.span()]

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1
