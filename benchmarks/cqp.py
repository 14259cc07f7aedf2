"""Gives a store's tokens to the Corpus Workbench, and asks its `cqp`, which must be on PATH."""

import re
import subprocess
from pathlib import Path

import numpy as np
from harness import run

import binolex
from binolex.index.text import StoredText
from binolex.store.select.subcorpus import text_subcorpus

CORPUS = "PEER"


def encoded(store: binolex.Store, folder: Path) -> Path:
    """The registry of a corpus with the same tokens, tags and sentences. It is not compressed."""
    registry, data = folder / "registry", folder / "data"
    if (data / "xpos.corpus.rev").exists():
        return registry
    registry.mkdir(parents=True, exist_ok=True)
    data.mkdir(exist_ok=True)
    rows = list(store.rows("SELECT id, form, lemma, pos, coalesce(xpos, '_') FROM types"))
    lines = np.empty(rows[-1][0] + 1, object)
    lines[0] = b"</s>\n<s>\n"
    for number, *columns in rows:
        # A line that starts with "<" is taken for a tag, unless it is written as XML has it.
        line = "\t".join(columns).replace("&", "&amp;").replace("<", "&lt;")
        lines[number] = f"{line}\n".encode()
    command = ["cwb-encode", "-x", "-c", "utf8", "-d", data, "-R", registry / CORPUS.lower()]
    command += ["-P", "lemma", "-P", "pos", "-P", "xpos", "-S", "s"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for part in StoredText(text_subcorpus(store.select())).runs():
            encoder.stdin.write(b"<s>\n" + b"".join(lines[part.types[:-1]]) + b"</s>\n")
    run("cwb-makeall", "-r", registry, "-M", 2000, CORPUS)
    return registry


class Cqp:
    """One process, which stays open as binolex's shell does."""

    def __init__(self, registry: Path) -> None:
        pipe = subprocess.PIPE
        command = ["cqp", "-c", "-r", registry, "-D", CORPUS]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self._process.stdout.readline()  # its version

    def count(self, query: str, strategy: str = "standard") -> int:
        is_one_token = re.fullmatch(r'"[^"]*"(%c)?|\[[^\]]*\]', query)
        query += "" if is_one_token else " within s"  # which takes CQP time
        self._process.stdin.write(
            f"set MatchingStrategy {strategy};\nHits = {query};\nsize Hits;\n"
            "discard Hits;\n.EOL.;\n"
        )
        self._process.stdin.flush()
        (size,) = iter(self._process.stdout.readline, "-::-EOL-::-\n")
        return int(size)

    def close(self) -> None:
        self._process.communicate("exit;\n")
