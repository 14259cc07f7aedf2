"""Ingest beside spaCy's small English parser, which is given only the sentences with "and"."""

import json
from pathlib import Path

import sentencex
import spacy
from harness import BINOLEX, cost, fresh, report, seconds, texts, unpack
from threadpoolctl import threadpool_limits

# spaCy parses one sentence in this many, and its time is scaled by their length.
SAMPLING = 20


def measure(data: Path, scratch: Path) -> None:
    tenths = [text[: len(text) // 10] for text in texts(unpack(data / "corpora", scratch))]
    source = scratch / "tenth.jsonl"
    source.write_text("".join(json.dumps({"text": text}) + "\n" for text in tenths), "utf-8")
    ours = cost(*BINOLEX, "--db", fresh(scratch / "one.db"), "ingest", source, "--jobs", 1)

    sentences = [own for text in tenths for own in sentencex.segment("en", text) if " and " in own]
    sample, nlp = sentences[::SAMPLING], spacy.load("en_core_web_sm", exclude=["ner"])
    with threadpool_limits(1):
        parsing = seconds(lambda: sum(map(len, nlp.pipe(sample))))
    scale = sum(map(len, sentences)) / sum(map(len, sample))
    report("Ingest 6.5M words, on one core", ours.seconds, "spaCy", parsing * scale)
