import json

import pytest

import binolex
from tests.helpers import contents, counts, tagged

MISSED = "a/DT health/NN and/CC safety/NN rule/NN\n"
TEXT = tagged("salt and pepper", "salt and pepper") + MISSED
CORRECTED = {"salt and pepper": 1, "health and safety": 1}


@pytest.fixture
def corrected(add, store):
    add("a.tagged", TEXT)
    binolex.judge_tokens(store, "rejected", ["2@4"])
    binolex.judge_tokens(store, "added", ["3@2"])
    binolex.mark_pairs(store, {("pepper", "salt"): "both"})
    return store


def test_judgements_take_effect_and_can_be_undone(corrected):
    assert counts(corrected) == CORRECTED
    assert [line.sentence_id for line in binolex.concord(corrected, "salt", "pepper")] == [1]
    assert next(binolex.concord(corrected, "health", "safety")).method == "user"
    assert binolex.binomials(corrected, "salt")[0].status == "in both orders"
    binolex.undo_judgements(corrected, [1, 2])
    with binolex.open_store("fresh.db", create=True) as fresh:
        binolex.ingest(fresh, "a.tagged")
        assert contents(corrected) == contents(fresh)


def test_they_survive_a_changed_file_and_a_merge(corrected, add):
    add("a.tagged", "new/JJ words/NNS\n" + TEXT)
    assert counts(corrected) == CORRECTED
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, "a.tagged")
        for _ in range(2):
            binolex.merge(other, corrected)
            assert counts(other) == CORRECTED
        assert len(binolex.corrections(other)) == 3


def test_marks_take_effect_in_evaluation(corrected, write):
    result = binolex.evaluate_order(
        corrected, write("gold.csv", "a,b,count_ab,count_ba\nsalt,pepper,9,1\n")
    )
    assert {cell.group: cell.n for cell in result.cells}["of which in both orders"] == 1


def test_a_sheet_of_judgements_goes_in_whole_or_not_at_all(add, store, cli, write):
    add("a.tagged", TEXT)
    header, *rows = cli("concord", "* and *", "--literal", "--format", "csv").out.splitlines()

    def sheet(*verdicts):
        lines = [f"{row},{verdict}" for row, verdict in zip(rows, verdicts, strict=True)]
        return write("lines.csv", "\n".join([f"{header},Judgement", *lines]))

    assert (
        "line 4: No binomial is counted"
        in cli("correct", "sheet", sheet("reject", "", "reject")).err
    )
    assert counts(store) == {"salt and pepper": 2}
    assert cli("correct", "sheet", sheet("", "Reject", "add")).status == 0
    assert counts(store) == CORRECTED


@pytest.mark.parametrize("arguments", ["reject 9@0", "reject salt", "add 1@4", "add 1@0", "undo 7"])
def test_a_judgement_that_fits_nothing_is_refused(arguments, add, cli):
    add("a.tagged", TEXT)
    assert cli("correct", *arguments.split()).status == 1


def test_they_follow_the_content_to_another_name(corrected, add):
    add("a.tagged", "new/JJ words/NNS\n")
    add("b.tagged", TEXT)
    assert counts(corrected) == CORRECTED


def test_an_export_of_some_records_takes_only_their_judgements_and_marks(add, store):
    bought = "He bought salt and pepper there."
    rows = [
        ("x", f"{bought} We saw guns and roses, and bombs and planes."),
        ("y", f"{bought} They hid guns and bombs there."),
    ]
    add("a.jsonl", "\n".join(json.dumps({"g": g, "text": text}) for g, text in rows))
    binolex.judge_tokens(store, "rejected", ["1@10", "4@9"])
    binolex.mark_pairs(store, {("guns", "bombs"): "both"})
    for part, phrases, count in [("x", ["salt and pepper"], 0), ("y", ["guns and bombs"] * 2, 1)]:
        binolex.export(store.where(f"g={part}"), f"{part}.db")
        with binolex.open_store(f"{part}.db") as sent:
            assert [found.phrase for found in binolex.corrections(sent)] == phrases
            assert binolex.order(sent, "salt", "pepper").count_ab == count


def test_of_two_marks_on_any_spelling_of_a_phrase_the_later_stands(add, store):
    add("a.tagged", tagged("knife and fork") + tagged("knives and forks", tag="NNS"))
    binolex.export(store, "other.db")
    binolex.mark_pairs(store, {("knife", "fork"): "both"})
    with binolex.open_store("other.db") as other:
        binolex.mark_pairs(other, {("knives", "forks"): "lexicalised"})
        binolex.merge(store, other)
    assert [found.verdict for found in binolex.corrections(store)] == ["lexicalised"]


def test_a_judgement_follows_an_edit_of_its_sentence_or_lapses_with_a_note(add, store):
    add("a.txt", "The cook washed the cups and plates. I like salt and pepper.")
    binolex.judge_tokens(store, "rejected", ["1@20"])
    add("a.txt", "The old cook washed the cups and plates. I like salt and pepper.")
    assert counts(store) == {"salt and pepper": 1}
    outcome = add("a.txt", "We have no cups and plates for so many. I like salt and pepper.")
    assert "1 of its judgements lapsed" in outcome.note
    assert counts(store) == {"salt and pepper": 1, "cup and plate": 1}
    add("a.txt", "Hello. The old cook washed the cups and plates.")
    assert counts(store) == {}
    assert [(found.id, found.active) for found in binolex.corrections(store)] == [(1, True)]


@pytest.mark.parametrize("by_merge", [False, True])
def test_they_hold_when_the_text_joins_a_counts_only_export(by_merge, corrected):
    binolex.export(corrected, "sent.db", counts_only=True)
    with binolex.open_store("sent.db") as sent, binolex.open_store("raw.db", create=True) as raw:
        binolex.ingest(raw if by_merge else sent, "a.tagged")
        binolex.merge(sent, raw)
        assert contents(sent) == contents(corrected)


@pytest.mark.parametrize("counts_only", [False, True])
@pytest.mark.parametrize("word", ["Işık", "İş"])
def test_a_judgement_on_a_turkish_capital_survives_an_export(word, counts_only, add, store):
    add("a.tagged", f"{word}/NOUN ve/CCONJ gölge/NOUN\n", language="tr")
    binolex.judge_tokens(store, "rejected", ["1@0"])
    binolex.export(store, "sent.db", counts_only=counts_only)
    with binolex.open_store("sent.db") as sent:
        binolex.ingest(sent, "a.tagged")
        assert counts(sent, "ve") == {}
        assert [found.active for found in binolex.corrections(sent)] == [True]


def _records(*texts):
    return "\n".join(json.dumps({"text": text}) for text in texts)


def test_each_of_two_equal_records_keeps_its_judgement(add, store):
    same = ["She bought salt and pepper last week."] * 2
    add("a.jsonl", _records(*same))
    binolex.judge_tokens(store, "rejected", ["1@11", "2@11"])
    add("a.jsonl", _records("It rained.", *same))
    assert (counts(store), len(binolex.corrections(store))) == ({}, 2)


def test_a_judgement_never_moves_to_a_sentence_that_was_there_before(add, store):
    other = "He brought salt and pepper last night."
    add("a.jsonl", _records("She bought salt and pepper last week.", other))
    binolex.judge_tokens(store, "rejected", ["1@11"])
    add("a.jsonl", _records(other))
    assert counts(store) == {"salt and pepper": 1}
