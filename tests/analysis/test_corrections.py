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


def test_they_survive_a_changed_file_a_removal_and_a_merge(corrected, add):
    add("a.tagged", "new/JJ words/NNS\n" + TEXT)
    assert counts(corrected) == CORRECTED
    binolex.remove_corpus(corrected, "main")
    assert not binolex.corrections(corrected)[0].active
    binolex.ingest(corrected, "a.tagged")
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
    header, *rows = cli("concord", "* and *", "--format", "csv").out.splitlines()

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
