"""Reads files on a Dask cluster. Each worker writes a shard store, which is then merged in."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory, gettempdir

from binolex.corpus.ingest.ledger import Identity, Ingested, Ledger
from binolex.corpus.inputs.paths import Input
from binolex.errors import InputError, RequestError
from binolex.records import Progress
from binolex.store.file.opening import open_store
from binolex.store.sharing.copying import Copy, documents_of
from binolex.store.sources.records import sources_of

Read = Callable[[Ledger, list[Input]], None]
CONNECT_SECONDS = 10


def read_on_cluster(
    ledger: Ledger, files: list[Input], read: Read, address: str, progress: Progress
) -> None:
    """The workers must see the files, and the store's folder, under the same paths."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise RequestError(
            'A scheduler needs Dask. In the binolex folder, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RequestError(f"No Dask scheduler answers at {address}. Check the address.") from error
    writer, path = ledger.writer, ledger.writer.store.path.resolve()
    with (
        TemporaryDirectory(
            prefix=f"{path.name}.shards-", dir=path.parent, ignore_cleanup_errors=True
        ) as folder,
        client,
    ):
        corpus = (writer.corpus, writer.language, writer.kind)
        shards = {
            file.label: client.submit(
                _write_shard, _reachable(file, Path(folder)), read, corpus, Path(folder), pure=False
            )
            for file in files
        }

        def fill(file: Input, outcome: Ingested) -> Identity:
            try:
                shard_path, result = shards.pop(file.label).result()
            except KilledWorker as error:
                raise InputError("each worker that read it died. Give them more memory.") from error
            if isinstance(result, InputError):
                raise result
            vars(outcome).update(vars(result))
            with open_store(shard_path) as shard:
                (source,) = sources_of(shard, writer.corpus)
                Copy(shard, source, documents_of(shard, source.id)).write(writer)
            shard_path.unlink()
            progress(len(files) - len(shards), len(files))
            return Identity(source.digest, source.format)

        ledger.write_each(files, fill)


def _reachable(file: Input, folder: Path) -> Input:
    """What was unpacked on this machine goes where the workers can see it."""
    unpacked = file.path.is_relative_to(gettempdir()) and file.key != str(file.path.resolve())
    return replace(
        file,
        path=Path(copy(file.path, folder / uuid.uuid4().hex)) if unpacked else file.path.resolve(),
    )


def _write_shard(
    file: Input, read: Read, corpus: tuple[str, str, str], folder: Path
) -> tuple[Path, Ingested | InputError]:
    # A name for each attempt, since Dask gives a dead worker's task to another.
    path = folder / f"{uuid.uuid4().hex}.db"
    with open_store(path, create=True) as shard:
        ledger = Ledger(shard, *corpus, {})
        read(ledger, [file])
    return path, ledger.errors.get(file.label) or ledger.outcomes[file.label]
