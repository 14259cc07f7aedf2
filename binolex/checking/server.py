"""A language server, which shows an editor the findings of each open draft."""

import asyncio
import re
from dataclasses import dataclass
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
_MARKDOWN_SIGNS = re.compile(r"[!-/:-@\[-`{-~]")  # CommonMark lets each of these be escaped


@dataclass(frozen=True)
class Shown:
    """One version of a draft, with its slips.

    It has its own lines, since pygls also ends a line at a form feed, which the protocol does not.
    """

    version: int | None
    draft: Draft
    lines: list[str]
    codec: PositionCodec  # an editor may count an emoji as one character, two or four
    slips: list[Slip]
    consultant: Consultant | None = None

    def range_of(self, start: int, end: int) -> types.Range:
        places = map(self.draft.place, (start, end))
        positions = (types.Position(line - 1, column - 1) for line, column in places)
        return self.codec.range_to_client_units(self.lines, types.Range(*positions))

    def slips_at(self, place: types.Range) -> list[Slip]:
        ranges = ((slip, self.range_of(*slip.span)) for slip in self.slips)
        return [slip for slip, own in ranges if own.start <= place.end and place.start <= own.end]

    def diagnostic(self, slip: Slip) -> types.Diagnostic:
        return types.Diagnostic(
            self.range_of(*slip.span),
            slip.finding.message,
            severity=types.DiagnosticSeverity.Warning,
            code=slip.finding.rule,
            source="binolex",
        )


class DraftServer(LanguageServer):
    def __init__(self, consultants: Consultants, style: Style | None) -> None:
        super().__init__("binolex", version("binolex"), types.TextDocumentSyncKind.Full)
        self._consultants, self._style = consultants, style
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
        diagnostics = list(map(shown.diagnostic, shown.slips))
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, shown.version)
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
        about = document.version, draft, draft.source.split("\n"), document.position_codec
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


def serve(selection: Selection, style: Style | None = None) -> None:
    """On stdin and stdout, until the editor ends it. Each draft has its nearest house style."""
    with Consultants(selection) as consultants:
        server = DraftServer(consultants, style)
        server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
        server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
        server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
        server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
        quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_quick_fixes)
        server.start_io()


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
    uri = params.text_document.uri
    shown = server.current(uri)
    return [
        types.CodeAction(
            f'Change to "{slip.finding.usual}"',
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[shown.diagnostic(slip)],
            is_preferred=True,
            edit=types.WorkspaceEdit(
                {uri: [types.TextEdit(shown.range_of(*edit[:2]), edit.text) for edit in slip.edits]}
            ),
        )
        for slip in (shown.slips_at(params.range) if shown else ())
        if shown and slip.edits
    ]


def _hover(server: DraftServer, params: types.HoverParams) -> types.Hover | None:
    shown = server.current(params.text_document.uri)
    slips = shown.slips_at(types.Range(params.position, params.position)) if shown else []
    if not (shown and shown.consultant and slips):
        return None
    slip = slips[0]
    paragraphs = [_as_text(slip.finding.message)]
    if example := shown.consultant.example(slip.usual):
        paragraphs.append(f"> {_as_text(example.sentence)}\n>\n> {_as_text(example.document)}")
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(paragraphs))
    return types.Hover(content, shown.range_of(*slip.span))


def _as_text(text: str) -> str:
    """So that a sentence of a corpus never becomes a link or a picture."""
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))
