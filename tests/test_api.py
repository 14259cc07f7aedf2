"""The library, as a service uses it."""

import gc
import inspect
import math
import weakref
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Thread

import pytest

import binolex
from binolex import Counted
from tests.helpers import tagged


def test_every_public_name_has_a_docstring():
    # A dataclass makes one up from its signature.
    written = {name: getattr(binolex, name).__doc__ or f"{name}(" for name in binolex.__all__}
    assert [name for name, text in written.items() if text.startswith(f"{name}(")] == []


def test_every_function_that_takes_a_store_takes_a_selection():
    functions = [f for name in binolex.__all__ if inspect.isfunction(f := getattr(binolex, name))]
    takers = [f for f in functions if "store" in inspect.signature(f).parameters]
    assert len(takers) > 40
    assert {f.__annotations__["store"] | None for f in takers} == {
        binolex.Store | binolex.Selection | None
    }


def test_one_store_serves_many_threads(learned, write):
    def ask(number):
        if number % 8 == 0:
            path = write(f"{number}.tagged", tagged("tea and cake") + f"{number}/CD\n")
            binolex.ingest(learned, path, corpus="more")
        main = learned.select("main")
        return (
            binolex.order(main, "salt", "rice"),
            binolex.binomials(main, limit=2),
            list(binolex.concord(main, "salt", "rice", limit=2)),
            binolex.fill(main, "the _ will"),
            list(binolex.sql(learned, "SELECT count(*) FROM word_classes").rows),
        )

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, range(32)))
    assert all(answer == answers[0] for answer in answers)
    assert binolex.order(learned, "tea", "cake").count_ab == 4


def test_a_thread_that_ends_leaves_no_connection_but_its_results_stay_readable(learned):
    results = []

    def ask():
        results.extend(
            [weakref.ref(learned.connection), binolex.sql(learned, "SELECT id FROM sentences")]
        )

    thread = Thread(target=ask)
    thread.start()
    thread.join()
    assert len(list(results.pop().rows)) == 2600
    gc.collect()
    assert results.pop()() is None


def test_a_store_may_be_closed_while_other_threads_ask(learned):
    def ask_until_closed():
        while True:
            started.put(learned.value("SELECT count(*) FROM contexts"))

    started = Queue()
    with ThreadPoolExecutor(3) as pool:
        asking = [pool.submit(ask_until_closed) for _ in range(3)]
        started.get()
        learned.close()
    assert {type(job.exception()) for job in asking} == {binolex.StoreError}


def test_a_closed_store_says_so(learned):
    learned.close()
    with pytest.raises(binolex.StoreError, match="closed"):
        binolex.order(learned, "salt", "rice")


@pytest.mark.parametrize(
    "call",
    [
        lambda s: binolex.order(s, "salt", "rice", unit="lemmas"),
        lambda s: binolex.order(s, "salt", "rice", model=""),
        lambda s: binolex.order(s, "salt", "rice", counted="or"),
        lambda s: binolex.order(s, "salt", None),
        lambda s: binolex.order("binolex.db", "salt", "rice"),
        lambda s: binolex.order_pairs(s, [], unit="forms"),
        lambda s: binolex.binomials(s, only="frozn"),
        lambda s: binolex.binomials(s, sort="counts"),
        lambda s: binolex.binomials(s, limit=-1),
        lambda s: binolex.concord(s, "salt", unit="Form"),
        lambda s: binolex.concord(s, "salt", sample=0),
        lambda s: binolex.trend(s, "salt", "rice", step=2.5),
        lambda s: binolex.compare(s, s.select().counting("form")),
        lambda s: binolex.judge_tokens(s, "reject", ["1@0"]),
        lambda s: binolex.class_tree(s, "words"),
        lambda s: binolex.fill(s, "the _ will", limit=-3),
        lambda s: binolex.similar_words(s, "cat", limit=-3),
        lambda s: binolex.associations(s, "cat", left=-1),
        lambda s: binolex.describe_corpus(s, "mian", "x", None),
        lambda s: binolex.evaluate_extraction([], parser="spaCy"),
        lambda s: binolex.sql(s.where("genre=x"), "SELECT 1"),
        lambda s: s.select(["main"]),
        lambda s: binolex.binomials(s, min_count=None),
        lambda s: binolex.remove_corpus(s.where("lot<5"), "main"),
        lambda s: binolex.ingest(s.select("main"), "a.txt"),
        lambda s: binolex.build_order(s, balance="genre"),
        lambda s: Counted("but"),
        lambda s: Counted(names="no"),
        lambda s: Counted(pos=("nuon",)),
        lambda s: Counted(pos=(None,)),
    ],
)
def test_a_wrong_argument_is_an_error(call, learned):
    with pytest.raises(binolex.RequestError):
        call(learned)


@pytest.mark.parametrize("pos", [("noun",), "noun", ["NN"], ("NOUN", "verb")])
def test_a_part_of_speech_may_be_named_in_any_usual_way(pos, add, store):
    add("a.tagged", tagged("salt and pepper"))
    assert binolex.order(store, "salt", "pepper", counted=Counted(pos=pos)).count_ab == 1


@pytest.mark.parametrize("model", ["damped", "combined"])
@pytest.mark.parametrize(
    "bad", [("salt", None), (math.nan, "rice"), ("Salt", "salt"), None, "ab", ("a",)]
)
def test_a_bad_row_spoils_only_itself(bad, model, learned):
    good = [("salt", "rice"), ("honey", "bread")]
    batch = [good[0], bad, good[1]]
    for answer in (binolex.order_pairs, binolex.norms):
        first, spoiled, last = answer(learned, batch, model=model)
        assert [first, last] == list(answer(learned, good, model=model))
        assert (spoiled.preferred, spoiled.p_ab, bool(spoiled.note)) == (None, None, True)
        assert [row.p_ab for row in answer(learned, [bad], model=model)] == [None]
    assert binolex.preferences(learned, batch, model=model) == [first.p_ab, None, last.p_ab]


def test_build_makes_every_model_that_the_text_allows(add, store):
    add("a.txt", "The cook washed the cups and plates. " * 20)
    assert [type(built) for built in binolex.build(store)] == [
        binolex.ClassesBuilt,
        binolex.OrderBuilt,
    ]
    assert {model.kind for model in binolex.models(store)} == {"classes", "order"}
