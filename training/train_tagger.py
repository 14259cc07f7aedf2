"""Train the tagger. See docs/tagger.md."""

import argparse
from pathlib import Path

import numpy as np
import torch
from networks import IGNORED, Embedding, save, shuffled, train
from torch import nn
from torch.nn import functional
from word_vectors import word_vectors

from binolex.bundled import DATA
from binolex.evaluation.extraction import read_treebank
from binolex.text.annotation import Sentence
from binolex.text.network import read_weights
from binolex.text.tagger import REACH, WEIGHTS
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import split_tokens
from binolex.text.vocabulary import FEATURES, form_features

SIZE, HIDDEN, WINDOW = 64, 48, 2 * REACH + 1
TEXT_STEP = 6
HELD_OUT = 10  # one run of sentences in so many

Tagged = list[tuple[str, str]]


class Tagger(nn.Module):
    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        self.embedding = Embedding(vectors, SIZE, FEATURES[1:])
        self.hidden = nn.Linear(WINDOW * SIZE, HIDDEN)
        self.output = nn.Linear(HIDDEN, len(UNIVERSAL))
        self.alone = nn.Linear(SIZE, len(UNIVERSAL))

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For runs of tokens, the logits of all but those at the ends: in context, and alone."""
        vectors = functional.dropout(self.embedding(features).relu(), 0.15, self.training)
        windows = vectors.unfold(1, WINDOW, 1).transpose(2, 3).flatten(2)
        return self.output(self.hidden(windows).relu()), self.alone(vectors[:, REACH:-REACH])

    def arrays(self) -> dict[str, torch.Tensor]:
        return {
            "places": self.hidden.weight.T.reshape(WINDOW, SIZE, HIDDEN),
            "hidden_bias": self.hidden.bias,
            "output": self.output.weight.T,
            "output_bias": self.output.bias,
            "alone": self.alone.weight.T,
            "alone_bias": self.alone.bias,
        }


def as_in_raw_text(sentence: Sentence) -> Tagged:
    """binolex keeps "don't" and "well-known" whole, and splits "Mr." where a treebank does not."""
    tagged, done = [], 0
    words = list(zip(sentence.starts, sentence.forms, sentence.pos, strict=True))
    for form in split_tokens(sentence.text):
        start = sentence.text.find(form, done)
        done = start + len(form)
        tags = [pos for at, word, pos in words if at < done and at + len(word) > start] or ["X"]
        if len(tags) > 2 and "-" in form:
            is_modifier = tags[-1] not in ("NOUN", "PROPN", "NUM")
            tags = ["ADJ" if is_modifier else tags[-1]]
        tagged.append((form, "PUNCT" if form in ".,()" else tags[0]))
    return tagged


def runs_of(sentences: list[Tagged], length: int = 32) -> tuple[torch.Tensor, torch.Tensor]:
    """The features of runs of tokens with their neighbours, and their tags."""
    features, tags = [np.zeros((REACH, len(FEATURES)), np.intc)], []
    for sentence in sentences:
        features.append(form_features([form for form, _ in sentence]))
        features.append(np.zeros((REACH - 1, len(FEATURES)), np.intc))
        tags += [UNIVERSAL.index(pos) for _, pos in sentence] + [IGNORED] * REACH
    padded = torch.tensor(np.pad(np.concatenate(features), ((0, length + REACH), (0, 0)))).long()
    runs = padded.unfold(0, length + 2 * REACH, length).transpose(1, 2)
    return runs, torch.tensor(tags + [IGNORED] * length).unfold(0, length, length)[: len(runs)]


def train_tagger(vectors: np.ndarray, sentences: list[Sentence], epochs: int) -> Tagger:
    as_given = [list(zip(s.forms, s.pos, strict=True)) for s in sentences]
    features, tags = runs_of(as_given + list(map(as_in_raw_text, sentences)))
    model = Tagger(vectors)

    def loss(rows: torch.Tensor) -> torch.Tensor:
        in_context, alone = (
            functional.cross_entropy(logits.flatten(0, 1), tags[rows].flatten())
            for logits in model(features[rows])
        )
        return in_context + 0.2 * alone

    train(model, loss, shuffled(torch.arange(len(tags)), epochs, 32))
    return model


@torch.no_grad()
def accuracy(model: Tagger, sentences: list[Sentence]) -> float:
    features, tags = runs_of([list(zip(s.forms, s.pos, strict=True)) for s in sentences])
    return float((model(features[: len(tags)])[0].argmax(2) == tags).sum() / (tags >= 0).sum())


def with_detectors_knowledge(vectors: np.ndarray) -> np.ndarray:
    """Its networks have learned what words can be from far more text than the treebank has."""
    tables = [
        w["words"] * w["word_scale"] for w in map(read_weights, ("detector.npz", "items.npz"))
    ]
    return np.hstack([vectors, *(table / table.std() for table in tables)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of JSON Lines, for word vectors")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--final", action="store_true", help="hold nothing out, and save")
    args = parser.parse_args()
    torch.manual_seed(0)
    vectors = with_detectors_knowledge(word_vectors(args.corpora, TEXT_STEP))
    sentences = read_treebank(args.treebank)
    held_out = [s for n, s in enumerate(sentences) if n // 50 % HELD_OUT == 0 and not args.final]
    rest = [s for n, s in enumerate(sentences) if n // 50 % HELD_OUT or args.final]
    model = train_tagger(vectors, rest, args.epochs)
    if args.final:
        save(DATA / WEIGHTS, model.embedding, model.arrays())
    else:
        print(f"Held out: {accuracy(model, held_out):.2%}")


if __name__ == "__main__":
    main()
