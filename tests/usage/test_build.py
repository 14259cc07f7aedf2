import random

import numpy as np
import pytest

import binolex
from binolex.usage.learning import learn
from tests import grammar

VIEWS = (
    "word_classes",
    "context_classes",
    "context_memberships",
    "class_tree",
    "class_associations",
)


def model_of(store):
    sql = "SELECT name, data FROM model_arrays WHERE kind = 'classes' AND name != 'frame_text'"
    arrays = sorted(store.rows(sql))
    return arrays, [list(store.rows(f"SELECT * FROM {view}")) for view in VIEWS]


def test_the_classes_are_the_languages_own(learned, write):
    (score,) = binolex.evaluate_classes(
        learned, write("test.tagged", grammar.as_tagged(200, seed=1))
    )
    assert score.classes == 9
    assert score.many_to_one > 99


def test_the_build_never_reads_tags_and_a_seed_repeats(learned, write):
    with binolex.open_store("untagged.db", create=True) as untagged:
        binolex.ingest(untagged, write("farm.tokens", grammar.as_tokens(2600)))
        binolex.build_classes(untagged, word_classes=9)
        assert model_of(untagged) == model_of(learned)


@pytest.mark.parametrize(
    "sums",
    [
        "SELECT sum(membership) FROM word_classes GROUP BY word",
        "SELECT sum(membership) FROM context_memberships GROUP BY left_context, right_context",
        "SELECT sum(p_word_given_context) FROM class_associations GROUP BY context_class",
        "SELECT sum(p_context_given_word) FROM class_associations GROUP BY word_class",
        "SELECT count(*) FROM class_tree WHERE parent IS NULL GROUP BY kind",
        "SELECT count(*) / 2.0 FROM class_tree WHERE parent GROUP BY kind, parent",
    ],
)
def test_the_views_hold_distributions_and_trees(sums, learned):
    totals = [total for (total,) in learned.rows(sums)]
    assert totals
    assert totals == pytest.approx([1] * len(totals), abs=1e-4)


def test_an_interrupted_build_leaves_the_previous_model(learned, monkeypatch):
    def stop_while_saving(*arguments):
        tables = real(*arguments)
        return type(tables)(tables.classes, map(interrupt, [1]), [], [])

    def interrupt(_):
        raise KeyboardInterrupt

    before, real = model_of(learned), learn.class_tables
    monkeypatch.setattr(learn, "class_tables", stop_while_saving)
    with pytest.raises(KeyboardInterrupt):
        binolex.build_classes(learned, word_classes=5)
    assert model_of(learned) == before


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"left": 0, "right": 1},
        {"left": 5, "right": 0},
        {"left": 1, "right": 2, "word_form": False, "rounds": 1},
        {"structure": False, "word_classes": 2, "context_classes": 2},
    ],
)
def test_every_query_works_under_any_settings(options, add, store):
    add("a.tokens", grammar.as_tokens(60) + "once\n")
    binolex.build_classes(store, **options)
    assert sum(f.probability for f in binolex.fill(store, "the _ will", limit=0)) == pytest.approx(
        1
    )
    assert binolex.modes(store, "once")
    assert binolex.similar_words(store, "cat", measure="kl")
    assert binolex.similar_contexts(store, "<s> the _ will eat")
    assert binolex.place_context(store, "zork _ zork")
    assert binolex.associations(store, "cat")
    assert len(binolex.judge(store, "The zork will eat.")) == 5


def test_a_corpus_too_small_says_how_many_classes_it_allows(add, store):
    add("a.tokens", grammar.as_tokens(10))
    with pytest.raises(binolex.RequestError, match=r"too small for 45 word classes.*at most 4"):
        binolex.build_classes(store, word_classes=45)


def test_an_answer_says_when_the_model_is_out_of_date(learned, cli, write):
    assert cli("similar", "cat").err == "From the classes model of main.\n"
    binolex.ingest(learned, write("a.tokens", "more words"), corpus="other")
    assert (
        "built on main; this query is about other" in cli("modes", "cat", "--corpus", "other").err
    )
    binolex.ingest(learned, "a.tokens")
    assert "older than main" in cli("modes", "cat").err


def test_removing_a_corpus_removes_what_was_learned_from_it(learned):
    assert "classes" in binolex.remove_corpus(learned, "main")
    assert model_of(learned) == ([], [[]] * len(VIEWS))


def test_wide_contexts_tell_what_the_neighbours_cannot(add, store):
    # Only the second word back says which kind of word comes.
    rng, kinds = random.Random(0), {"eat": grammar.FOODS, "see": grammar.NOUNS}
    lines = (f"we {v} the {rng.choice(kinds[v])} today\n" for v in rng.choices(list(kinds), k=1500))
    add("a.tokens", "".join(lines))

    def overlap(**window):
        binolex.build_classes(store, word_classes=8, **window)
        eat, see = (
            {row.number: row.share for row in binolex.place_context(store, f"{verb} the _ today")}
            for verb in kinds
        )
        return sum(min(share, see.get(number, 0)) for number, share in eat.items())

    assert overlap(left=1, right=1) == pytest.approx(1)
    assert overlap() < 0.1
    foods, nouns = ({binolex.classes_of(store, w)[0].number for w in own} for own in kinds.values())
    assert foods.isdisjoint(nouns)


def test_settings_may_be_numpys_numbers(add, store):
    add("a.tokens", grammar.as_tokens(60))
    binolex.build_classes(store, left=np.int64(2), structure=np.False_)
    (model,) = binolex.models(store)
    assert (model.settings["left"], model.settings["structure"]) == (2, False)
    assert binolex.fill(store, "<s> _ zork")[0].word in ("the", "a")


def test_a_model_of_one_side_refuses_a_context_of_the_other(add, store):
    add("a.tokens", grammar.as_tokens(60))
    binolex.build_classes(store, left=0)
    with pytest.raises(binolex.RequestError, match="only the words after"):
        binolex.place_context(store, "the _")
