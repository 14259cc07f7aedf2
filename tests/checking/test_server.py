"""The language server, as pygls's own client meets it over stdio."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

import binolex
from tests.helpers import ROOT, varied

SLIP = "We weigh the cons and pros."


class Editor:
    """It runs the client's event loop for one step at a time."""

    def __init__(self, *options, encoding="utf-16", hover_format="markdown"):
        self.run = (runner := asyncio.Runner()).run
        self._runner, self.client, self.messages = runner, LanguageClient("editor", "1"), []
        self._published, self._version = asyncio.Queue(), 0
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self._published.put_nowait(params)
        )
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(
            lambda params: self.messages.append(params.message)
        )
        command = sys.executable, "-m", "binolex", "lsp", *options
        self.run(self.client.start_io(*command, env=os.environ | {"PYTHONPATH": str(ROOT)}))
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=[types.MarkupKind(hover_format)])
            ),
        )
        self.ask(self.client.initialize_async, types.InitializeParams(capabilities))

    def ask(self, request, params):
        async def answer():
            return await asyncio.wait_for(request(params), 60)

        return self.run(answer())

    def tell(self, notification, *each):
        """Returns the diagnostics that follow."""

        async def answer():
            for params in each:
                notification(params)
            return await asyncio.wait_for(self._published.get(), 60)

        self.last = self.run(answer())
        return list(self.last.diagnostics)

    def open(self, name, text, language="markdown"):
        self.uri = name if ":" in name else Path(name).absolute().as_uri()
        self.document = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, language, self._version, text)
        return self.tell(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))

    def type(self, *texts):
        changes = []
        for text in texts:
            self._version += 1
            changes.append(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(self._version, self.uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        return self.tell(self.client.text_document_did_change, *changes)

    def fixes(self, place, only=None):
        params = types.CodeActionParams(self.document, place, types.CodeActionContext([], only))
        return self.ask(self.client.text_document_code_action_async, params)

    def hover(self, position):
        params = types.HoverParams(self.document, position)
        return self.ask(self.client.text_document_hover_async, params)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        async def end():
            await self.client.shutdown_async(None)
            self.client.exit(None)
            await self.client.stop()

        self.run(asyncio.wait_for(end(), 60))
        self._runner.close()
        assert self.client._server.returncode == 0


@pytest.fixture(scope="module")
def editor():
    with Editor() as opened:
        yield opened


def edges(place):
    return place.start.line, place.start.character, place.end.line, place.end.character


def applied(text, edits):
    """As an editor would, in units of UTF-16."""
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    for edit in sorted(edits, key=lambda edit: edges(edit.range), reverse=True):
        line, start, _, end = edges(edit.range)
        lines[line] = (
            lines[line][: 2 * start] + edit.new_text.encode("utf-16-le") + lines[line][2 * end :]
        )
    return "\n".join(line.decode("utf-16-le") for line in lines)


def test_findings_come_and_go_as_one_types(editor):
    assert editor.open("my notes é.md", "We weigh the") == []
    (found,) = editor.type(SLIP)
    assert (edges(found.range), found.code, found.source) == ((0, 13, 0, 26), "usage", "binolex")
    assert found.message == binolex.check_text(SLIP).findings[0].message
    assert editor.type("We weigh the pros and cons.") == []
    editor.type(SLIP)
    closing = types.DidCloseTextDocumentParams(editor.document)
    assert editor.tell(editor.client.text_document_did_close, closing) == []


@pytest.mark.parametrize(("encoding", "units"), [("utf-16", 2), ("utf-8", 4), ("utf-32", 1)])
def test_an_emoji_before_a_finding_counts_as_the_editor_counts_it(encoding, units):
    with Editor(encoding=encoding) as editor:
        (found,) = editor.open("a.md", f"One.\fTwo.\u2028\r\n\r\n😀😀 {SLIP}")
        start = 2 * units + 14
        assert edges(found.range) == (2, start, 2, start + 13)
        assert editor.hover(types.Position(2, start))
        assert not editor.hover(types.Position(2, start - 1))


@pytest.mark.parametrize(
    "text",
    ["Hello 😀.\r\n\r\n🎉 She sat on a wooden old chair.", "\ufeffSee the **cons** and pros."],
)
def test_a_quick_fix_makes_the_change_that_fix_makes(text, editor, cli, write):
    (found,) = editor.open("fixed.md", text)
    (action,) = editor.fixes(types.Range(found.range.start, found.range.start))
    assert cli("check", write("fixed.md", text), "--fix").status == 0
    fixed = Path("fixed.md").read_bytes().decode()
    assert applied(text, action.edit.changes[editor.uri]) == fixed != text
    assert not editor.fixes(found.range, only=["source.organizeImports"])


def test_there_is_no_quick_fix_where_fix_would_make_none(editor):
    (found,) = editor.open("heading.md", "# The cons and pros")
    assert not editor.fixes(found.range)


def test_hover_gives_the_counts_and_an_example(editor):
    (found,) = editor.open("hover.md", "Add pepper and salt to taste.")
    shown = editor.hover(found.range.start).contents.value.replace("\\", "")
    with binolex.open_starter() as starter:
        assert binolex.example(starter, ["salt", "pepper"]).sentence in shown
    assert found.message in shown


@pytest.mark.parametrize(
    ("hover_format", "link"), [("markdown", r"\[here\]\(x\)"), ("plaintext", "[here](x)")]
)
def test_an_example_from_a_named_store_stays_text(hover_format, link, add):
    for number in range(60):
        add(f"{number}.tagged", varied("cups and plates").replace("\n", " [here](x)/NN\n"))
    with Editor("--db", "binolex.db", hover_format=hover_format) as editor:
        (found,) = editor.open("a.md", "She washed the plates and cups.")
        shown = editor.hover(found.range.start).contents
    assert (shown.kind, link in shown.value) == (hover_format, True)


def test_the_markup_goes_by_the_name_or_else_by_the_editors_language(editor):
    text = f"% {SLIP}\n\n{SLIP}"
    assert len(editor.open("paper.tex", text, "plaintext")) == 1
    assert len(editor.open("untitled:Untitled-1", text, "latex")) == 1
    assert len(editor.open("untitled:Untitled-2", text, "plaintext")) == 2


def test_the_house_style_applies_and_its_fault_is_told_once(editor, write):
    write("binolex.toml", 'allow = ["cons and pros"]\nexclude = ["old.md"]')
    assert editor.open("old.md", "We ran forth and back.") == []
    assert editor.open("new.md", SLIP) == []
    write("binolex.toml", "alow = []")
    assert (editor.type(SLIP), editor.type(f"{SLIP} ")) == ([], [])
    assert ["Did you mean 'allow'" in message for message in editor.messages] == [True]
    write("binolex.toml", "")
    saving = types.DidSaveTextDocumentParams(editor.document)
    assert len(editor.tell(editor.client.text_document_did_save, saving)) == 1


def test_a_draft_in_another_language_gets_no_findings(editor):
    german = "Der Hund und die Katze sind nicht mit der Maus auf das Dach gegangen. " * 9
    assert editor.open("de.md", german + SLIP) == []


def test_without_pygls_the_error_names_the_extra(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "binolex.checking.server", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    assert '".[lsp]"' in cli("lsp").err
