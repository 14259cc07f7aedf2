from pathlib import Path

import numpy as np
import pytest

import binolex
from binolex.bundled import STARTER
from binolex.evaluation.model_text import tokens_of
from binolex.usage.blocking import nearest
from binolex.usage.contexts import contexts_at
from binolex.usage.gap_features import _SHAPES
from binolex.usage.measures import CLASS_AWARE
from binolex.usage.model import usage_model
from tests import grammar


def test_a_word_with_two_uses_has_two_modes_and_two_classes(learned, write):
    noun, verb = binolex.modes(learned, "guard")
    assert set(noun.like.split()) <= set(grammar.NOUNS)
    assert set(verb.like.split()) <= {*grammar.VERBS, "eat"}
    assert verb.share == pytest.approx(0.34, abs=0.06)  # 0.6/8 of the sentences, against 1.6/11
    assert all("will guard" in line or "can guard" in line for line in verb.examples)
    tokens = binolex.tag(learned, write("a.txt", "the guard will guard a cat."))
    assert [t.word_class for t in tokens if t.word == "guard"] == [noun.word_class, verb.word_class]
    assert len(binolex.modes(learned, "cat")) == 1


@pytest.mark.parametrize("measure", ["cosine", "js", "kl"])
def test_similar_words(measure, learned):
    found = binolex.similar_words(learned, "Dog", measure=measure, limit=4)
    assert {row.word for row in found} <= set(grammar.NOUNS) - {"dog"}


def test_similar_contexts_by_structure_and_by_fillers(learned):
    nearest_one = binolex.similar_contexts(learned, "the cat will _ a zork")[0]
    assert nearest_one.context.startswith("the cat will _ a")
    by_fillers = binolex.similar_contexts(learned, "eat _ and", measure="fillers")[0]
    assert by_fillers.fillers.split()[0] in grammar.FOODS


def test_a_very_common_context_has_neighbours_besides_itself(learned, monkeypatch):
    monkeypatch.setattr("binolex.usage.blocking._PROPOSED", 20)
    first, second, *_ = binolex.similar_contexts(learned, "the _ will")
    assert (first.context, first.distance) == ("the _ will", 0)
    assert second.context in ("a _ will", "the _ can")


def test_a_context_never_seen_is_filled_by_analogy(learned):
    found = binolex.fill(learned, "the zork can _ a blue", limit=5)
    assert {row.word for row in found} <= {*grammar.VERBS, "guard"}
    assert all(row.seen == 0 and "can _ a" in row.contexts for row in found)


def test_blocking_agrees_with_an_exhaustive_scan(learned):
    model = usage_model(learned)
    tokens = tokens_of(model)
    every = np.unique(contexts_at(tokens, np.flatnonzero(tokens), model.window), axis=0)
    for context in every[:: len(every) // 15]:
        query = model.lexicon[context]
        found = nearest(model, query)
        exhaustive = np.sort(CLASS_AWARE(query, model.lexicon[every], model.window))[:5]
        assert found.distances[:5] == pytest.approx(exhaustive)


def test_a_gap_has_the_same_answer_alone_and_in_a_file(learned, write, monkeypatch):
    monkeypatch.setattr("binolex.usage.gap_features._SHAPES", dict.fromkeys(_SHAPES, 50))
    write("gaps.tsv", "left\tword\tright\na dog can\tsee\ta king .\nthe\tcat\twill eat rice .\n")
    _, in_file = binolex.fill_gaps(learned, "gaps.tsv")
    with binolex.open_store(learned.path) as again:
        alone = {row.word: row for row in binolex.fill(again, "The _ will eat rice.", limit=0)}
    assert alone["cat"].probability == pytest.approx(in_file.probability, rel=1e-4)


def test_fill_reads_the_text_as_it_now_is(learned, add):
    def chance():
        return {row.word: row.probability for row in binolex.fill(learned, "_ rice", limit=0)}[
            "red"
        ]

    before = chance()
    add("more.tokens", "the cat will eat red rice .\n" * 500)
    assert chance() > 10 * before


def test_classes_are_labelled_by_their_commonest_tag(learned, cli):
    tags = {branch.members.split()[0]: branch.tag for branch in binolex.class_tree(learned)}
    assert {tags[word] for word in tags.keys() & grammar.ADJECTIVES} == {"ADJ"}
    assert {tags[word] for word in tags.keys() & {*grammar.NOUNS, *grammar.FOODS}} == {"NOUN"}
    assert binolex.place_context(learned, "can _ the")[0].tag == "VERB"
    assert "CCONJ" in cli("classes").out


def test_labels_and_fill_follow_what_is_added_in_the_same_session(learned, add, write):
    def tag():
        return binolex.classes_of(learned, "cat")[0].tag

    assert (tag(), binolex.fill(learned, "the cat _ eat")[0].word in ("will", "can")) == (
        "NOUN",
        True,
    )
    with binolex.open_store("other.db", create=True) as other:
        binolex.ingest(other, write("b.tagged", "THE/DT DOG/NN WILL/MD\n" * 9), corpus="other")
        binolex.export(other, "counts.db", counts_only=True)
    with binolex.open_store("counts.db") as counts:
        binolex.merge(learned, counts)
    assert binolex.fill(learned.select("main"), "the dog will _")
    add("c.tagged", "cat/RB dog/RB cook/RB king/RB\n" * 3000)
    assert tag() == "ADV"


def test_a_few_stray_tokens_are_no_use_and_no_class(add, store):
    add("a.tokens", grammar.as_tokens(330) + "honey will eat rice and salt .\n")
    binolex.build_classes(store, word_classes=9)
    assert len(binolex.modes(store, "honey")) == len(binolex.classes_of(store, "honey")) == 1


def test_an_export_without_sentences_still_tags(learned, write):
    binolex.export(learned, "counts.db", counts_only=True)
    with binolex.open_store("counts.db") as counts:
        (score,) = binolex.evaluate_classes(
            counts, write("a.tagged", grammar.as_tagged(99, seed=1))
        )
    assert score.many_to_one > 99


def test_associations_go_both_ways(learned):
    (row,) = binolex.associations(learned, "and", left=0, right=0)
    assert row.p_context_given_word == 1
    rows = binolex.associations(learned, "_ eat")
    assert {row.word for row in rows} == {"will", "can"}
    eats = learned.value("SELECT count FROM word_counts WHERE word = 'eat'")
    assert [row.p_word_given_context for row in rows] == [row.count / eats for row in rows]


def test_judge_accepts_a_new_word_and_not_a_misplaced_one(learned):
    new = binolex.judge(learned, "the gardle will eat bread and honey.")
    assert (new[1].known, new[1].like.split()[0] in [*grammar.NOUNS, "guard"]) == (False, True)
    assert {row.verdict for row in new} == {"fine"}
    misplaced = binolex.judge(learned, "the follow will eat bread and honey.")
    assert [row.word for row in misplaced if row.verdict == "odd"] == ["follow"]


def test_a_file_of_gaps_keeps_its_rows_and_columns(learned, cli, write):
    write(
        "gaps.tsv", "item\tleft\tword\tright\n1\tthe cat will\teat\tsalt and rice .\n2\ta\tzork\t\n"
    )
    one, two = cli("fill", "--gaps", "gaps.tsv", "--format", "json").rows
    assert (one["item"], one["rank"], one["probability"] > 0.9) == ("1", 1, True)
    assert 0 < two["probability"] < 0.01
    scores = {s.model: s for s in binolex.evaluate_gaps(learned, "gaps.tsv")}
    assert scores["associative"].perplexity == pytest.approx(
        (one["probability"] * two["probability"]) ** -0.5
    )
    assert (len(scores), scores["maximum likelihood"].impossible) == (7, 1)


def test_exports(learned, cli):
    assert cli("classes", "--paths", "paths", "--vectors", "vectors.txt").status == 0
    paths = {word: bits for bits, word, _ in map(str.split, Path("paths").read_text().splitlines())}
    assert paths["cat"] == paths["dog"] != paths["see"]
    assert not any(a != b and b.startswith(a) for a in paths.values() for b in paths.values())
    header, *rows = Path("vectors.txt").read_text().splitlines()
    assert header == f"{len(rows)} {len(rows[0].split(' ')) - 1}"
    assert "--force" in cli("classes", "--paths", "paths").err


def test_a_word_is_taken_as_a_person_gives_it(learned, cli):
    noun, verb = cli("classes", "Guard", "--format", "json").rows
    assert (noun["share"] + verb["share"], verb["members"].split()[0] in grammar.VERBS) == (
        pytest.approx(1),
        True,
    )
    assert "_ and" in cli("classes", "bread", "--kind", "context").out
    assert cli("classes", "eat ___ and").out == cli("classes", "--of", "eat _ and").out
    for command in ("classes", "modes", "similar", "collocates", "contexts"):
        assert cli(command, "“Cat,”").out == cli(command, "cat").out != ""
        assert ("Give one word" in cli(command, "big cat").err) == (command != "collocates")


def test_a_count_from_a_sample_has_an_interval_that_holds_the_truth(learned, cli):
    root, *branches = binolex.class_tree(learned, "context")
    assert root.count_low <= learned.value("SELECT sum(count) FROM word_counts") <= root.count_high
    assert any(branch.count_low < branch.count < branch.count_high for branch in branches)
    assert "estimates" in cli("classes", "--kind", "context").err


def test_the_trees_show_members_and_patterns(learned, cli):
    assert cli("classes").out.count("\n") == 9
    assert "_ and" in cli("classes", "--kind", "context").out


def test_wider_contexts_are_sparser_and_real_text_has_nearer_contexts(learned):
    widths = binolex.evaluate_sparsity(learned).widths
    assert widths[0].unseen == 0 < widths[-2].unseen < widths[-1].unseen
    scores = binolex.evaluate_measures(learned)
    for real, shuffled in zip(scores[::2], scores[1::2], strict=True):
        assert real.nearest_distance < shuffled.nearest_distance
        assert real.same_class > shuffled.same_class


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["modes", "cheeze"], "Did you mean 'cheese'"),
        (["similar", "cheeze"], "Did you mean 'cheese'"),
        (["similar", "cat", "--measure", "dice"], "cosine, js or kl"),
        (["fill", "the cat sat"], "no gap"),
        (["fill", "the _ sat on _"], "2 gaps"),
        (["judge", "the _ sat"], "has a gap"),
        (["classes", "cat", "--of", "the _"], "not both"),
        (["classes", "--of", "the _", "--plot", "a.png"], "draws a tree"),
        (["classes", "999"], "no word class 999"),
    ],
)
def test_bad_questions(arguments, message, learned, cli):
    result = cli(*arguments)
    assert result.status == 1
    assert message in result.err


def test_a_query_before_the_build_names_the_missing_step(add, cli):
    add("a.tokens", "a few words")
    assert "binolex build classes" in cli("fill", "a _ words").err


def test_a_table_of_similar_words_has_a_column_of_classes_only_if_there_are_some(learned, cli):
    assert cli("similar", "dog").out.split()[3] == "class"
    starter = ["--db", STARTER, "similar", "coffee"]
    assert cli(*starter).out.splitlines()[0].split() == ["word", "distance", "count"]
    assert cli(*starter, "--format", "json").rows[0]["class"] is None
