"""A small invented language, whose word classes and preferred orders are known."""

import random

NOUNS = ["cat", "dog", "bird", "horse", "farmer", "sailor", "cook", "baker", "child", "king"]
FOODS = ["bread", "cheese", "salt", "pepper", "soup", "rice", "butter", "honey"]
VERBS = ["see", "follow", "help", "find", "watch", "carry", "call"]
ADJECTIVES = ["big", "small", "old", "young", "red", "brown"]
BOTH = "guard"  # a noun and a verb


def sentences(count, seed=0):
    """Lists of (word, tag). Of two foods or adjectives, the one listed first mostly leads."""
    rng = random.Random(seed)

    def two(words):
        pair = sorted(rng.sample(words, 2), key=words.index)
        return pair if rng.random() < 0.95 else pair[::-1]

    def noun_phrase():
        adjectives = rng.choice([[], [], [rng.choice(ADJECTIVES)], two(ADJECTIVES)])
        noun = rng.choice([*NOUNS, BOTH])
        return [(rng.choice(["the", "a"]), "DT"), *((a, "JJ") for a in adjectives), (noun, "NN")]

    for _ in range(count):
        words = [*noun_phrase(), (rng.choice(["will", "can"]), "MD")]
        if rng.random() < 0.6:
            words += [(rng.choice([*VERBS, BOTH]), "VB"), *noun_phrase()]
        else:
            first, second = two(FOODS)
            words += [("eat", "VB"), (first, "NN"), ("and", "CC"), (second, "NN")]
        yield [*words, (".", ".")]


def as_tagged(count, seed=0):
    return "".join(" ".join(map("/".join, words)) + "\n" for words in sentences(count, seed))


def as_tokens(count, seed=0):
    return "".join(" ".join(word for word, _ in words) + "\n" for words in sentences(count, seed))
