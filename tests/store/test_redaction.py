"""A counts-only export keeps only what is known to be safe."""

import hashlib
import json
from pathlib import Path

import pytest

import binolex
from tests.helpers import counts

NOTES = [
    ("Ada_Byrne_1968-07-14", "Ada Byrne", "She had tea and cake. Her key is Zq81hhw2K."),
    ("555-01-2345", "Ada Byrne", "Her card is 5500005555555559. She had jam and bread."),
    ("07700900456", "Omar Rook", "Write to omar@example.org, or see https://example.org/?t=k9k9."),
    ("n4", "Omar Rook", "Yesterday Thaddeus and Wilhelmina had tea and cake with Mr Rook."),
]
PRIVATE = """byrne 1968-07-14 zq81hhw2k 555-01-2345 5500005555555559 07700900456 omar k9k9 thaddeus
wilhelmina rook shingles clinic"""


def exported(store, **options):
    binolex.export(store, "sent.db", counts_only=True, force=True, **options)
    return Path("sent.db").read_bytes().lower()


@pytest.fixture
def notes(add, store):
    rows = [
        {"id": name, "patient": patient, "text": text, "diagnosis": "shingles", "genre": "note"}
        for name, patient, text in NOTES
    ]
    add("clinic.jsonl", "\n".join(map(json.dumps, rows)))
    return store


def test_no_private_value_is_in_its_bytes_and_the_counts_are(notes):
    binolex.build_classes(notes, word_classes=2, context_classes=2, rounds=1)
    binolex.build_order(notes)
    binolex.mark_pairs(notes, {("Thaddeus", "Wilhelmina"): "both"})
    (line,) = binolex.concord(notes, "Thaddeus", "Wilhelmina")
    binolex.judge_tokens(notes, "rejected", [line.id])
    data = exported(notes)
    assert [value for value in PRIVATE.split() if value.encode() in data] == []
    with binolex.open_store("sent.db") as sent:
        assert counts(sent) == counts(notes) == {"tea and cake": 2, "jam and bread": 1}
        total = "SELECT sum(count) FROM word_counts"
        assert sent.value(total) == notes.value(total)
        assert binolex.info(sent)[0].metadata == "genre"
        assert binolex.order(sent, "cake", "tea").model == "combined"


def test_a_guess_at_the_text_cannot_be_confirmed(notes, add):
    before = hashlib.sha256(Path("clinic.jsonl").read_bytes()).hexdigest()
    binolex.build_order(notes)
    (state,) = binolex.models(notes)[0].corpora.values()
    assert state.encode() not in exported(notes)
    add("clinic.jsonl", Path("clinic.jsonl").read_text() + '\n{"text": "All is well."}')
    after = hashlib.sha256(Path("clinic.jsonl").read_bytes()).hexdigest()
    data = exported(notes)
    assert not (before[:12].encode() in data or after[:12].encode() in data)


def test_short_files_share_one_list_of_words(add, store):
    add("a.txt", "The test was positive.")
    add("b.txt", "The test was negative.")
    exported(store)
    with binolex.open_store("sent.db") as sent:
        assert sent.value("SELECT count(*) FROM source_form_counts") == 1
        assert sent.value("SELECT count FROM word_counts WHERE word = 'test'") == 2


@pytest.mark.parametrize(
    ("sentences", "is_kept"),
    [
        (["We saw Zenobia.", "They met Zenobia.", "I like Zenobia."], True),
        (["We saw Zenobia.", "They met Zenobia, and I like Zenobia.", "No."], False),
        (["Best wishes from Zenobia."] * 3, False),  # a signature
        (["We wrote to zenobia@x.org.", "Try zenobia@x.org.", "See zenobia@x.org."], False),
    ],
)
def test_a_name_needs_three_documents_with_sentences_of_their_own(sentences, is_kept, add, store):
    add("a.jsonl", "\n".join(json.dumps({"text": text}) for text in sentences))
    assert (b"zenobia" in exported(store)) == is_kept


@pytest.mark.parametrize(
    ("keep", "value"),
    [("words", "zq81hhw2k"), ("id", "555-01-2345"), ("files", "clinic"), ("diagnosis", "shingles")],
)
def test_keep_gives_back_what_it_names(keep, value, notes):
    assert (value.encode() in exported(notes), value.encode() in exported(notes, keep=keep)) == (
        False,
        True,
    )


def test_a_count_that_may_have_been_withheld_is_not_a_sure_zero(notes):
    exported(notes)
    with binolex.open_store("sent.db") as sent:
        assert "may lack" in binolex.order(sent, "Thaddeus", "Wilhelmina").note
        assert binolex.order(sent, "pots", "pans").note == ""


@pytest.mark.parametrize(
    "value", ["078-05-1120", "10.2.3.4", "Ada_Byrne.txt", "12 Rook Lane", "withheld-ada@x.org"]
)
def test_a_usual_key_keeps_labels_and_dates_but_no_identifier(value, add, store):
    add("a.txt", "We had tea and cake.", fields={"type": value, "date": "2021-03-04"})
    data = exported(store)
    assert (value.lower().encode() in data, b"2021-03-04" in data) == (False, True)


def test_files_that_share_a_word_list_lose_no_count_when_one_is_replaced(add, store):
    add("a.txt", "We had bread and butter.")
    add("b.txt", "They sell salt and pepper here.")
    binolex.export(store, "old.db", counts_only=True)
    add("b.txt", "They sell salt and pepper here. It rained.")
    binolex.export(store, "new.db", counts_only=True)
    words = "SELECT word, count FROM word_counts"
    with binolex.open_store("old.db") as old, binolex.open_store("new.db") as new:
        binolex.merge(old, new)
        assert list(old.rows(words)) == list(new.rows(words))
        binolex.ingest(new, "b.txt")
        exported(new)
    with binolex.open_store("sent.db") as sent:
        assert counts(sent) == counts(store)


def test_other_files_of_the_same_length_are_not_taken_for_its_own(add, store, write):
    add("a.txt", "We ate the bread at noon today.")
    add("b.txt", "They came down from the big hill.")
    exported(store)
    with binolex.open_store("sent.db") as sent, binolex.open_store("c.db", create=True) as other:
        binolex.ingest(other, [write("c.txt", "We ate the bread from the hill.")])
        binolex.export(other, "counts.db", counts_only=True)
        with binolex.open_store("counts.db") as counted:
            binolex.merge(sent, counted)
        assert binolex.info(sent)[0].documents == 3
        binolex.ingest(sent, "c.txt")
        assert binolex.info(sent)[0].documents == 3


def test_a_later_export_with_more_files_brings_all_their_words(add, store):
    add("a.txt", "We had bread and butter.")
    exported(store)
    add("b.txt", "They sell salt and pepper here.")
    binolex.export(store, "later.db", counts_only=True)
    words = "SELECT word, count FROM word_counts"
    with binolex.open_store("sent.db") as sent, binolex.open_store("later.db") as later:
        binolex.merge(sent, later)
        assert list(sent.rows(words)) == list(later.rows(words))
        assert binolex.merge(sent, later)[0].added == 0
