"""`check` on a draft, and the language server's answer to an edit of it."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median

from harness import BINOLEX, least_costs, report_own, texts
from lsprotocol import types
from pygls.lsp.client import LanguageClient

WORDS, EDITS = 10_000, 15


def measure(data: Path, scratch: Path) -> None:
    chapters = "\n\n".join(texts(data / "modern" / "textbooks.jsonl"))
    pieces = re.findall(r"\S+\s+", chapters[: 40 * WORDS])
    draft, later = "".join(pieces[:WORDS]), "".join(pieces[WORDS:])
    path = scratch / "draft.md"
    path.write_text(draft, encoding="utf-8")
    commands = [*BINOLEX, "order", "pepper", "salt"], [*BINOLEX, "check", path, "--exit-zero"]
    order, check = least_costs(commands)
    # Each edit adds a sentence that the server has not met.
    added = [sentence for sentence in later.split(". ") if " and " in sentence][:EDITS]
    waits = asyncio.run(_waits(path, draft, added))
    peer = "`order` on the starter", order.seconds
    report_own("`check` of 10,000 words", check.seconds, *peer)
    report_own("`lsp` answering an edit of them, median", median(waits), *peer)
    report_own(f"The same, slowest of {EDITS}", max(waits), *peer)


async def _waits(path: Path, draft: str, added: list[str]) -> list[float]:
    """From each edit until its diagnostics come."""
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue[object]()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda own: published.put_nowait(own))
    await client.start_io(*BINOLEX, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    uri, waits = path.absolute().as_uri(), []
    opened = types.TextDocumentItem(uri, "markdown", 0, draft)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    await published.get()
    for version, sentence in enumerate(added, 1):
        draft, start = f"{sentence}. {draft}", time.perf_counter()
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(draft)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await published.get()
        waits.append(time.perf_counter() - start)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return waits
