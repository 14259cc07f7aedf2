"""A language server, which shows an editor the findings of each open draft."""

import asyncio
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from binolex.checking.drafts.reading import MARKUPS, Draft, Markup
from binolex.checking.findings import Slip, review
from binolex.checking.style import Style, style_for
from binolex.checking.usage import Consultant, Consultants
from binolex.corpus.extraction.extractor import OtherLanguageError
from binolex.errors import BinolexError
from binolex.records import Span
from binolex.store.select.selection import Selection

# Seconds in which a later key may come, so that a burst of typing is checked only once.
_PAUSE = 0.02
# For a draft that is not saved yet: what editors call each kind.
_LANGUAGES: dict[str, Markup] = {
    **{markup: markup for markup in get_args(Markup)},
    "plaintext": "text",
    "restructuredtext": "rst",
    "tex": "latex",
    "plaintex": "latex",
}
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]()<>&!#|~:@$]")


@dataclass(frozen=True)
class Shown:
    """One version of a draft, with its slips."""

    version: int | None
    draft: Draft
    codec: PositionCodec  # an editor may count an emoji as one character, two or four
    slips: list[Slip]
    consultant: Consultant | None = None

    @cached_property
    def diagnostics(self) -> list[types.Diagnostic]:
        """One for each slip."""
        return [
            types.Diagnostic(
                place,
                slip.finding.message,
                severity=types.DiagnosticSeverity.Warning,
                code=slip.finding.rule,
                source="binolex",
            )
            for slip, place in zip(self.slips, self.ranges(s.span for s in self.slips), strict=True)
        ]

    def at(self, place: types.Range) -> list[tuple[Slip, types.Diagnostic]]:
        return [
            (slip, own)
            for slip, own in zip(self.slips, self.diagnostics, strict=True)
            if own.range.start <= place.end and place.start <= own.range.end
        ]

    def text_edits(self, slip: Slip) -> list[types.TextEdit]:
        places = self.ranges((edit.start, edit.end) for edit in slip.edits)
        return list(map(types.TextEdit, places, (edit.text for edit in slip.edits)))

    def ranges(self, spans: Iterable[Span]) -> Iterator[types.Range]:
        """The spans are in order, so a long line is measured only once.

        The lines are the draft's, since pygls also ends one at a form feed, and the protocol not.
        """
        measured = units = 0
        for span in spans:
            edges = []
            for offset in span:
                line, column = self.draft.place(offset)
                if measured <= (line_start := offset - column + 1):
                    measured, units = line_start, 0
                units += self.codec.client_num_units(self.draft.source[measured:offset])
                measured = offset
                edges.append(types.Position(line - 1, units))
            yield types.Range(*edges)


class DraftServer(LanguageServer):
    def __init__(self, consultants: Consultants, style: Style | None) -> None:
        super().__init__("binolex", version("binolex"), types.TextDocumentSyncKind.Full)
        self._consultants, self._style = consultants, style
        self.was_shut_down = False
        self._shown: dict[str, Shown] = {}
        self._last_error: dict[str, str] = {}

    def current(self, uri: str) -> Shown | None:
        """The draft is checked now, if it has changed. None if it is not open."""
        if uri not in self._shown:
            return None
        if self._shown[uri].version != self.workspace.get_text_document(uri).version:
            self.publish(uri)
        return self._shown[uri]

    def publish(self, uri: str) -> None:
        shown = self._shown[uri] = self._checked(uri)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, shown.diagnostics, shown.version)
        )

    def forget(self, uri: str) -> None:
        self._shown.pop(uri, None)
        self._last_error.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _checked(self, uri: str) -> Shown:
        document = self.workspace.get_text_document(uri)
        path = Path(saved) if (saved := to_fs_path(uri)) else None
        by_language = _LANGUAGES.get(document.language_id or "", "markdown")
        markup = MARKUPS.get(path.suffix.lower(), by_language) if path else by_language
        draft = Draft.of_text(document.source, markup)
        about = document.version, draft, document.position_codec
        try:
            root = Path(self.workspace.root_path or Path.cwd())
            style = self._style or style_for(path.parent if path else root)
            consultant = self._consultants.for_style(style)
            is_excluded = path and style.excludes(path)
            slips = [] if is_excluded else review(draft, uri, consultant, style).slips
        except OtherLanguageError:
            return Shown(*about, [])
        except BinolexError as error:
            self._complain(uri, str(error))
            return Shown(*about, [])
        self._last_error.pop(uri, None)
        return Shown(*about, slips, consultant)

    def _complain(self, uri: str, message: str) -> None:
        """Once, and not at every key."""
        if self._last_error.get(uri) != message:
            self._last_error[uri] = message
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"binolex: {message}")
            )


def serve(selection: Selection, style: Style | None = None) -> bool:
    """On stdin and stdout. Returns whether the editor shut it down before it left."""
    with Consultants(selection) as consultants:
        server = DraftServer(consultants, style)
        server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
        server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
        server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
        server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
        quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_quick_fixes)
        server.feature(types.SHUTDOWN)(_shut_down)
        # pygls closes its output at the end, so it gets a copy.
        with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output:
            server.start_io(stdout=output)
    return server.was_shut_down


def _shut_down(server: DraftServer, params: None) -> None:
    server.was_shut_down = True


def _opened(server: DraftServer, params: types.DidOpenTextDocumentParams) -> None:
    server.publish(params.text_document.uri)


async def _changed(server: DraftServer, params: types.DidChangeTextDocumentParams) -> None:
    await asyncio.sleep(_PAUSE)
    document = server.workspace.get_text_document(params.text_document.uri)
    if document.version == params.text_document.version:
        server.current(params.text_document.uri)


def _saved(server: DraftServer, params: types.DidSaveTextDocumentParams) -> None:
    """The house style may have changed since the last edit."""
    if server.current(params.text_document.uri):
        server.publish(params.text_document.uri)


def _closed(server: DraftServer, params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)


def _quick_fixes(server: DraftServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, wanted = params.text_document.uri, params.context.only
    shown = server.current(uri)
    if not shown or (wanted and types.CodeActionKind.QuickFix not in wanted):
        return []
    return [
        types.CodeAction(
            f'Change to "{slip.finding.usual}"',
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[diagnostic],
            is_preferred=True,
            edit=types.WorkspaceEdit({uri: shown.text_edits(slip)}),
        )
        for slip, diagnostic in shown.at(params.range)
        if slip.edits
    ]


def _hover(server: DraftServer, params: types.HoverParams) -> types.Hover | None:
    shown = server.current(params.text_document.uri)
    found = shown.at(types.Range(params.position, params.position)) if shown else []
    if not (shown and shown.consultant and found):
        return None
    slip, diagnostic = found[0]
    text = slip.finding.message
    if example := shown.consultant.example(slip.usual):
        text += f"\n\n“{' '.join(example.sentence.split())}” ({example.document})"
    able = server.client_capabilities.text_document
    formats = (able and able.hover and able.hover.content_format) or ()
    if types.MarkupKind.PlainText in formats or types.MarkupKind.Markdown not in formats:
        content = types.MarkupContent(types.MarkupKind.PlainText, text)
    else:  # in which a sentence of a corpus must never become a link or a picture
        escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
        content = types.MarkupContent(types.MarkupKind.Markdown, escaped)
    return types.Hover(content, diagnostic.range)
