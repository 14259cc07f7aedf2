"""Ingest beside spaCy's small English parser, which is given only the sentences with "and"."""

from pathlib import Path

import sentencex
import spacy
from harness import BINOLEX, fresh, report, run, seconds, tenth, texts, unpack
from threadpoolctl import threadpool_limits

# spaCy parses one sentence in this many, and its time is scaled by their words.
SAMPLING = 20


def measure(data: Path, scratch: Path) -> None:
    source = tenth(unpack(data / "corpora", scratch))
    ours = seconds(
        lambda: run(*BINOLEX, "--db", fresh(scratch / "one.db"), "ingest", source, "--jobs", 1)
    )
    sentences = [s for text in texts(source) for s in sentencex.segment("en", text) if " and " in s]
    sample, nlp = sentences[::SAMPLING], spacy.load("en_core_web_sm", exclude=["ner"])
    with threadpool_limits(1):
        parsing = seconds(lambda: sum(map(len, nlp.pipe(sample))))
    scale = sum(map(len, sentences)) / sum(map(len, sample))
    report(
        "Ingest of 6.5M words, one core", ours, "spaCy, scaled from a twentieth", parsing * scale
    )
