"""Parse a seeded sample of clauses that hold "word and word", as model-labelled CoNLL-U.

The detector learns from these trees before it sees a treebank. See docs/detector.md.
"""

import argparse
import json
import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sentencex
import spacy
import torch

CANDIDATE = re.compile(r"[^\W\d_] (?:and|or|nor) ([^\W\d_]+)")
CLAUSE_BREAK = re.compile(r"(?<=[;:]) |(?<=[.?!]) (?=[A-Z][a-z])")
# "and the ..." is almost never a binomial, so the teacher's time is better spent elsewhere.
EASY_FOLLOWER = re.compile(r"(?i)the|a|an|i|he|she|it|they|we|his|their|that|then|was|to|in|of")
EASY_SHARE = 0.15
MAX_WORDS = 32
BATCH = 1024


def clauses(path: Path, rng: random.Random) -> Iterator[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            for sentence in sentencex.segment("en", json.loads(line)["text"]):
                for clause in CLAUSE_BREAK.split(" ".join(sentence.replace("_", "").split())):
                    followers = CANDIDATE.findall(clause)
                    if not followers or clause.count(" ") >= MAX_WORDS:
                        continue
                    if (
                        not all(map(EASY_FOLLOWER.fullmatch, followers))
                        or rng.random() < EASY_SHARE
                    ):
                        yield clause


def sample(quotas: list[str], seed: int) -> list[str]:
    rng = random.Random(seed)
    chosen: list[str] = []
    for quota in quotas:
        name, _, size = quota.rpartition("=")
        found = list(dict.fromkeys(clauses(Path(name), rng)))
        chosen += rng.sample(found, min(int(size), len(found)))
    rng.shuffle(chosen)
    return chosen


def load_teacher(name: str) -> Any:
    """Load a transformer pipeline with its matrix products in bfloat16, which is faster."""
    nlp = spacy.load(name, exclude=["ner", "lemmatizer"])
    for node in nlp.get_pipe("transformer").model.walk():
        for layer in (module for shim in node.shims for module in shim._model.modules()):
            if isinstance(layer, torch.nn.Linear):
                layer.to(torch.bfloat16)
                layer.register_forward_pre_hook(lambda _, inputs: (inputs[0].bfloat16(),))
                layer.register_forward_hook(lambda _, __, output: output.float())
    return nlp


def as_conllu(doc: Any) -> str:
    rows = [f"# text = {doc.text}"]
    for token in doc:
        head = 0 if token.head == token else token.head.i + 1
        misc = "_" if token.whitespace_ else "SpaceAfter=No"
        fields = (token.i + 1, token.text, "_", token.pos_, token.tag_, "_", head, token.dep_)
        rows.append("\t".join(map(str, (*fields, "_", misc))))
    return "\n".join(rows) + "\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("quotas", nargs="+", metavar="FILE.jsonl.xz=CLAUSES")
    parser.add_argument("--teacher", default="en_core_web_trf")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--part", default="1/1", help="label one part of the sample, as in 1/2")
    args = parser.parse_args()
    part, parts = map(int, args.part.split("/"))
    chosen = sample(args.quotas, args.seed)[part - 1 :: parts]
    torch.set_num_threads(1)
    nlp = load_teacher(args.teacher)
    with args.output.open("w", encoding="utf-8") as output:
        for start in range(0, len(chosen), BATCH):
            # Clauses of one length need no padding.
            batch = sorted(chosen[start : start + BATCH], key=len)
            output.write("".join(map(as_conllu, nlp.pipe(batch, batch_size=32))))
            output.flush()


if __name__ == "__main__":
    main()
