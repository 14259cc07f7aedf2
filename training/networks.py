"""The parts that all the networks share, in PyTorch, and how they are saved."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from binolex.text.vocabulary import AFFIXES, FEATURES, SHAPES, UNKNOWN

IGNORED = -100
OWN_VECTORS = 8_000  # commoner words also get a vector of their own


class Embedding(nn.Module):
    """It folds into a table for each feature when it is saved."""

    def __init__(
        self, vectors: np.ndarray, size: int, spelling: Sequence[str] = FEATURES[1:3]
    ) -> None:
        super().__init__()
        self.vectors = torch.tensor(vectors)
        self.project = nn.Sequential(
            nn.Linear(vectors.shape[1], 192), nn.GELU(), nn.Linear(192, size)
        )
        self.own = nn.Embedding(OWN_VECTORS + 1, size, padding_idx=OWN_VECTORS)
        self.spelling = nn.ModuleDict(
            {name: nn.Embedding(SHAPES if name == "shape" else AFFIXES, size) for name in spelling}
        )
        for table in (self.own, *self.spelling.values()):
            nn.init.zeros_(table.weight)

    def words(self, numbers: torch.Tensor) -> torch.Tensor:
        met, places = numbers.unique(return_inverse=True)
        own = functional.dropout(self.own(met.clamp(max=OWN_VECTORS)), 0.3, self.training)
        projected = self.project(functional.dropout(self.vectors[met], 0.05, self.training))
        return functional.embedding(places, projected + own)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        words, *spelling = features.unbind(-1)
        if self.training:
            words = words.masked_fill((torch.rand(words.shape) < 0.06) & (words > 500), UNKNOWN)
        tables = zip(self.spelling.values(), spelling, strict=False)
        return self.words(words) + sum(table(numbers) for table, numbers in tables)


class WindowNetwork(nn.Module):
    def __init__(self, sizes: Sequence[int], compared: Sequence[tuple[int, int]] = ()) -> None:
        super().__init__()
        self.compared = compared
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))

    def forward(self, window: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits, and the first hidden layer."""
        products = (window[:, i] * window[:, j] for i, j in self.compared)
        values = functional.dropout(
            torch.cat([window.flatten(1), *products], 1), 0.15, self.training
        )
        values = hidden = functional.dropout(self.layers[0](values).relu(), 0.1, self.training)
        for layer in self.layers[1:-1]:
            values = layer(values).relu()
        return self.layers[-1](values), hidden

    def arrays(self, prefix: str = "") -> dict[str, torch.Tensor]:
        found = {}
        for number, layer in enumerate(self.layers):
            found[f"{prefix}weights{number}"] = layer.weight.T.contiguous()
            found[f"{prefix}bias{number}"] = layer.bias
        return found


def train(
    model: nn.Module, loss: Callable[[torch.Tensor], torch.Tensor], batches: list[torch.Tensor]
) -> None:
    """`loss` is given each batch of row numbers."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, len(batches), pct_start=0.1)
    model.train()
    for rows in batches:
        optimiser.zero_grad()
        loss(rows).backward()
        optimiser.step()
        schedule.step()
    model.eval()


def shuffled(rows: torch.Tensor, epochs: int, size: int = 256) -> list[torch.Tensor]:
    orders = (rows[torch.randperm(len(rows))] for _ in range(epochs))
    return [batch for order in orders for batch in order.split(size)[: len(rows) // size]]


@torch.no_grad()
def save(path: Path, embedding: Embedding, arrays: dict[str, torch.Tensor]) -> None:
    table = embedding.words(torch.arange(len(embedding.vectors))).numpy()
    scale = np.abs(table).max(axis=1, keepdims=True) / 127
    tables = {name: own.weight for name, own in embedding.spelling.items()}
    np.savez(
        path,
        words=np.round(table / scale).astype(np.int8),
        word_scale=scale.astype(np.float16),
        **{name: array.detach().half().numpy() for name, array in (tables | arrays).items()},
    )
