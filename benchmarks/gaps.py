"""Filling gaps beside DistilBERT, which has read ten times the largest text here."""

from pathlib import Path

import torch
from harness import built, large_store, report, seconds, unpack
from threadpoolctl import threadpool_limits
from transformers import AutoModelForMaskedLM, AutoTokenizer

import binolex
from binolex.usage.queries.gap_files import GapRow, read_gaps

PEER = "distilbert/distilbert-base-uncased"
BATCH, TOP = 16, 10


class MaskedModel:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(PEER)
        self.model = AutoModelForMaskedLM.from_pretrained(PEER).eval()

    @torch.no_grad()
    def hits(self, rows: list[GapRow]) -> list[bool]:
        """A word that it splits into pieces is a miss, as a word that binolex lacks is."""
        found = []
        for start in range(0, len(rows), BATCH):
            own = rows[start : start + BATCH]
            texts = [f"{row.left} {self.tokenizer.mask_token} {row.right}" for row in own]
            batch = self.tokenizer(texts, return_tensors="pt", padding=True)
            logits = self.model(**batch).logits[batch.input_ids == self.tokenizer.mask_token_id]
            for row, best in zip(own, logits.topk(TOP).indices.tolist(), strict=True):
                found.append(row.word.lower() in self.tokenizer.convert_ids_to_tokens(best))
        return found


def measure(data: Path, scratch: Path) -> None:
    torch.set_num_threads(1)
    peer, gold = MaskedModel(), data / "gold"
    medium = built(scratch / "all.db", unpack(data / "corpora", scratch))
    large = built(large_store(data, scratch), data / "modern")
    _beside(peer, gold / "content-gaps.tsv", {"65M words": medium, "317M words": large})
    brown = built(scratch / "brown.db", gold / "brown-train.tagged.xz")
    _beside(peer, gold / "brown-gaps.tsv", {"Brown": brown})


def _beside(peer: MaskedModel, gaps: Path, stores: dict[str, Path]) -> None:
    rows, theirs = read_gaps(gaps), []
    peers_time = seconds(lambda: theirs.extend(peer.hits(rows)))
    for text, path in stores.items():
        ours = []
        with binolex.open_store(path) as store, threadpool_limits(1):
            own_time = seconds(lambda: ours.extend(binolex.fill_gaps(store, gaps)))  # noqa: B023
        right = sum(gap.rank <= TOP for gap in ours), sum(theirs)
        job = f"{gaps.name} from {text}, true word in the top ten"
        report(job, 100 * right[0] / len(rows), "DistilBERT", 100 * right[1] / len(rows), "%")
        report("The same, time on one core", own_time, "DistilBERT", peers_time)
