"""Frames and samples agree with a plain loop over the sentences."""

import random
from collections import Counter

import pytest

from binolex.index import sampling
from binolex.index.frames import Frame, frame_fillers, frame_totals, word_totals
from binolex.index.sampling import Samples
from binolex.index.text import Lexicon, StoredText
from binolex.store.select.subcorpus import text_subcorpus

RNG = random.Random(0)
SENTENCES = [
    RNG.choices("abcdefgh", [40, 20, 10, 5, 3, 2, 1, 0.1], k=RNG.randint(1, 9)) for _ in range(3000)
]
GAPS = [(["", *words, ""], place + 1) for words in SENTENCES for place in range(len(words))]


@pytest.fixture
def text(add, store, monkeypatch):
    monkeypatch.setattr(sampling, "_BLOCKS_IN_A_ROW", 2)
    monkeypatch.setattr(sampling, "_FIRST_BLOCKS", 3)
    lines = (" ".join([words[0].upper(), *words[1:]]) for words in SENTENCES)
    add("a.tokens", "\n".join(lines), fields={"genre": "a"})
    add("b.tokens", "a b a z\n" * 50, fields={"genre": "b"})
    return StoredText(text_subcorpus(store.where("genre=a")))


def frame_at(words, place, left, right):
    return Frame(tuple(words[max(place - left, 0) : place]), tuple(words[place + 1 :][:right]))


def some_frames():
    rng = random.Random(1)
    drawn = (frame_at(*gap, rng.randrange(4), rng.randrange(4)) for gap in rng.sample(GAPS, 60))
    return list(
        dict.fromkeys(
            [
                Frame(("",), ()),
                Frame(("",), ("",)),
                *drawn,
                Frame(("a",), ("z",)),
                Frame(("zork",), ()),
            ]
        )
    )


def fillers_of(frame):
    sizes = len(frame.left), len(frame.right)
    return Counter(words[at] for words, at in GAPS if frame_at(words, at, *sizes) == frame)


def around(frame):
    return (*enumerate(frame.left, -len(frame.left)), *enumerate(frame.right, 1))


def sampled(text, most, reach=0):
    lexicon = Lexicon(text.store)
    found = Samples(text, most).windows(reach, lexicon)
    words = lexicon.words
    return {own: [tuple(words[n] for n in row) for row in rows.T] for own, rows in found.items()}


def test_frames_have_the_fillers_that_a_plain_loop_finds(text):
    frames = some_frames()
    expected = list(map(fillers_of, frames))
    assert frame_fillers(text, frames) == expected
    assert frame_totals(text, frames).tolist() == [own.total() for own in expected]
    assert word_totals(text, "az") == Counter(a=sum(words.count("a") for words in SENTENCES))


def test_a_sample_with_room_has_every_match(text):
    frames = [*filter(any, some_frames())]
    found = sampled(text, dict.fromkeys(map(around, frames), 10**6))
    assert [Counter(word for (word,) in rows) for rows in found.values()] == list(
        map(fillers_of, frames)
    )


@pytest.mark.parametrize("offset", [-3, -2, 2, 3])
def test_a_word_further_out_is_in_the_gaps_own_sentence(text, offset):
    (found,) = sampled(text, {((offset, "b"),): 10**6}).values()
    inside = ((words, at) for words, at in GAPS if 0 < at + offset < len(words))
    assert Counter(found) == Counter(
        (words[at],) for words, at in inside if words[at + offset] == "b"
    )


def test_windows_end_where_the_sentence_does(text):
    (found,) = sampled(text, {((0, "h"),): 100}, reach=3).values()
    padded = ((["", "", *words, "", ""], at) for words, at in GAPS if words[at] == "h")
    assert sorted(found) == sorted(tuple(words[at - 1 : at + 6]) for words, at in padded) != []


def test_a_sample_is_the_same_whatever_is_asked_for_with_it(text):
    most = {around(frame): 25 for frame in filter(any, some_frames())}
    together = sampled(text, most)
    assert max(map(len, together.values())) == 25
    assert all(sampled(text, {own: 25})[own] == together[own] for own in list(most)[::5])


def test_a_sample_comes_from_all_through_the_text(add, store, monkeypatch):
    monkeypatch.setattr(sampling, "_BLOCKS_IN_A_ROW", 1)
    add("a.tokens", "".join(f"the part{number}\n" * 3000 for number in range(4)))
    (found,) = sampled(StoredText(text_subcorpus(store.select())), {((-1, "the"),): 2400}).values()
    assert sorted(Counter(found).values()) == pytest.approx([600] * 4, abs=310)
