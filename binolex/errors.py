"""Every error that binolex raises for a user to read, under one root."""

from collections.abc import Collection, Iterable
from numbers import Integral


class BinolexError(Exception):
    """The message gives the fact, the likely cause and the next step.

    `see` names the argument, or the function with its brackets, that takes that step.
    """

    def __init__(self, message: str, *, see: str = "") -> None:
        super().__init__(message)
        self.see = see


class InputError(BinolexError):
    """A file that cannot be read as what it was taken for."""

    def __init__(
        self, cause: str, line: int | None = None, file: str | None = None, *, see: str = ""
    ) -> None:
        super().__init__(cause, see=see)
        self.cause, self.line, self.file = cause, line, file

    def in_file(self, file: object) -> "InputError":
        """The same error, naming its file. A parser knows the line, and its caller the file."""
        return type(self)(self.cause, self.line, self.file or str(file), see=self.see)

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause


class StoreError(BinolexError):
    """A store that cannot be opened, read or written."""


class RequestError(BinolexError):
    """A question that cannot be answered as it was put."""


class PatternError(RequestError):
    """A pattern that cannot be read. `place` has the start and the end of the fault in it."""

    def __init__(self, pattern: str, place: tuple[int, int], advice: str) -> None:
        start, end = place
        quoted = f", {pattern[start:end]:.40}" if pattern[start:end] else ", its end"
        super().__init__(f"In the pattern at character {start + 1}{quoted}: {advice}")
        self.pattern, self.place = pattern, place


def did_you_mean(typed: str, choices: Iterable[str], least_likeness: float = 0.6) -> str:
    """A sentence to append to a message, or nothing when no choice is close."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    matches = process.extract(
        typed, list(choices), scorer=OSA.normalized_similarity, score_cutoff=least_likeness, limit=3
    )
    return f" Did you mean {' or '.join(repr(match[0]) for match in matches)}?" if matches else ""


def check_choice(argument: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise RequestError(
            f"{argument} must be one of {', '.join(choices)}, not {value!r}."
            + did_you_mean(str(value), choices)
        )


def check_number(argument: str, value: object, least: int, most: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < least or (most and int(value) > most):
        span = f"{least} or more" if most is None else f"from {least} to {most:,}"
        raise RequestError(f"{argument} must be a whole number, {span}, not {value!r}.")


def check_optional_number(
    argument: str, value: object, least: int, most: int | None = None
) -> None:
    if value is not None:
        check_number(argument, value, least, most)
