"""The array of tokens, its index and the matcher, held to plain loops."""

import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest

import binolex
from binolex.index.search import Search
from binolex.index.text import StoredText
from binolex.store.file import blocks
from binolex.store.read.words import types_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.store.write import tokens
from tests.helpers import conllu

WORDS = ["a", "b", "c", *(f"w{number}" for number in range(40))]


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
    assert blocks.decoded(found).tolist() == ids.tolist()


@pytest.mark.parametrize("genres", ["x,y,z", "y", "x,z"])
def test_a_search_finds_what_a_plain_loop_does(genres, sentences, store):
    part = store.where(f"genre={genres}")
    chosen = {line.sentence_id for word in WORDS for line in binolex.concord(part, word)}
    sql = """SELECT sentence_id FROM tokens JOIN document_metadata USING (document_id)
        WHERE instr(?, value)"""
    assert chosen == set(store.column(sql, [genres]))
    rng, text = random.Random(1), StoredText(text_subcorpus(part))
    for _ in range(60):
        options = [None, ["a"], ["b", "c"], [rng.choice(WORDS)]]
        wanted = [rng.choice(options) for _ in range(rng.randint(1, 3))]
        pattern = [own and [n for word in own for n in types_of(store, word)] for own in wanted]
        spans = Search(text, pattern).spans()
        assert [hit for own in spans for hit in zip(*own.in_sentences(), strict=True)] == [
            (number, start)
            for number in sorted(chosen)
            for start in range(len(sentences[number]) - len(wanted) + 1)
            if all(not own or sentences[number][start + n] in own for n, own in enumerate(wanted))
        ]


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
