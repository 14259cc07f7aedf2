"""The thesis's examples, as the manual's table has them, on invented sentences of their words."""

import random
import re

import numpy as np
import pytest

import binolex
from tests.helpers import ROOT

MANUAL = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8")
ROWS = re.findall(
    r'(?m)^\| [\d.]+ \| `(classes --of|judge|modes) "?(.+?)"?` \| (.+?) \| (.+?) \|', MANUAL
)
WORDS = {
    "DET": "the a an that another his her",
    "ADJ": "orange black red large small classified restricted unsecured linguistic industrial bad",
    "NOUN": "cat dog mat table book cup envelope computer investment price company file purchase",
    "ADP": "on with of into onto without",
    "still": "sat lay stood slept",
    "did": "downloaded copied constrained announced sold",
    "doing": "lying standing sitting",
    "do": "purchase buy sell achieve",
}
SENTENCES = [
    "NP still ADP NP",
    "NP did NP ADP NP",
    "NP will do NP",
    "NP still ADP NP doing ADP NP",
    "NP did yesterday that NP still",
]


def sentences(count):
    """None has a gap's own three words on each side, nor "the large red"."""
    rng = random.Random(0)
    while count:
        shape = re.sub(
            "NP", lambda _: f"DET {'ADJ ' * rng.choice([0, 1, 1, 2])}NOUN", rng.choice(SENTENCES)
        )
        slots = [*shape.split(), "."]
        words = [rng.choice(WORDS.get(slot, slot).split()) for slot in slots]
        if not re.search(r"large red|red \w+ lying on|orange \w+ sat on", " ".join(words)):
            tags = [
                {".": "PUNCT", "will": "AUX", "yesterday": "ADV", "that": "SCONJ"}.get(s, s)
                for s in slots
            ]
            count -= 1
            yield " ".join(
                f"{w}/{t if t.isupper() else 'VERB'}" for w, t in zip(words, tags, strict=True)
            )


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thesis")
    (folder / "a.tagged").write_text("\n".join(sentences(4000)))
    with binolex.open_store(folder / "a.db", create=True) as store:
        binolex.ingest(store, folder / "a.tagged")
        binolex.build_classes(store, word_classes=12, context_classes=20)
        yield store


def answer(store, command, typed):
    if command == "modes":
        tags = {branch.number: branch.tag for branch in binolex.class_tree(store)}
        return " and ".join(sorted({tags[mode.word_class] for mode in binolex.modes(store, typed)}))
    if command == "judge":
        return "odd" if any(row.verdict == "odd" for row in binolex.judge(store, typed)) else "fine"
    return binolex.place_context(store, typed)[0].tag


def test_the_manual_has_examples_of_each_kind():
    assert len(ROWS) > 10
    assert {command for command, *_ in ROWS} == {"classes --of", "judge", "modes"}


@pytest.mark.parametrize(("command", "typed", "expected"), [row[:3] for row in ROWS])
def test_the_thesis_example(command, typed, expected, english):
    assert answer(english, command, typed) in expected.split(" or ")


def test_the_bundled_classes_answer_as_the_manual_says():
    with binolex.open_sample() as sample:
        assert [answer(sample, *row[:2]) for row in ROWS] == [row[3] for row in ROWS]


def shares(store, context):
    found = np.zeros(100)
    for row in binolex.place_context(store, context):
        found[row.number] = row.share
    return found


def test_an_inserted_word_changes_little_and_another_kind_of_gap_changes_all(english):
    plain, longer, of_a_verb = (
        shares(english, typed)
        for typed in (
            "with the red _ lying on the",
            "with the large red _ lying on the",
            "will _ a",
        )
    )
    assert plain.sum() == pytest.approx(1)
    assert np.minimum(plain, longer).sum() > 0.8
    assert np.minimum(plain, of_a_verb).sum() < 0.05


def test_contexts_that_look_unlike_are_alike_if_they_take_the_same_words(english):
    one, two = (shares(english, typed) for typed in ("<s> The cat sat _ a", "copied a book _ her"))
    assert np.minimum(one, two).sum() > 0.8
