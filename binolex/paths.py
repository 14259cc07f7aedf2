"""A path as a user gives it."""

import os
from pathlib import Path

StrPath = str | os.PathLike[str]


def from_home(path: StrPath) -> Path:
    """Unlike Path.expanduser, it takes "~draft.txt" for a name where no user is called so."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
