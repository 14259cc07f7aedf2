"""Train the detector's networks for items and for adjectives. See docs/detector.md.

They learn first from all the model-labelled clauses, and then from the better teacher's and the
treebank.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from item_examples import Labelled, labelled
from networks import IGNORED, Embedding, WindowNetwork, save, shuffled, train
from torch import nn
from torch.nn import functional
from word_vectors import word_vectors

from binolex.bundled import DATA
from binolex.corpus.extraction import item_detector
from binolex.corpus.extraction.adjective_detector import (
    OFFSETS,
    adjective_windows,
    possible_adjectives,
)
from binolex.corpus.extraction.detector import ITEM_WEIGHTS
from binolex.corpus.extraction.item_detector import AFTER, BEFORE, INSIDE
from binolex.corpus.extraction.windows import form_facts
from binolex.text.tagsets import UNIVERSAL

SIZE, HIDDEN = 40, 224
TEXT_STEP = 4
TREEBANK_REPEATS = 4
NEAR = slice(BEFORE - 4, BEFORE + 4)  # the words whose tags are guessed in context
CHOICES = (
    *(item_detector.LEFT_SIZE, item_detector.RIGHT_SIZE),
    *(item_detector.LEFT_CLASS, item_detector.RIGHT_CLASS),
)
CHOICE_WEIGHTS = (0.7, 0.7, 0.2, 0.2)


class Items(nn.Module):
    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        inputs = (BEFORE + INSIDE + AFTER + len(item_detector.COMPARED)) * SIZE
        self.embedding = Embedding(vectors, SIZE)
        self.network = WindowNetwork([inputs, HIDDEN, 96, CHOICES[-1].stop], item_detector.COMPARED)
        # Guessing the nearby parts of speech teaches far more than a gap's own labels do.
        self.tags_in_context = nn.Linear(HIDDEN, (NEAR.stop - NEAR.start) * len(UNIVERSAL))
        self.tags_alone = nn.Linear(SIZE, len(UNIVERSAL))

    def loss(self, windows: torch.Tensor, tags: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        window = self.embedding(windows)
        logits, hidden = self.network(window)
        alone = self.tags_alone(torch.cat([window[:, :BEFORE], window[:, -AFTER:]], 1))
        in_context = self.tags_in_context(hidden).reshape(-1, len(UNIVERSAL))
        linked = logits[:, item_detector.LINKED]
        return (
            functional.binary_cross_entropy_with_logits(linked, labels[:, 0].float())
            + 0.7 * functional.cross_entropy(in_context, tags[:, NEAR].flatten())
            + 0.3 * functional.cross_entropy(alone.flatten(0, 1), tags.flatten())
            + sum(
                weight * functional.cross_entropy(logits[:, choice], truth, ignore_index=IGNORED)
                for choice, weight, truth in zip(CHOICES, CHOICE_WEIGHTS, labels.T[1:], strict=True)
            )
        )


def schedule(sizes: list[int], epochs: int) -> list[torch.Tensor]:
    """`sizes` are those of the treebank, the better clauses and the rougher ones, in that order."""
    treebank, better, rougher = torch.arange(sum(sizes)).split(sizes)
    good = torch.cat([*[treebank] * TREEBANK_REPEATS, better])
    return shuffled(torch.cat([good, rougher]), epochs) + shuffled(good, epochs)


def train_items(vectors: np.ndarray, parts: list[Labelled], epochs: int) -> Items:
    model = Items(vectors)
    windows, tags, labels = (
        torch.cat([getattr(part, name) for part in parts]) for name in ("windows", "tags", "labels")
    )
    batches = schedule([len(part.labels) for part in parts], epochs)
    train(model, lambda rows: model.loss(windows[rows].long(), tags[rows], labels[rows]), batches)
    return model


def train_adjectives(items: Items, parts: list[Labelled], epochs: int) -> WindowNetwork:
    """It reads the vectors that the items' network has learned."""
    inputs, truths = [], []
    for part in parts:
        with torch.no_grad():
            vectors = items.embedding(part.features.long())
        possible = possible_adjectives(part.tokens.forms, form_facts(part.tokens.forms))
        positions, _, windows = adjective_windows(part.tokens, possible)
        inputs.append(vectors[torch.tensor(windows)])
        truths.append(torch.tensor(part.adjective_pairs[positions]).float())
    window, truth = torch.cat(inputs), torch.cat(truths)
    network = WindowNetwork([len(OFFSETS) * SIZE, 96, 1])

    def loss(rows: torch.Tensor) -> torch.Tensor:
        logits, _ = network(window[rows])
        return functional.binary_cross_entropy_with_logits(logits[:, 0], truth[rows])

    train(network, loss, schedule(list(map(len, truths)), epochs))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of JSON Lines, for word vectors")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("better", type=Path, help="from label_clauses.py")
    parser.add_argument("rougher", type=Path, help="the same, with a quicker teacher")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    parts = list(map(labelled, (args.treebank, args.better, args.rougher)))
    items = train_items(word_vectors(args.corpora, TEXT_STEP), parts, args.epochs)
    adjectives = train_adjectives(items, parts, 2 * args.epochs)
    arrays = items.network.arrays("item_") | adjectives.arrays("adjective_")
    save(DATA / ITEM_WEIGHTS, items.embedding, arrays)


if __name__ == "__main__":
    main()
