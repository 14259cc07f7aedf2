"""Contexts and collocates are counted over the whole selection, with or without a model."""

import math
from collections import Counter

import pytest

import binolex
from binolex.analysis.collocates import log_dice, mutual_information
from binolex.index.frames import frame_totals
from binolex.usage.learning import sample
from tests import grammar


@pytest.fixture(params=["no model", "a model of a sample"])
def corpus(request, add, store, monkeypatch):
    add("a.tokens", grammar.as_tokens(300) + "a Zork will eat .\n", fields={"genre": "a"})
    add("b.tokens", grammar.as_tokens(200, seed=1), fields={"genre": "b"})
    if request.param != "no model":
        monkeypatch.setattr(sample, "MOST_WORDS_LEARNED", 2500)
        monkeypatch.setattr(sample, "MOST_TYPES_LEARNED", 40)
        binolex.build_classes(store, word_classes=9, rounds=1)
    return store


def lines(selection, *query, **options):
    return len(list(binolex.concord(selection, *query, **options)))


def test_contexts_agree_with_sql_for_every_word(corpus):
    expected, totals = Counter(), Counter()
    for left, word, right in corpus.rows("SELECT left_context, word, right_context FROM contexts"):
        context = f"{['<s>', *left.split()][-1]} _ {[*right.split(), '</s>'][0]}"
        expected[word, context] += 1
        totals[context] += 1
    words = {word for word, _ in expected}
    rows = [row for word in words for row in binolex.associations(corpus, word, limit=0)]
    assert {(row.word.lower(), row.context.lower()): row.count for row in rows} == expected
    assert all(row.p_word_given_context == row.count / totals[row.context.lower()] for row in rows)
    assert ("zork", "a _ will") in expected


@pytest.mark.parametrize("condition", ["genre=a", "genre=b", "genre=a,b"])
def test_every_count_has_its_lines(condition, corpus):
    part = corpus.where(condition)
    rows = binolex.associations(part, "the _ will", limit=0)
    assert sum(row.count for row in rows) == lines(part, "the * will")
    assert all(row.count == lines(part, f"the {row.word} will") for row in rows)
    for left, right in ((5, 5), (0, 2), (20, 0)):
        found = binolex.collocates(
            part, "cat", left=left, right=right, function_words=True, limit=0
        )
        assert len(found) > 3
        for row in found:
            with_it = lines(part, "cat", near=row.word, left=left, right=right)
            near_cat = lines(part, row.word, near="cat", left=right, right=left)
            assert row.count == min(with_it, near_cat)
            assert row.frequency == lines(part, row.word)


def test_counts_follow_the_text_as_it_changes(corpus, add):
    def counts():
        (context,) = binolex.associations(corpus, "zork _ eat")
        return context.count, binolex.collocates(corpus, "zork")[0].count

    assert counts() == (1, 1)
    add("c.tokens", "the zork will eat\n")
    assert counts() == (2, 2)
    add("c.tokens", "the zork will eat\n" * 3)
    assert counts() == (4, 4)
    binolex.remove_sources(corpus, "main", ["a.tokens"])
    assert counts() == (3, 3)


@pytest.mark.parametrize("corpus", ["a model of a sample"], indirect=True)
def test_fill_and_similar_count_all_the_text(corpus):
    for row in binolex.fill(corpus, "will eat _ and", limit=3):
        assert row.seen == lines(corpus, f"will eat {row.word} and") > 0
    for row in binolex.similar_contexts(corpus, "will eat _ and", limit=3):
        assert row.count == lines(corpus, row.context.replace("_", "*"), literal=True)


def test_the_builds_counts_of_common_frames_serve_only_for_its_own_text(learned, add, monkeypatch):
    def totals(selection):
        rows = binolex.associations(selection, "cat", limit=0)
        return {row.context: round(row.count / row.p_word_given_context) for row in rows}

    def searched(text, frames):
        asked.extend(map(str, frames))
        return frame_totals(text, frames)

    asked = []
    monkeypatch.setattr("binolex.usage.queries.associations.frame_totals", searched)
    before = totals(learned)["the _ will"]
    assert (before, "the _ will" in asked) == (lines(learned, "the * will"), False)
    add("b.tokens", "the cat will\n" * 2, fields={"genre": "b"})
    assert totals(learned)["the _ will"] == before + 2
    assert totals(learned.where("genre=b")) == {"the _ will": 2}


def test_the_measures():
    # 14 + log2(2 × 8 / (24 + 40)) = 12, and log2(8 × 1920 / (24 × 40)) = 4.
    assert (log_dice(8, 24, 40), mutual_information(8, 24, 40, 1920)) == (12, 4)


TEA = """She poured the strong tea and the strong coffee.

We had tea and cake, and then more tea and cake in the garden.

They sell cake and tea.
"""


def test_collocates_need_no_build_and_show_their_order(add, cli):
    add("a.txt", TEA)
    rows = cli("collocates", "Tea", "--format", "json").rows
    assert [row["word"] for row in rows[:1]] == ["cake"]
    assert not {"the", "and", ",", ".", "we"} & {row["word"] for row in rows}
    # Three of the 4 uses of "tea" are near the 3 of "cake", in 28 words.
    assert (rows[0]["count"], rows[0]["binomial"], rows[0]["count_ab"]) == (3, "tea and cake", 2)
    assert rows[0]["log_dice"] == pytest.approx(14 + math.log2(6 / 7))
    assert rows[0]["mi"] == pytest.approx(math.log2(3 * 28 / 12))
    assert "tea and cake" in cli("collocates", "tea").out

    def words(*options):
        return [row["word"] for row in cli("collocates", "tea", *options, "--format", "json").rows]

    assert words("--pos", "adj", "--right", "0", "--left", "1", "--min-count", "1") == ["strong"]
    assert words("--pos", "adp") == ["in"]
    assert words("--min-count", "2") == ["cake"]
    assert len(cli("concord", "tea", "--near", "cake", "--format", "json").rows) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["collocates", "tae"], "not in this text"),
        (["contexts", "strong tea"], "Give one word"),
        (["collocates", "tea", "--left", "0", "--right", "0"], "window is empty"),
        (["collocates", "tea", "--left", "21"], "20"),
        (["collocates", "tea", "--pos", "thing"], "thing"),
        (["contexts", "tea*"], "no wildcards"),
        (["concord", "tea", "--left", "1"], "--near"),
        (["contexts", "cakke"], "Did you mean 'cake'"),
    ],
)
def test_bad_questions(arguments, message, add, cli):
    add("a.txt", TEA)
    result = cli(*arguments)
    assert (result.status, message in result.err) == (1, True)


def test_only_a_mark_ties_a_context_to_the_start_of_a_sentence(add, store):
    add("a.txt", "I am here. So I am told.")
    counts = [binolex.associations(store, typed)[0].count for typed in ("I _", "<s> I _")]
    assert counts == [2, 1]


def test_a_text_of_only_binomials_is_not_passed_off_as_whole(add, cli):
    add("a.txt", TEA, only_binomials=True)
    assert "only those count" in cli("contexts", "tea").err
    assert "would bias" in cli("collocates", "tea").err


@pytest.mark.parametrize("corpus", ["a model of a sample"], indirect=True)
def test_modes_reads_enough_of_a_small_selection(corpus, add, monkeypatch):
    monkeypatch.setattr("binolex.usage.sampling.MOST_TOKENS", 12)
    add("c.tokens", "the cat will eat 1990 .\n" * 3, corpus="new", fields={"genre": "c"})
    assert binolex.modes(corpus.where("genre=c"), "will")[0].tokens_read == 3
    with pytest.raises(binolex.RequestError, match="did not read"):
        binolex.modes(corpus, "1990")


def test_no_token_counts_twice_and_a_word_can_be_its_own_collocate(add, store):
    add("a.txt", "They live far far away.")

    def found(word):
        return {row.word: (row.count, row.log_dice) for row in binolex.collocates(store, word)}

    once = (1, pytest.approx(14 + math.log2(2 / 3)))
    assert (found("far")["away"], found("away")["far"], found("far")["far"]) == (
        once,
        once,
        (2, 14),
    )


@pytest.mark.parametrize("query", [["we all had some very strong _"], ["tea", "--left", "6"]])
def test_a_context_that_is_too_wide_is_refused(query, add, cli):
    add("a.txt", TEA)
    result = cli("contexts", *query)
    assert (result.status, " 5" in result.err) == (1, True)
