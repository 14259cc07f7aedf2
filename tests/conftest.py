import json
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, settings

import binolex
from binolex.cli.app import run
from binolex.cli.session import Session
from tests import grammar

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BINOLEX_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BINOLEX_DB", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture
def store(tmp_path):
    with binolex.open_store(tmp_path / "binolex.db", create=True) as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def add(store, write):
    """Write one file, ingest it, and return what became of it."""

    def add(name, content, **options):
        (outcome,) = binolex.ingest(store, write(name, content), **options)
        return outcome

    return add


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def cli(*arguments):
        session = Session()
        try:
            status = run(list(map(str, arguments)), session)
        finally:
            session.close()
        return Result(status, *capsys.readouterr())

    return cli


@pytest.fixture(scope="session")
def _learned_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned")
    (folder / "farm.tagged").write_text(grammar.as_tagged(2600))
    with binolex.open_store(folder / "binolex.db", create=True) as store:
        binolex.ingest(store, folder / "farm.tagged")
        binolex.build_classes(store, word_classes=9)
        binolex.build_order(store)
        binolex.build_order(store, adjectives=True)
    return folder / "binolex.db"


@pytest.fixture
def learned(_learned_file, tmp_path):
    """The store here, holding the invented language and its models."""
    with binolex.open_store(shutil.copy(_learned_file, tmp_path)) as opened:
        yield opened
