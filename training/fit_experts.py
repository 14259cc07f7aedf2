"""Fit the mixer of the experts on gaps, for binolex/data/experts.json.

Each store has its classes built, and has not read the text that is given with it. Stores of several
sizes are needed. docs/usage.md says which the bundled weights had.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

import binolex
from binolex.arrays import Floats, Ints, largest, softmax
from binolex.corpus.parsing import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.optimiser import Adam
from binolex.text.spelling import is_letters
from binolex.usage.contexts import EDGE, PADDING
from binolex.usage.experts import EXPERTS, expert_scores
from binolex.usage.gaps import Gap
from binolex.usage.mixer import WEIGHTS, Mixer, size_of
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import Typed

LENGTHS = range(6, 51)  # of the sentences, in tokens
BEST_RIVALS, OTHER_RIVALS = 300, 150
UNITS, STEPS, BATCH, RATE, DECAY = 24, 16_000, 32, 0.015, 0.03
STEPS_OF_A_TRIAL = 2000
FIRST_GUESS = 0.3  # of each expert's weight, by which the rivals are sampled
OF_FREQUENCY = 0.6


class Examples(NamedTuple):
    """Each gap has its true word first, and then a sample of its rivals."""

    scores: Floats  # gap, word, expert
    corrections: Floats  # gap, word: the log of how many words it stands for
    sizes: Floats

    def of(self, rows: Ints | slice) -> "Examples":
        return Examples(*(column[rows] for column in self))

    def as_columns(self) -> tuple[Floats, Floats]:
        return self.scores.reshape(-1, self.scores.shape[2]).T, self.sizes.repeat(
            self.scores.shape[1]
        )


def sampled_gaps(model: UsageModel, path: Path, wanted: int, rng: np.random.Generator) -> list[Gap]:
    """One in a sentence, of a word that the model knows."""
    sentences = [
        [parsed.tokens.forms[n] for n in parsed.tokens.ids[start:end]]
        for parsed in parse_file(path, ReadOptions(), model.language)
        for start, end in pairwise([0, *parsed.tokens.ends.tolist()])
        if end - start in LENGTHS
    ]
    gaps = []
    for number in rng.permutation(len(sentences))[:wanted]:
        symbols = Typed(forms := sentences[number], True, True).symbols(model)
        is_known = symbols.words[PADDING:-PADDING] < model.known
        if len(places := np.flatnonzero(is_known & np.array(list(map(is_letters, forms))))):
            gaps.append(Gap(symbols, PADDING + rng.choice(places)))
    return gaps


def examples_of(model: UsageModel, gaps: list[Gap], rng: np.random.Generator) -> Examples:
    rows = []
    for gap, scores in zip(gaps, expert_scores(model, gaps), strict=True):
        truth, guesses = gap.sentence.words[gap.position], first_guess(len(scores)) @ scores
        guesses[[EDGE, truth, -1]] = -np.inf  # the last, the unknown word, is never the truth here
        best = largest(guesses, BEST_RIVALS)
        guesses[best] = -np.inf
        chances = softmax(0.7 * guesses.astype(np.float64))
        # Evenly spaced samples vary less than independent ones.
        points = (np.arange(OTHER_RIVALS) + rng.random()) / OTHER_RIVALS
        others = np.searchsorted(np.cumsum(chances), points).clip(max=len(chances) - 2)
        corrections = np.append(np.zeros(len(best) + 1), -np.log(OTHER_RIVALS * chances[others]))
        rows.append(
            (scores[:, [truth, *best, *others]].T, corrections, size_of(model.counts.sum()))
        )
    return Examples(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))


def first_guess(experts: int) -> Floats:
    return np.array([OF_FREQUENCY, *[FIRST_GUESS] * (experts - 1)], np.float32)


def log_chances(mixer: Mixer, examples: Examples) -> Floats:
    experts, sizes = examples.as_columns()
    scores = mixer.from_hidden(experts, mixer.hidden(experts, sizes)).reshape(
        examples.corrections.shape
    )
    return log_softmax(scores + examples.corrections, axis=1)


def gradients(mixer: Mixer, examples: Examples) -> list[Floats]:
    """Of the true words' summed cross-entropy, for each of the mixer's arrays."""
    experts, sizes = examples.as_columns()
    hidden = mixer.hidden(experts, sizes)
    scores = mixer.from_hidden(experts, hidden).reshape(examples.corrections.shape)
    errors = softmax(scores + examples.corrections)
    errors[:, 0] -= 1
    errors = errors.ravel()
    at_hidden = np.outer(mixer.outputs, errors) * (hidden > 0)
    by_unit = at_hidden @ experts.T, at_hidden.sum(axis=1), at_hidden @ sizes, hidden @ errors
    return [experts @ errors, *by_unit]


def fitted(examples: Examples, rng: np.random.Generator, steps: int = STEPS) -> Mixer:
    """It learns on standardised scores, and is then put back on their own scale."""
    near_the_top = examples.scores[:, :50]
    means, spreads = near_the_top.mean(axis=(0, 1)), near_the_top.std(axis=(0, 1))
    standard = examples._replace(scores=(examples.scores - means) / spreads)
    inputs = 0.2 * rng.standard_normal((UNITS, len(means)), np.float32)
    bias, by_size, outputs = 0.1 * rng.standard_normal((3, UNITS), np.float32)
    mixer = Mixer(first_guess(len(means)) * spreads, inputs, bias, by_size, outputs)
    adam = Adam(list(vars(mixer).values()), DECAY)
    for step in range(steps):
        batch = standard.of(rng.integers(len(examples.sizes), size=BATCH))
        adam.step(gradients(mixer, batch), [RATE * (1 - step / steps)] * len(vars(mixer)))
    inputs = mixer.inputs / spreads
    return Mixer(mixer.direct / spreads, inputs, bias - inputs @ means, by_size, outputs)


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def ablations(parts: Sequence[Examples]) -> Iterator[str]:
    """For each expert, the perplexity without it of a quarter of each text's gaps."""
    cuts = [len(own.sizes) // 4 for own in parts]
    names = [expert.scores.__name__ for expert in EXPERTS]
    for name in ("nothing", *names[1:]):
        kept = [number for number, other in enumerate(names) if other != name]
        without = [own._replace(scores=own.scores[:, :, kept]) for own in parts]
        rest = joined([own.of(slice(cut, None)) for own, cut in zip(without, cuts, strict=True)])
        mixer = fitted(rest, np.random.default_rng(0), STEPS_OF_A_TRIAL)
        tests = (own.of(slice(cut)) for own, cut in zip(without, cuts, strict=True))
        losses = (-log_chances(mixer, own)[:, 0].mean() for own in tests)
        yield f"| {name} | {' | '.join(f'{np.exp(loss):.1f}' for loss in losses)} |"


def read(
    sets: Sequence[Sequence[str]], structure: bool, rng: np.random.Generator
) -> list[Examples]:
    parts = []
    for path, text, wanted in sets:
        with binolex.open_store(path) as store:
            model = usage_model(store)
            model.record.settings["structure"] = structure
            gaps = sampled_gaps(model, Path(text), int(wanted) // (1 if structure else 3), rng)
            parts.append(examples_of(model, gaps, rng))
    return parts


def save(mixers: dict[str, Mixer]) -> None:
    rounded = {
        name: {key: values.astype(float).round(4).tolist() for key, values in vars(own).items()}
        for name, own in mixers.items()
    }
    WEIGHTS.write_text(json.dumps(rounded) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--on", nargs=3, action="append", required=True, metavar=("STORE", "TEXT", "GAPS")
    )
    parser.add_argument("--ablate", action="store_true", help="print a table, and save nothing")
    args, rng = parser.parse_args(), np.random.default_rng(0)
    parts = read(args.on, True, rng)
    if args.ablate:
        print(*ablations(parts), sep="\n")
    else:
        plain = read(args.on, False, rng)
        save({"all": fitted(joined(parts), rng), "words alone": fitted(joined(plain), rng)})


if __name__ == "__main__":
    main()
