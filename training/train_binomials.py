"""Train the detector's network for the paper's binomials. See docs/detector.md.

It learns from model-labelled clauses and a treebank together. A third of the treebank and a part of
the clauses are held out for choosing settings, unless --final is given.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from networks import IGNORED, Embedding, WindowNetwork, save, shuffled, train
from torch import nn
from torch.nn import functional
from word_vectors import word_vectors

from binolex.bundled import DATA
from binolex.corpus.extraction.annotated import annotated_binomials
from binolex.corpus.extraction.binomial_detector import COMPARED, WEIGHTS
from binolex.corpus.extraction.windows import REACH, find_windows, form_facts
from binolex.evaluation.extraction import read_treebank
from binolex.text.annotation import Sentence
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import split_tokens, tokenise
from binolex.text.vocabulary import english_ranks, form_features

WIDTH = 2 * REACH + 1


@dataclass
class Examples:
    features: torch.Tensor  # window, place, (word, ending, shape)
    tags: torch.Tensor  # each place's part of speech
    labels: torch.Tensor  # window, (is a binomial, ends a list, part of speech, is counted)

    def __getitem__(self, rows: object) -> "Examples":
        return Examples(self.features[rows], self.tags[rows], self.labels[rows])

    def __len__(self) -> int:
        return len(self.labels)

    @staticmethod
    def joined(parts: list["Examples"]) -> "Examples":
        return Examples(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))


def examples(sentences: list[Sentence]) -> Examples:
    """Windows over the raw text, labelled from the trees."""
    tokens = tokenise([" ".join(sentence.text.split()) for sentence in sentences])
    windows = find_windows(tokens, form_facts(tokens.forms))
    features = form_features(tokens.forms)[windows.ids]
    tags, labels = [], []
    starts = np.concatenate([[0], tokens.ends])
    for number, position in zip(windows.sentences, windows.positions, strict=True):
        sentence, offsets, end = sentences[number], [], 0
        for form in split_tokens(sentence.text):
            offsets.append(sentence.text.find(form, end))
            end = offsets[-1] + len(form)
        middle = position - starts[number]
        window = [-1] * REACH + offsets + [-1] * REACH
        tag_at = dict(zip(sentence.starts, map(UNIVERSAL.index, sentence.pos), strict=True))
        tags.append([tag_at.get(offset, IGNORED) for offset in window[middle : middle + WIDTH]])
        found = {b.spans[0][0]: b for b in annotated_binomials(sentence, 0, "en")}
        if binomial := found.get(offsets[middle - 1]):
            pos = UNIVERSAL.index(binomial.type.pos)
            is_plain = binomial.type.conjunction[1] == "and" and not binomial.type.kind
            labels.append([1, binomial.in_list, pos, is_plain])
        else:
            labels.append([0, 0, IGNORED, 0])
    return Examples(
        torch.tensor(features.astype(np.int64)), torch.tensor(tags), torch.tensor(labels)
    )


class Network(nn.Module):
    def __init__(self, vectors: np.ndarray, size: int, hidden: int) -> None:
        super().__init__()
        self.embedding = Embedding(vectors, size)
        inputs = (WIDTH + len(COMPARED)) * size
        self.network = WindowNetwork([inputs, hidden, 64, 2 + len(UNIVERSAL)], COMPARED)
        # Guessing the nearby parts of speech teaches far more than one label a window does.
        self.tags_in_context = nn.Linear(hidden, 7 * len(UNIVERSAL))
        self.tags_alone = nn.Linear(size, len(UNIVERSAL))

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, ...]:
        window = self.embedding(features)
        outputs, hidden = self.network(window)
        return outputs, self.tags_in_context(hidden), self.tags_alone(window)


def loss(network: Network, batch: Examples) -> torch.Tensor:
    outputs, in_context, alone = network(batch.features)
    truth, in_list = batch.labels[:, 0].float(), batch.labels[:, 1].float()
    near = batch.tags[:, REACH - 3 : REACH + 4]
    return (
        functional.binary_cross_entropy_with_logits(outputs[:, 0], truth)
        + 0.3 * functional.binary_cross_entropy_with_logits(outputs[:, 1], in_list, weight=truth)
        + 0.3 * functional.cross_entropy(outputs[:, 2:], batch.labels[:, 2])
        + 1.0 * functional.cross_entropy(in_context.reshape(-1, len(UNIVERSAL)), near.flatten())
        + 0.2 * functional.cross_entropy(alone.flatten(0, 1), batch.tags.flatten())
    )


@torch.no_grad()
def f1(network: Network, data: Examples) -> float:
    """Over "and" between plain words, among the windows that the tokeniser offers."""
    outputs = network(data.features)[0]
    plain = (data.features[:, [REACH - 1, REACH + 1], 2] < 5).all(1)
    scored = plain & (data.features[:, REACH, 0] == english_ranks()["and"])
    found = scored & (outputs[:, 0] > 0) & (outputs[:, 2:].argmax(1) != UNIVERSAL.index("PROPN"))
    gold = data.labels[:, 3].bool()
    return float(2 * (found & gold).sum() / (found.sum() + gold.sum()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of JSON Lines, for word vectors")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("clauses", type=Path, nargs="+", help="from label_clauses.py")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--final", action="store_true", help="train on everything and save")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    vectors = word_vectors(args.corpora)
    gold = examples(read_treebank(args.treebank))
    silver = Examples.joined([examples(read_treebank(path)) for path in args.clauses])
    # Runs of neighbouring windows are held out together, since they share documents.
    held = (torch.arange(len(gold)) // 100 % 3 == 0) & (not args.final)
    spare = (torch.arange(len(silver)) // 100 % 20 == 0) & (not args.final)
    network = Network(vectors, size=40, hidden=192)
    data = Examples.joined([silver[~spare], *[gold[~held]] * 3])
    batches = shuffled(torch.arange(len(data)), args.epochs)
    train(network, lambda rows: loss(network, data[rows]), batches)
    if args.final:
        save(DATA / WEIGHTS, network.embedding, network.network.arrays())
    else:
        print(f"F1 on the held-out treebank: {f1(network, gold[held]):.3f}")
        print(f"F1 on the held-out clauses: {f1(network, silver[spare]):.3f}")


if __name__ == "__main__":
    main()
