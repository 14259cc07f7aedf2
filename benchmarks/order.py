"""The starter's `combined` model beside GPT-2, which scores both orders."""

from pathlib import Path

import torch
from harness import report, seconds
from transformers import AutoModelForCausalLM, AutoTokenizer

import binolex
from binolex.sheets.gold import read_gold

PEER = "openai-community/gpt2"
BATCH = 64
# GPT-2 does better with the pair in a sentence than with it alone.
FRAME = "<|endoftext|>It is about {} and {}."


class LanguageModel:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(PEER, pad_token="<|endoftext|>")
        self.model = AutoModelForCausalLM.from_pretrained(PEER).eval()

    @torch.no_grad()
    def prefers(self, pairs: list[tuple[str, str]]) -> list[bool]:
        texts = [FRAME.format(x, y) for a, b in pairs for x, y in ((a, b), (b, a))]
        scores = []
        for start in range(0, len(texts), BATCH):
            batch = self.tokenizer(texts[start : start + BATCH], return_tensors="pt", padding=True)
            logs = self.model(**batch).logits[:, :-1].log_softmax(-1)
            chosen = logs.gather(2, batch.input_ids[:, 1:, None])[..., 0]
            scores += (chosen * batch.attention_mask[:, 1:]).sum(1).tolist()
        return [ab > ba for ab, ba in zip(scores[::2], scores[1::2], strict=True)]


def measure(data: Path, scratch: Path) -> None:
    shares = read_gold(data / "gold" / "morgan-levy.csv").shares
    many = list(read_gold(data / "gold" / "google-books.csv").shares)
    peer = LanguageModel()

    def accuracy(choices: list[bool]) -> float:
        right = (
            chosen == (share > 0.5) for chosen, share in zip(choices, shares.values(), strict=True)
        )
        return 100 * sum(right) / len(shares)

    with binolex.open_starter() as store:
        ours = accuracy([p_ab >= 0.5 for p_ab in binolex.preferences(store, shares)])
        report(
            "Majority order, Morgan and Levy",
            ours,
            "GPT-2",
            accuracy(peer.prefers(list(shares))),
            "%",
        )
        theirs = len(many[::10]) / seconds(lambda: peer.prefers(many[::10]))
        jobs = {
            "preferences": binolex.preferences,
            "order_pairs": lambda *a: list(binolex.order_pairs(*a)),
        }
        for name, job in jobs.items():
            rate = len(many) / seconds(lambda: job(store, many), repeats=2)  # noqa: B023
            report(f"`{name}`, 3,745 pairs", rate, "GPT-2", theirs, "pairs/s")
