"""The example in each command's help runs, among files of the names that it uses."""

import io
import re
import shutil
from itertools import combinations

import pytest

import binolex
from binolex.cli.app import command_tree
from binolex.cli.command_line import split_arguments
from tests import grammar
from tests.helpers import commands, conllu, tagged, varied

RENAMED = {"king": "bank", "rice": "coffee", "guard": "purchase"}
# The twelfth sentence has, at its 34th character, two words that are not counted as a pair.
OPENING = "it/PRP rained/VBD\n" * 11 + "a/DT " * 17 + "sing/VB and/CC dance/NN\n"
ADDING = "correct add 12@34 --pos verb"
BEFORE = {
    "correct reject": ADDING,
    "correct undo": ADDING,
    "correct list": ADDING,
    "remove": "ingest texts --corpus drafts",
    "describe": "ingest texts --corpus novels",
}
WRITING_ONLY = ("build", "correct", "export", "ingest", "merge", "ngrams", "remove")


def invented(sentences, seed):
    return re.sub(
        "|".join(RENAMED), lambda word: RENAMED[word[0]], grammar.as_tagged(sentences, seed)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    counts = [f"{a},{b},{9 + n},{n % 4}" for n, (a, b) in enumerate(combinations(grammar.FOODS, 2))]
    coded = [f"{row},{n % 3 - 1},{n % 2}" for n, row in enumerate(counts)]
    files = {
        "old.tagged": OPENING + invented(1200, 0) + varied(*["night and day"] * 60),
        "new.tagged": invented(1200, 1) + tagged(*["odds and ends", "pots and pans"] * 3),
        "texts/b.tagged": tagged("big and old", tag="JJ"),
        "brown.tagged": invented(100, 2),
        "unseen.txt": "The cook will eat bread and cheese. A dog can eat salt and pepper.",
        "draft.md": "It went forth and back.\n",
        "draft.txt": "The cook will eat soup.\n",
        "texts/a.txt": "She washed the cups and plates.\n",
        "3gms/3gm-0000": "pepper and salt\t50\nsalt and pepper\t900\n",
        "gold.csv": "\n".join(["a,b,count_ab,count_ba", *counts]),
        "coded.csv": "\n".join(["a,b,count_ab,count_ba,power,iconicity", *coded]),
        "fixed.csv": "phrase\nsalt and pepper\n",
        "gaps.tsv": "left\tword\tright\nthe\tcook\twill eat soup .\n",
        "lines.csv": "sentence_id,char_start,judgement\n12,34,add\n",
        "en_ewt-ud-dev.conllu": conllu(
            "cups cup NOUN 0 root", "and and CCONJ 3 cc", "plates plate NOUN 1 conj"
        ),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with binolex.open_store(folder / "binolex.db", create=True) as store:
        binolex.ingest(store, folder / "old.tagged", fields={"genre": "law", "year": "1850"})
        binolex.ingest(store, folder / "new.tagged", fields={"genre": "talk", "year": "1950"})
        binolex.ingest(store, folder / "texts" / "b.tagged")
        binolex.build_classes(store, word_classes=9)
    with binolex.open_store(folder / "colleague.db", create=True) as store:
        binolex.ingest(store, folder / "texts")
    return folder


# tests/checking/test_server.py starts `lsp`, which needs an editor.
@pytest.mark.parametrize(("name", "command"), [own for own in commands() if own[0] != "lsp"])
def test_the_example_runs(name, command, folder, tmp_path, cli, monkeypatch):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("sys.stdin", io.StringIO("order salt pepper\n"))
    if name in BEFORE:
        assert cli(*BEFORE[name].split()).status == 0
    example = re.search(r"Example: binolex (.*)", command.help)[1]
    result = cli(*split_arguments(example, command_tree()))
    assert example.startswith(name)
    assert result.status == (name == "check"), result.err  # a finding is a failure
    assert result.out or (name.startswith(WRITING_ONLY) and result.err)


def test_the_papers_tables_as_data(folder, cli):
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    shutil.copy("gold.csv", "other.csv")
    (overall, *_) = cli("evaluate", "order", "gold.csv", "other.csv", "--format", "json").rows
    assert (overall["group"], overall["n_gold"], overall["n_other"]) == ("overall", 28, 28)
    assert overall["low_gold"] < overall["accuracy_gold"] == overall["accuracy_other"]
