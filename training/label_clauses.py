"""Parse a seeded sample of clauses that hold a conjunction, as model-labelled CoNLL-U.

The detector learns from these trees as well as from a treebank. See docs/detector.md.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import sentencex
import spacy
import torch
from xopen import xopen

CANDIDATE = re.compile(r"[^\W\d_][.,]? (?:and|or|nor|&|and/or) ([^\W\d_]+)")
CLAUSE_BREAK = re.compile(r"(?<=[;:]) |(?<=[a-z]{3}[.?!]) (?=[A-Z][a-z])")
# "and he ..." is almost always a new clause, so the teacher's time is better spent elsewhere.
EASY_FOLLOWER = re.compile(r"(?i)i|he|she|it|they|we|you|that|then|so|was|is|were|there|when|if")
EASY_SHARE = 0.15
MAX_WORDS = 32
PASSAGE = 6_000  # characters. Many short passages are more varied than a few whole books
BATCH = 1024


def clauses(path: Path, rng: random.Random) -> Iterator[str]:
    with xopen(path, encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    passages = [(text, start) for text in texts for start in range(0, len(text), PASSAGE)]
    rng.shuffle(passages)
    for text, start in passages:
        sentences = list(sentencex.segment("en", text[start : start + PASSAGE]))
        for sentence in sentences[bool(start) : -1]:  # the passage's ends cut through two
            for clause in CLAUSE_BREAK.split(" ".join(sentence.replace("_", "").split())):
                followers = CANDIDATE.findall(clause)
                is_easy = all(map(EASY_FOLLOWER.fullmatch, followers))
                is_wanted = followers and clause.count(" ") < MAX_WORDS
                if is_wanted and (not is_easy or rng.random() < EASY_SHARE):
                    yield clause


def sample(quotas: list[str], seed: int) -> list[str]:
    rng = random.Random(seed)
    chosen: dict[str, None] = {}
    for quota in quotas:
        name, _, size = quota.rpartition("=")
        chosen |= dict.fromkeys(islice(clauses(Path(name), rng), int(size)))
    return rng.sample(list(chosen), len(chosen))


def load_teacher(name: str) -> Any:
    """A transformer's matrix products are made 8-bit, which is far faster on a processor."""
    nlp = spacy.load(name, exclude=["ner", "lemmatizer"])
    nodes = nlp.get_pipe("transformer").model.walk() if "transformer" in nlp.pipe_names else ()
    recipe = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    for shim in (shim for node in nodes for shim in node.shims):
        torch.ao.quantization.quantize_dynamic(shim._model, recipe, inplace=True)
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
    parser.add_argument("quotas", nargs="+", metavar="FILE.jsonl=CLAUSES")
    parser.add_argument("--teacher", default="en_core_web_trf")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chosen = sample(args.quotas, args.seed)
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
