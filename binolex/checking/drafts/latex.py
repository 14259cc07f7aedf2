"""LaTeX, through pylatexenc, without its comments, mathematics, code and references."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.macrospec import MacroSpec

from binolex.corpus.readers.items import OMISSION
from binolex.corpus.readers.pieces import Piece, Setting, set_as

# These are blanked before parsing, since their content need not be LaTeX.
_VERBATIM = re.compile(
    r"(?s)(?P<kept>\\[\\%]|%[^\n]*)"
    r"|\\begin\{(?P<name>(?:[Vv]erbatim|lstlisting|minted|comment|alltt|filecontents)\*?)\}"
    r".*?(?:\\end\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline(?:\[[^]\n]*\])?|mintinline\{\w+\})(?![a-zA-Z{])"
    r"(?:(?P<mark>\S)[^\n]*?(?P=mark))?"
    r"|\\iffalse\b.*?(?:\\fi\b|\Z)|\\end\{document\}.*|(?:(?<=\\url\{)|(?<=\\href\{))[^{}\n]+"
)
_NOT_PROSE = re.compile(r"equation|align|gather|multline|eqnarray|math|tikz|algorithm|thebiblio")
_STYLES = re.compile(
    r"emph|text(?:it|bf|sc|sl|sf|rm|up)|underline|mbox|it|bf|em|sc|itshape|bfseries"
)
_HEADINGS = r"(?:sub)*(?:section|paragraph)|chapter|part|(?:frame)?title|item"
_BLOCKS = re.compile(rf"{_HEADINGS}|caption|footnote(?:text)?|par")
_QUOTATIONS = re.compile(r".*quot(?:e|ation)\*?|verse|epigraph")
_LABELS = re.compile(rf"{_HEADINGS}|tabular.*|longtable")
# Of these, only the last argument is prose.
_WRAPPERS = {
    "href": "{{",
    "textcolor": "[{{",
    "colorbox": "[{{",
    "enquote": "*{",
    "parbox": "[{{",
    "multicolumn": "{{{",
    "multirow": "{{{",
    "resizebox": "{{{",
    "scalebox": "{{",
}
_SPACES = {" ", ",", "\\", "\n", "newline", "noindent", "centering", "small", "large", "Large"}
_TYPED_AS = {"~": " ", "&": "\n\n", "``": '"', "''": '"', "--": "–", "---": "—"}
# It starts inside a word, since a macro with no braces takes only one letter.
_PLAIN_RUN = re.compile(r"(?<=\w)(?:[^\\{}\[\]$%&~`'-]+|`(?!`)|'(?!')|-(?!-))++")


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """pylatexenc takes a character at a time, and copies the text so far for each."""

    def get_token(self, pos: int, *arguments: Any, **options: Any) -> Any:
        if self.s[pos : pos + 1].isalpha() and (run := _PLAIN_RUN.match(self.s, pos)):
            return latexwalker.LatexToken("char", run[0], pos, len(run[0]), pre_space="")
        return super().get_token(pos, *arguments, **options)


def pieces(source: str) -> Iterator[Piece]:
    blanked = _VERBATIM.sub(lambda code: code["kept"] or ".".ljust(len(code[0])), source)
    context = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, arguments in _WRAPPERS.items()]
    context.add_context_category("wrappers", macros, prepend=True)
    start = max(blanked.find("\\begin{document}"), 0)
    nodes, _, _ = _Walker(blanked, context).get_latex_nodes(start)
    return _pieces(nodes)


def _pieces(nodes: Iterable[Any]) -> Iterator[Piece]:
    is_argument = False  # whether a group belongs to a macro that the parser does not know
    for node in filter(None, nodes):
        if isinstance(node, latexwalker.LatexGroupNode):
            yield from () if is_argument else _pieces(node.nodelist)
            continue
        is_argument = False
        if isinstance(node, latexwalker.LatexCharsNode):
            yield Piece(node.pos, node.chars)
        elif isinstance(node, latexwalker.LatexSpecialsNode):
            yield Piece(node.pos, _TYPED_AS.get(node.specials_chars, OMISSION))
        elif isinstance(node, latexwalker.LatexEnvironmentNode):
            yield Piece(node.pos, "\n\n")
            if not _NOT_PROSE.search(node.environmentname):
                yield from set_as(_setting(node.environmentname), _pieces(node.nodelist))
            yield Piece(node.pos, "\n\n")
        elif isinstance(node, latexwalker.LatexMacroNode):
            name = node.macroname
            is_known = _STYLES.fullmatch(name) or _BLOCKS.fullmatch(name)
            is_argument = not (is_known or name in _SPACES or name in _WRAPPERS)
            yield from set_as(_setting(name), _macro(node))
        elif not isinstance(node, latexwalker.LatexCommentNode):
            yield Piece(node.pos, OMISSION)


def _setting(name: str) -> Setting:
    """Of what a macro or an environment holds."""
    if _QUOTATIONS.fullmatch(name):
        return "quotation"
    return "label" if _LABELS.fullmatch(name) else "body"


def _macro(node: Any) -> Iterator[Piece]:
    name, arguments = node.macroname, node.nodeargd.argnlist if node.nodeargd else []
    if _STYLES.fullmatch(name):
        yield from _pieces(arguments)
    elif name in _WRAPPERS:
        yield from _pieces(arguments[-1:])
    elif _BLOCKS.fullmatch(name):
        for argument in arguments:
            yield Piece(node.pos, "\n\n")
            yield from _pieces([argument])
        yield Piece(node.pos, "\n\n")
    else:
        yield Piece(node.pos, " " if name in _SPACES else " & " if name == "&" else OMISSION)
