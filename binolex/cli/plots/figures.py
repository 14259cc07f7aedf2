"""A figure as journals ask for one: in black and grey, at 300 dpi, and with its fonts embedded."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from binolex.cli.terminal import note, printable
from binolex.errors import RequestError
from binolex.store.file.files import new_file, refuse_to_replace

INK, GREY, SMALL = "black", "0.55", 8

_SUFFIXES = (".png", ".svg", ".pdf")
_LONGEST_LABEL = 150  # a figure grows to hold its labels
_STYLE: Any = {
    "text.parse_math": False,  # corpus text in a label must stay text, even with dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "savefig.bbox": "tight",  # the layout alone cuts off a label that is longer than its axis
}


def check_plot(path: Path | None, force: bool) -> None:
    """Refuses a plot that could not be written. Commands call it first, so that no work is lost."""
    if path is None:
        return
    if path.suffix.lower() not in _SUFFIXES:
        raise RequestError(f"A plot's name must end in {', '.join(_SUFFIXES)}, unlike {path}.")
    refuse_to_replace(path, force)
    if find_spec("matplotlib") is None:
        raise RequestError(
            '--plot needs matplotlib. In the binolex folder, run: pip install ".[plot]"'
        )


@contextmanager
def new_axes(
    path: Path, title: str, x: str, y: str, size: tuple[float, float] = (6.5, 4)
) -> Iterator[Any]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), new_file(path, force=True) as draft:
        figure = Figure(figsize=size, layout="constrained")
        x, y = _axis_label(x), _axis_label(y)
        yield figure.add_subplot(title=printable(title), xlabel=x, ylabel=y)
        figure.savefig(draft, format=path.suffix[1:].lower())
    note(f"Wrote {path}.")


def _axis_label(text: str) -> str:
    return "\n".join(printable(line[:_LONGEST_LABEL]) for line in text.split("\n"))


def log_scale(axis: Any) -> None:
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    axis.set_major_formatter("{x:,.0f}")
    axis.set_minor_formatter("")


def label(
    axes: Any, text: str, point: tuple[float, float], offset: tuple[int, int], **style: Any
) -> None:
    """`offset` is in typographic points."""
    axes.annotate(
        printable(text), point, offset, textcoords="offset points", fontsize=SMALL, **style
    )


def count_column(
    axes: Any, places: Iterable[int], counts: Sequence[str], heading: str = ""
) -> None:
    """Writes each row's count at the right of the plot."""
    right = axes.secondary_yaxis("right", ylabel=heading)
    right.set_yticks(list(places), counts, fontsize=SMALL)
    right.spines["right"].set_visible(False)
    right.tick_params(length=0)


def require_rows(rows: Sequence[object]) -> None:
    if not rows:
        raise RequestError("There are no rows to plot.")
