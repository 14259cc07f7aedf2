"""Random lives of a folder and its store, held against a fresh ingest of the files as they end."""

import re
import shutil
import tempfile
from itertools import count, product
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import binolex
from tests.helpers import contents

PAIRS = st.sampled_from([("salt", "pepper"), ("pepper", "salt"), ("cup", "jug")])
NUMBERS = st.integers(0, 11)
# Each sentence has a word of its own, which no export may hold once the sentence has gone.
TOKEN = re.compile(rb"qx[a-z]{3}qx")


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder, self.numbers = self.root / "texts", count()
        self.folder.mkdir()
        self.words = (f"qx{''.join(letters)}qx" for letters in product("abcdefghij", repeat=3))
        self.store = binolex.open_store(self.root / "own.db", create=True)
        self.exports, self.rejected = [], set()

    def teardown(self):
        self.store.close()
        shutil.rmtree(self.root)

    def name(self, suffix):
        return f"{next(self.numbers)}{suffix}"

    def file(self, number):
        files = sorted(self.folder.glob("[0-9]*"))
        return files[number % len(files)]

    def sentence(self, pair):
        return f"{next(self.words)}/RB the/DT {pair[0]}/NN and/CC {pair[1]}/NN ./.\n"

    def ingest(self):
        assert "failed" not in [
            outcome.status for outcome in binolex.ingest(self.store, self.folder)
        ]

    @initialize(pair=PAIRS)
    def start(self, pair):
        (self.folder / "filler.tagged").write_text("the/DT cat/NN sat/VBD on/IN a/DT mat/NN\n" * 40)
        self.create(pair)

    @rule(pair=PAIRS)
    def create(self, pair):
        (self.folder / self.name(".tagged")).write_text(self.sentence(pair) + self.sentence(pair))
        self.ingest()

    @rule(number=NUMBERS, pair=PAIRS, redacts=st.booleans())
    def edit(self, number, pair, redacts):
        lines = (file := self.file(number)).read_text().splitlines(keepends=True)
        file.write_text("".join([self.sentence(pair), *lines[: -1 if redacts else None]]))
        self.rejected -= {lines[-1].split("/")[0]} if redacts else set()
        self.ingest()

    @rule(number=NUMBERS)
    def rename(self, number):
        self.file(number).rename(self.folder / self.name(".tagged"))
        self.ingest()

    @rule(number=NUMBERS, pair=PAIRS)
    def rename_and_edit(self, number, pair):
        text = (file := self.file(number)).read_text()
        file.unlink()
        (self.folder / self.name(".tagged")).write_text(self.sentence(pair) + text)
        self.ingest()

    @rule()
    def move_the_folder(self):
        self.folder = self.folder.rename(self.root / self.name(""))
        self.ingest()

    @precondition(lambda self: len(list(self.folder.iterdir())) > 2)
    @rule(number=NUMBERS)
    def remove(self, number):
        self.file(number).unlink()
        binolex.remove_sources(self.store, "main", binolex.gone_files(self.store, "main"))
        self.exports.clear()  # to merge one would rightly bring the file back

    @rule(number=NUMBERS)
    def judge(self, number):
        for line in self.lines(self.store)[number % 3 :][:1]:
            binolex.judge_tokens(self.store, "rejected", [f"{line.sentence_id}@{line.char_start}"])
            self.rejected.add(line.left.split()[0])

    @rule()
    def take_back_a_judgement(self):
        for found in [own for own in binolex.corrections(self.store) if own.active][:1]:
            before = {line.left.split()[0] for line in self.lines(self.store)}
            binolex.undo_judgements(self.store, [found.id])
            self.rejected -= {line.left.split()[0] for line in self.lines(self.store)} - before

    @rule()
    def build(self):
        binolex.build_classes(self.store, word_classes=2, context_classes=2, rounds=1)

    @rule(counts_only=st.booleans())
    def export(self, counts_only):
        binolex.export(self.store, path := self.root / self.name(".db"), counts_only=counts_only)
        final = {
            word for file in self.folder.iterdir() for word in TOKEN.findall(file.read_bytes())
        }
        assert set(TOKEN.findall(path.read_bytes())) == (set() if counts_only else final)
        self.exports.append(path)

    @precondition(lambda self: self.exports)
    @rule(number=NUMBERS)
    def merge_an_export_back(self, number):
        with binolex.open_store(self.exports[number % len(self.exports)]) as sent:
            binolex.merge(self.store, sent)

    @precondition(lambda self: self.exports)
    @rule(number=NUMBERS)
    def merge_into_an_export(self, number):
        copy = shutil.copy(self.exports[number % len(self.exports)], self.root / self.name(".db"))
        with binolex.open_store(copy) as sent:
            binolex.merge(sent, self.store)
            assert contents(sent)[:3] == contents(self.store)[:3]

    def lines(self, store):
        found = (binolex.concord(store, *pair) for pair in (("salt", "pepper"), ("cup", "jug")))
        return [line for lines in found for line in lines]

    @invariant()
    def counts_are_those_of_a_fresh_ingest(self):
        with binolex.open_store(self.root / self.name(".db"), create=True) as fresh:
            binolex.ingest(fresh, self.folder)
            places = [
                f"{line.sentence_id}@{line.char_start}"
                for line in self.lines(fresh)
                if line.left.split()[0] in self.rejected
            ]
            binolex.judge_tokens(fresh, "rejected", places)
            assert contents(self.store) == contents(fresh)


TestLife = Life.TestCase
TestLife.settings = settings(max_examples=12, stateful_step_count=14)
