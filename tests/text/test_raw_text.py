"""Text as people save it gives what clean text gives."""

import bz2
import gzip
import lzma
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from binolex.corpus.inputs import files
from binolex.text import sentences
from binolex.text.sentences import passages, split_sentences
from binolex.text.spelling import normalise
from binolex.text.tokens import split_tokens, tokenise
from tests.helpers import counts

CLEAN = (
    "She put the bread and butter on the table. He mixed the flour and water in a jug.\n\n"
    "They walked past the cafés and shops to the harbour.\n"
)
EXPECTED = {"bread and butter": 1, "flour and water": 1, "café and shop": 1}

SAVED = {
    "clean": CLEAN.encode(),
    "wrapped": CLEAN.replace(" and ", " and\n").encode(),
    "wrapped with CRLF and indents": CLEAN.replace(" and ", " \r\n   and ").encode(),
    "old Mac line ends": CLEAN.replace(" and ", "\nand ").replace("\n", "\r").encode(),
    "broken at a line end": CLEAN.replace("butter", "but-\nter").encode(),
    "soft hyphen at a line end": CLEAN.replace("butter", "but\u00ad\r\nter").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.replace("She put", "“She” put").encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "ligatures": CLEAN.replace("fl", "ﬂ").encode(),
    "odd spaces": CLEAN.replace(" and ", "\u00a0and \u2009\t").encode(),
    "invisible": CLEAN.replace("butter", "but\u00adter")
    .replace(" and", "\u200b and\u200e")
    .encode(),
    "colour codes": CLEAN.replace("bread", "\x1b[32mbread\x1b[0m").encode(),
    "emphasis": CLEAN.replace("bread", "_bread_").replace("water", "**water**").encode(),
    "quoted": CLEAN.replace("bread and butter", "‘bread and butter’").encode(),
    "capitals": CLEAN.replace("She put the bread", "Bread").replace(" on ", " lay on ").encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("kind", SAVED)
def test_the_same_text_however_saved(kind, add, store):
    assert add("text.txt", SAVED[kind]).status == "added"
    assert counts(store) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_after_many_blocks(encoding, add, store, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_CHARACTERS", 58)
    add("text.txt", CLEAN.replace("\n", "\r\n").encode(encoding))
    assert counts(store) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "He looked for the bread. And butter was all that he found.",
        "He looked for the bread and\n \nbutter was all that he found.",
        "The hat was the baker’s and people knew it.",
        "She copied the mp3 and video to a disk.",
        "They sold sea-salt and pepper at noon.",
        "She held a cup of tea and slices of cake lay on the table.",
        "He wrote to Smith and Jones about it.",
        "It cost a hundred and fifty pounds.",
        "It grew more and more difficult.",
    ],
)
def test_what_the_paper_does_not_count(text, add, store):
    add("text.txt", text)
    assert counts(store) == {}


def test_curly_and_straight_apostrophes_are_one_word(add, store):
    add("text.txt", "The cook’s hat. The Cook's hat.")
    assert store.value("SELECT count FROM word_counts WHERE word = ?", ["cook's"]) == 2


def test_a_token_records_its_place_and_its_part_of_speech(add, store):
    add("text.txt", "It rained.  The  room was (warm and\ndry) at last.")
    ((sentence, start, end, pos, method, score),) = store.rows(
        "SELECT sentence, char_start, char_end, pos, method, score FROM binomial_tokens"
    )
    assert (sentence[start:end], pos, method) == ("warm and dry", "ADJ", "detector")
    assert sentence == "The room was (warm and dry) at last."
    assert 0.5 < score <= 1


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("well-known--she didn't", ["well-known", "--", "she", "didn't"]),
        ("U.S. costs $1,200.50...", ["U.S.", "costs", "$", "1,200.50", "..."]),
        ("(see https://a.org/b).", ["(", "see", "https://a.org/b", ")", "."]),
        ("_very_ snake_case * x", ["very", "snake_case", "*", "x"]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा", "।"]),
    ],
)
def test_tokens(text, tokens):
    assert split_tokens(text) == tokens


@given(st.text(st.sampled_from("ab AB.,!?\"'’-_*\n\té1("), max_size=120) | st.text(max_size=40))
def test_tokenising_in_bulk_agrees_with_one_at_a_time(text):
    found = split_sentences(text, "en")
    tokens = tokenise(found)
    expected = [form for sentence in found for form in split_tokens(sentence)]
    assert [tokens.forms[form] for form in tokens.ids] == expected
    assert len(set(tokens.ends.tolist())) == len(found)  # no sentence is empty


@given(st.text(st.sampled_from("abc AB.,!?\"“”'()\né1"), max_size=600))
def test_splitting_into_sentences_loses_no_text(text):
    kept = "".join(split_sentences(text, "en")).replace(" ", "")
    assert kept == "".join(normalise(text).split())


def test_a_long_text_is_cut_between_paragraphs(monkeypatch):
    monkeypatch.setattr(sentences, "PASSAGE_CHARACTERS", 100)
    pieces = list(passages([CLEAN[:50], CLEAN[50:] + "\n"] * 9))
    assert "".join(pieces) == (CLEAN + "\n") * 9
    assert len(pieces) > 3
    assert all(piece.endswith("\n\n") for piece in pieces)


def test_a_text_with_no_punctuation_is_not_cut_at_a_conjunction():
    found = split_sentences("she put the bread and butter on it " * 500, "en")
    assert max(sentence.count(" ") for sentence in found) < 400
    assert sum(sentence.count("bread and butter") for sentence in found) == 500
