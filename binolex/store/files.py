"""Writes a user's output file whole or not at all, and never over another by surprise."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from binolex.errors import RequestError


def refuse_to_replace(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise RequestError(
            f"{path} exists. Choose another name, or force it to be replaced.", see="force"
        )
    # SQLite would apply the old store's log to the new file.
    if Path(f"{path}-wal").exists():
        raise RequestError(f"{path} is a store that is in use. Choose another name.")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place if all goes well."""
    refuse_to_replace(path, force)
    try:
        with TemporaryDirectory(prefix=".binolex-", dir=path.parent) as folder:
            yield (draft := Path(folder) / path.name)
            draft.replace(path)
    except OSError as error:
        raise RequestError(f"Cannot write {path}: {error.strerror}. Check its folder.") from error
