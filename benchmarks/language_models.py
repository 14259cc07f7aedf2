"""The two pretrained peers: GPT-2 orders pairs, and DistilBERT fills gaps."""

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

from binolex.usage.queries.gap_files import GapRow

TOP = 10


class Gpt2:
    NAME = "openai-community/gpt2"
    BATCH = 64
    # It does better with the pair in a sentence than with the pair alone.
    FRAME = "<|endoftext|>It is about {} and {}."

    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(self.NAME, pad_token="<|endoftext|>")
        self.model = AutoModelForCausalLM.from_pretrained(self.NAME).eval()

    @torch.no_grad()
    def prefers(self, pairs: list[tuple[str, str]]) -> list[bool]:
        """Whether each pair is likelier as it stands than turned round."""
        texts = [self.FRAME.format(x, y) for a, b in pairs for x, y in ((a, b), (b, a))]
        scores = []
        for start in range(0, len(texts), self.BATCH):
            own = texts[start : start + self.BATCH]
            batch = self.tokenizer(own, return_tensors="pt", padding=True)
            logs = self.model(**batch).logits[:, :-1].log_softmax(-1)
            chosen = logs.gather(2, batch.input_ids[:, 1:, None])[..., 0]
            scores += (chosen * batch.attention_mask[:, 1:]).sum(1).tolist()
        return [ab > ba for ab, ba in zip(scores[::2], scores[1::2], strict=True)]


class DistilBert:
    NAME = "distilbert/distilbert-base-uncased"
    BATCH = 16

    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(self.NAME)
        self.model = AutoModelForMaskedLM.from_pretrained(self.NAME).eval()

    @torch.no_grad()
    def hits(self, rows: list[GapRow]) -> list[bool]:
        """Whether each true word is in the top ten. One that it splits into pieces is a miss."""
        found = []
        for start in range(0, len(rows), self.BATCH):
            own = rows[start : start + self.BATCH]
            texts = [f"{row.left} {self.tokenizer.mask_token} {row.right}" for row in own]
            batch = self.tokenizer(texts, return_tensors="pt", padding=True)
            logits = self.model(**batch).logits[batch.input_ids == self.tokenizer.mask_token_id]
            for row, best in zip(own, logits.topk(TOP).indices.tolist(), strict=True):
                found.append(row.word.lower() in self.tokenizer.convert_ids_to_tokens(best))
        return found
