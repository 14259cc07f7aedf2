"""How well `modes` tells merged nouns apart, and how seldom it splits a noun with one sense."""

import argparse
import random

import numpy as np

import binolex
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.tagger import tag_chances
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.sense_induction import SenseInduction

PAIRS, RANKS = 20, slice(500, 6000)
# Model-labelled as having one sense. The settings were chosen on other nouns, and on seed 5.
ONE_SENSE = """uncle widow lake cathedral tavern rifle cheese carriage hotel nephew valley
restaurant supper piano island meadow prison jealousy honesty marriage childhood apple castle
curiosity sailor thunder church bread snow gratitude"""


def unrelated_nouns(model: UsageModel, seed: int) -> list[tuple[str, str]]:
    """Each pair's two are within ten places of each other among the nouns, by frequency."""
    words, rng, pairs = model.words[RANKS], random.Random(seed), []
    chances = tag_chances(words, "NOUN")
    nouns = [w for w, p in zip(words, chances, strict=True) if p > 0.93 and w[-1] != "s" and w[3:]]
    while len(pairs) < PAIRS:
        place = rng.randrange(len(nouns) - 10)
        pair = nouns[place], nouns[place + rng.randrange(1, 10)]
        one, two = (model.meanings.both[model.numbers[word]] for word in pair)
        if one @ two / 2 < 0.2:
            pairs.append(pair)
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="of English, with its classes built")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with binolex.open_store(args.store) as store:
        model, subcorpus, shares = usage_model(store), text_subcorpus(store.select()), []
        for pair in unrelated_nouns(model, args.seed):
            division = SenseInduction(subcorpus, model, pair)
            sources = division.sample.sources
            right = sum(np.bincount(sources[part.tokens]).max() for part in division.parts())
            shares.append(right / len(sources))
        print(f"merged nouns: {np.mean(shares):.1%} of tokens are in a sense of their own noun")
        nouns = ONE_SENSE.split()
        split = [n for n in nouns if sum(mode.use == 1 for mode in binolex.modes(store, n)) > 1]
        print(f"nouns with one sense: {len(split)} of {len(nouns)} are split: {split}")


if __name__ == "__main__":
    main()
