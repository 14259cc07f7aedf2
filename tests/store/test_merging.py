"""Merging commutes and is idempotent, whatever happened to a file between its exports."""

import tempfile
from itertools import count, permutations
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

import binolex
from tests.helpers import contents, counts

PAIRS = ["salt/NN and/CC pepper/NN", "cup/NN and/CC jug/NN", "salt/NN and/CC pepper/NN"]
STEPS = ["edit", "rename", "rename and edit", "reject", "add", "undo", "mark", "unmark"]


class Study:
    def __init__(self, root):
        self.root, self.numbers = root, count()
        self.file = root / "texts" / "a.tagged"
        self.file.parent.mkdir()
        self.file.write_text("".join(self.sentence() for _ in range(3)))
        self.store = binolex.open_store(root / "own.db", create=True)
        binolex.ingest(self.store, self.file.parent)

    def sentence(self):
        number = next(self.numbers)
        return f"{number}/CD {PAIRS[number % 3]} ,/, hot/DT or/CC cold/DT ./.\n"

    def take(self, step):
        store = self.store
        if "edit" in step:
            self.file.write_text(self.sentence() + self.file.read_text())
        if "rename" in step:
            self.file = self.file.rename(self.file.with_stem(f"b{next(self.numbers)}"))
        binolex.ingest(store, self.file.parent)
        if step == "reject":
            lines = binolex.concord(store, "salt", "pepper", limit=1)
            binolex.judge_tokens(store, "rejected", [line.id for line in lines])
        elif step == "add":
            lines = binolex.concord(store, "hot or cold", literal=True)
            missed = [line.id for line in lines if line.id not in self.added()]
            binolex.judge_tokens(store, "added", missed[:1])
        elif step == "undo":
            binolex.undo_judgements(store, [c.id for c in binolex.corrections(store) if c.id][:1])
        elif "mark" in step:
            binolex.mark_pairs(store, {("cup", "jug"): "both" if step == "mark" else None})

    def added(self):
        return [line.id for line in binolex.concord(self.store, "hot or cold")]

    def export(self, counts_only):
        path = self.root / f"{next(self.numbers)}.db"
        binolex.export(self.store, path, counts_only=counts_only)
        return path

    def merged(self, paths):
        with binolex.open_store(self.root / f"{next(self.numbers)}.db", create=True) as joined:
            for path in paths:
                with binolex.open_store(path) as sent:
                    binolex.merge(joined, sent)
            return state(joined)


def state(store):
    corrections = sorted((found.verdict, found.phrase) for found in binolex.corrections(store))
    return contents(store), corrections


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(STEPS), max_size=3), st.lists(st.sampled_from(STEPS)), st.booleans()
)
@example([], ["rename and edit"], False)
@example([], ["reject"], True)
@example(["reject"], ["edit", "edit", "edit"], True)
@example(["reject", "add"], ["undo", "undo"], True)
def test_two_exports_merge_into_the_later_in_any_order(earlier, later, counts_only):
    with tempfile.TemporaryDirectory() as root:
        study, exports = Study(Path(root)), []
        with study.store:
            for steps in (earlier, later[:4]):
                for step in steps:
                    study.take(step)
                exports.append(study.export(counts_only))
        wanted = study.merged(exports[1:])
        for order in permutations(exports):
            assert study.merged([*order, *order]) == wanted


def test_two_people_correct_one_file_and_share_only_counts(write):
    path = write("a.tagged", "".join(f"{n}/CD {pair} ./.\n" for n, pair in enumerate(PAIRS)))
    for name, place in (("one", "1@2"), ("two", "2@2")):
        with binolex.open_store(f"{name}-own.db", create=True) as own:
            binolex.ingest(own, path)
            binolex.judge_tokens(own, "rejected", [place])
            binolex.export(own, f"{name}.db", counts_only=True)
    for order in permutations(["one", "two"]):
        with binolex.open_store(f"{'-'.join(order)}.db", create=True) as joined:
            for name in order:
                with binolex.open_store(f"{name}.db") as sent:
                    binolex.merge(joined, sent)
            assert counts(joined) == {"salt and pepper": 1}


def test_the_text_of_a_file_whose_counts_are_held_is_no_new_source(add, store, cli):
    add("a.txt", "We had bread and butter for tea.")
    binolex.export(store, "counts.db", counts_only=True)
    binolex.export(store, "full.db")
    assert cli("--db", "new.db", "merge", "counts.db", "full.db", "full.db").err.splitlines() == [
        "counts.db: added 1 source to main.",
        "full.db: added 0 sources to main; updated 1 from a fuller or later copy.",
        "full.db: added 0 sources to main; skipped 1 that it held already.",
    ]
