"""The array of tokens, its index and the matcher, held to plain loops."""

import random
import sqlite3
from contextlib import closing
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pytest

import binolex
from binolex.index.patterns import search_for
from binolex.index.text import StoredText
from binolex.store.file import blocks
from binolex.store.select.subcorpus import text_subcorpus
from binolex.store.write import tokens
from tests.helpers import conllu

WORDS = ["a", "b", "c", *(f"w{number}" for number in range(40))]
REPEATS = [("?", 0, 1), ("*", 0, 10), ("+", 1, 10), ("{2}", 2, 2), ("{1,3}", 1, 3), ("{2,}", 2, 10)]


@pytest.fixture
def sentences(add, store, monkeypatch):
    """By id, with small blocks, ids of over 16 bits, and a source that has been replaced."""
    monkeypatch.setattr(blocks, "BLOCK_TOKENS", 16)
    monkeypatch.setattr(tokens, "_MOST_BLOCKS_LISTED", 10)
    rng = random.Random(0)

    def text(size):
        rows = (
            rng.choices(WORDS, [30, 20, 9, *[1] * 40], k=rng.randint(1, 9)) for _ in range(size)
        )
        return "".join(" ".join(row) + "\n" for row in rows)

    add("x.tokens", text(9), fields={"genre": "x"})
    store.connection.execute("INSERT INTO types VALUES (65530, x'faff', '-', '-', '-', '', '')")
    for name, size in [("y", 70), ("z", 50), ("y", 60)]:
        add(f"{name}.tokens", text(size), fields={"genre": name})
    return {number: own.split() for number, own in store.rows("SELECT id, text FROM sentences")}


def test_blocks_give_their_tokens_back():
    rng = np.random.default_rng(0)
    ends = np.cumsum([*rng.integers(1, 60, 300), 60_000, 1])
    ids, starts = blocks.with_edges(2 ** rng.uniform(0, 25, ends[-1]) // 1, ends)
    found = list(blocks.encoded(ids := ids.astype(np.int32), starts, first_sentence=7))
    assert (found[0].first_sentence, found[-1].last_sentence) == (7, 308)
    assert blocks.decoded([b.low for b in found], [b.high for b in found]).tolist() == ids.tolist()


def random_part(rng, depth=0):
    """Its CQL, and a function from a sentence and a start to the ends of its matches."""
    if depth < 2 and rng.random() < 0.25:
        texts, options = zip(
            *(random_series(rng, depth + 1) for _ in range(rng.randint(1, 2))), strict=True
        )
        text = f"({' | '.join(texts)})"

        def once(words, start):
            return {end for option in options for end in option(words, start)}
    else:
        tests = {"[]": WORDS, '"a"': "a", '"b|c"': "bc", '[word!="a"]': WORDS[1:], '"no"': ()}
        text, allowed = rng.choice([*tests.items(), (f'"{(word := rng.choice(WORDS))}"', [word])])

        def once(words, start):
            return {start + 1} if start < len(words) and words[start] in [*allowed] else set()

    sign, least, most = rng.choice([("", 1, 1)] * 6 + REPEATS)

    def repeated(words, start):
        reached = [{start}]
        for _ in range(most):
            reached.append({end for place in reached[-1] for end in once(words, place)})
        return set().union(*reached[least:])

    return text + sign, repeated


def in_turn(parts, words, start):
    places = {start}
    for part in parts:
        places = {end for place in places for end in part(words, place)}
    return places


def random_parts(rng, depth):
    return zip(*(random_part(rng, depth) for _ in range(rng.randint(1, 3))), strict=True)


def random_series(rng, depth):
    texts, parts = random_parts(rng, depth)
    return " ".join(texts), cache(partial(in_turn, parts))


def by_brute_force(parts, words, strategy):
    ends = {start: in_turn(parts, words, start) for start in range(len(words))}
    spans = [
        (start, (min if strategy == "standard" else max)(own)) for start, own in ends.items() if own
    ]
    if strategy == "standard":
        return [(s, e) for s, e in spans if not any(t < s and f == e for t, f in spans)]
    return [(s, e) for s, e in spans if not any(t < s and f >= e for t, f in spans)]


def places_of(spans):
    origins = spans.run.starts[spans.run.numbers_at(spans.starts)]
    return zip(spans.sentences, spans.starts - origins, spans.ends - origins, strict=True)


@pytest.mark.parametrize("strategy", ["standard", "longest"])
@pytest.mark.parametrize("genres", ["x,y,z", "x,z"])
def test_a_search_finds_what_brute_force_does(genres, strategy, sentences, store):
    sql = """SELECT sentence_id FROM tokens JOIN document_metadata USING (document_id)
        WHERE instr(?, value)"""
    chosen = {n: tuple(sentences[n]) for n in sorted(set(store.column(sql, [genres])))}
    rng, text = random.Random(genres), StoredText(text_subcorpus(store.where(f"genre={genres}")))
    tried = 0
    while tried < 60:
        texts, parts = map(list, random_parts(rng, 0))
        if rng.random() < 0.2:
            texts, parts = ["<s>", *texts], [lambda _, at: {0} & {at}, *parts]
        if rng.random() < 0.2:
            texts, parts = [*texts, "</s>"], [*parts, lambda words, at: {len(words)} & {at}]
        if in_turn(parts, (), 0):  # it matches no token at all
            continue
        search, tried = search_for(text, " ".join(texts), strategy), tried + 1
        found = list(search.spans())
        wanted = [
            (n, *span)
            for n, words in chosen.items()
            for span in by_brute_force(parts, words, strategy)
        ]
        assert [hit for own in found for hit in places_of(own)] == wanted, texts
        assert search.total() == len(wanted)
        number = rng.randrange(len(parts))
        slots = [hit for own in found for hit in places_of(search.part_of(own, number))]
        for (n, start, end), (_, first, last) in zip(wanted, slots, strict=True):
            assert first in in_turn(parts[:number], chosen[n], start), texts
            assert last in parts[number](chosen[n], first), texts
            assert end in in_turn(parts[number + 1 :], chosen[n], last), texts


def test_what_a_search_keeps_is_never_stale(add, store):
    add("a.txt", "The old cat sat.")
    assert [row.match for row in binolex.freq(store, "_ADJ *at")] == ["old cat"]
    binolex.remove_corpus(store, "main")
    add("b.txt", "A fat rat ran.")
    assert [row.match for row in binolex.freq(store, "_ADJ *at")] == ["fat rat"]
    add("b.txt", "A big bat ran.")
    assert [row.match for row in binolex.freq(store, "_ADJ *at")] == ["big bat"]


@pytest.mark.parametrize("room", [0, 400, 10**6])
def test_any_room_for_text_gives_the_same_count(room, sentences, store):
    store.room_for_text = room
    pairs = sum(pair == ("a", "b") for words in sentences.values() for pair in pairwise(words))
    assert [binolex.total(store, "a b").count for _ in range(2)] == [pairs, pairs]


def test_a_very_long_sentence_is_matched_in_a_few_passes(add, store):
    add("a.conllu", conllu(*["a a X 0 root", "b b X 0 root"] * 35_000))
    assert binolex.total(store, "<s> []* []* []+ </s>").count == 1
    assert binolex.total(store, '("a" "b")+', strategy="longest").count == 1
    assert binolex.freq(store, '<s> []* "b" []* </s>', slot=2)[0].match == "b"
    with pytest.raises(binolex.RequestError, match="Give it a bound"):
        binolex.total(store, '("a" "b"?)+', strategy="longest")


def test_plain_sql_finds_every_token_by_its_sentence_and_by_its_word(sentences, store):
    every = sorted((n, *token) for n, words in sentences.items() for token in enumerate(words))
    sql = "SELECT sentence_id, position, form FROM tokens WHERE {} = ?"
    with closing(sqlite3.connect(store.path)) as plain:
        assert plain.execute("SELECT max(id) FROM types").fetchone()[0] > 0xFFFF
        for column, values in (("sentence_id", sentences), ("word", WORDS)):
            rows = [row for own in values for row in plain.execute(sql.format(column), [own])]
            assert sorted(rows) == every


def test_a_token_keeps_its_own_annotation_or_else_is_given_one(add, store):
    add("a.txt", "She laid the knives.")
    add("b.tagged", "Mice/NNS run/VBP\n")
    add("c.conllu", conllu("Geese Goose X 0 root"))
    add("d.txt", "Die Kinder spielen.", language="de", corpus="de")
    sql = "SELECT form, lemma, pos, xpos FROM tokens WHERE word = ?"
    assert [next(store.rows(sql, [word])) for word in ("knives", "mice", "geese", "kinder")] == [
        ("knives", "knife", "NOUN", None),
        ("Mice", "mouse", "NOUN", "NNS"),
        ("Geese", "Goose", "X", "X"),
        ("Kinder", "kind", None, None),
    ]
    with pytest.raises(binolex.RequestError, match="no parts of speech"):
        binolex.collocates(store.select("de"), "kinder", pos="verb")
