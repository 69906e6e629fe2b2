"""Reading, writing, rearranging, drawing and printing puzzles."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from . import _native
from ._bridge import call, run, seed_or_random
from ._errors import ArgumentError, ReadError
from ._records import Puzzle, Step
from ._types import Config, FileFormat, Preset, PuzzleLike, Puzzles, Source

T = TypeVar("T")


def parse(
    puzzle: PuzzleLike,
    *,
    format: FileFormat | None = None,
    strict: bool = False,
    column: str | None = None,
    symbols: str | Sequence[str] | None = None,
    box: tuple[int, int] | None = None,
) -> Puzzle:
    """One puzzle, with its labels, symbols, entries and erased candidates.

    The format is detected, and the options settle any doubt as those of `read` do.
    """
    return Puzzle.from_dict(call("parse", **locals()))


def rows(puzzle: PuzzleLike) -> list[list[int]]:
    """A grid's rows as numbers, with 0 for a blank."""
    return list(call("rows", puzzle=puzzle))


def read(
    source: Source,
    *,
    format: FileFormat | None = None,
    strict: bool = False,
    column: str | None = None,
    symbols: str | Sequence[str] | None = None,
    box: tuple[int, int] | None = None,
    skip_invalid: bool = False,
    timeout: float | None = None,
) -> list[Puzzle]:
    """Every puzzle of a file, in any format. A `str` is the text itself, and never a path.

    Args:
        format: The format, for a text that could be read in two ways.
        strict: Refuses anything but that format.
        column: The table's column or the JSON key that holds the puzzles.
        symbols, box: For formats that do not state them.
        skip_invalid: Warns of a bad record and goes on, instead of raising `ReadError`.
    """
    records = json.loads(read_with(_native.read, **locals()))
    return [Puzzle.from_dict(puzzle) for puzzle in records]


def read_with(reader: Callable[[_native.Request, bytes], T], source: Source, **options: Any) -> T:
    data = _bytes_of(source)
    try:
        return run(lambda request: reader(request, data), **options)
    except ReadError as error:
        if isinstance(source, os.PathLike):
            error.args = (f"{os.fspath(source)!r}: {error}",)
        elif isinstance(source, str) and os.path.splitext(source)[1][1:].isalpha():
            error.args = (f"{error}; to read a file by its name, give a pathlib.Path",)
        raise


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    content = source.read() if hasattr(source, "read") else source
    if isinstance(content, str):
        return content.encode(errors="replace")
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content)
    raise ArgumentError(f"source: expected text, bytes, a path or a file, but found {source!r:.40}")


def write(
    puzzles: Puzzles,
    format: FileFormat = "line",
    *,
    keep_labels: bool = False,
    timeout: float | None = None,
) -> str:
    """The text of a file of these puzzles. A warning tells of anything that the format cannot hold.

    With `keep_labels`, the line format has each id before its puzzle and each comment after it.
    """
    return str(call("write", **locals()))


def canon(puzzle: PuzzleLike) -> str:
    """A 9×9 puzzle's canonical form, which is equal exactly for equivalent puzzles."""
    return str(call("canon", puzzle=puzzle))


def shuffle(puzzle: PuzzleLike, *, seed: int | None = None, index: int = 0) -> Puzzle:
    """A random equivalent of a puzzle. Each `index` of a seed gives another."""
    return Puzzle.from_dict(call("shuffle", puzzle=puzzle, seed=seed_or_random(seed), index=index))


def picture(
    puzzle: PuzzleLike,
    step: Step | Mapping[str, Any] | int | None = None,
    *,
    timeout: float | None = None,
) -> str:
    """An SVG element that shows a position, or a step on it. A trace's step may be its index."""
    return str(call("picture", **locals()))


def page(
    puzzle: PuzzleLike,
    *,
    path: Literal["first", "short"] = "first",
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    timeout: float | None = None,
) -> str:
    """A self-contained web page that steps through the solution that `explain` gives."""
    return str(json.loads(run(_native.page, **locals())))


def book(
    puzzles: Puzzles,
    *,
    paper: str = "a4",
    margin: str | None = None,
    gutter: str | None = None,
    large_print: bool = False,
    per_page: Literal[1, 2, 4, 6] | None = None,
    title: str | None = None,
    title_page: bool = False,
    answers: bool = False,
    first_number: int = 1,
    numbers: bool = True,
    levels: bool = True,
    page_numbers: bool = True,
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> bytes:
    """A PDF of these puzzles, with its font embedded.

    Args:
        paper: `a4`, `letter`, `a5`, `a3`, or a trim size such as `6x9in` or `148x210mm`.
        margin: The blank edge on every side, such as `20mm`. By default half an inch or more.
        gutter: That at the binding. By default as wide as printers ask, unless a margin is given.
        large_print: Type of 16 pt or more, in the answers too.
        per_page: By default as many puzzles as leave room to write.
        title: The heading of every page.
        answers: Ends with pages of answers.
        numbers, levels, page_numbers: `False` leaves them out.
    """
    return run(_native.pdf, **locals())


def sheets(
    puzzles: Puzzles,
    *,
    paper: str = "a4",
    margin: str | None = None,
    gutter: str | None = None,
    large_print: bool = False,
    per_page: Literal[1, 2, 4, 6] | None = None,
    title: str | None = None,
    title_page: bool = False,
    answers: bool = False,
    first_number: int = 1,
    numbers: bool = True,
    levels: bool = True,
    page_numbers: bool = True,
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[str]:
    """The pages of that `book`, each as an SVG file."""
    return list(json.loads(run(_native.sheets, **locals())))
