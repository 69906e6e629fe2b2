"""Solving, rating and explaining one puzzle, and generating some.

A function that passes on `**locals()` does so before it has any names but its arguments.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from . import _native
from ._bridge import call, exception_of, plain, puzzle_in, run, seed_or_random
from ._notebook import locate
from ._records import (
    Generated,
    Hint,
    Level,
    Puzzle,
    Rating,
    Rule,
    Step,
    Symmetry,
    Technique,
    Trace,
    Verification,
)
from ._types import Config, Preset, PuzzleLike, Range, Variant


def solve(puzzle: PuzzleLike, *, timeout: float | None = None) -> str:
    """The solution as one line, proved unique.

    Raises `NoSolutionError`, `SeveralSolutionsError` or `TimedOutError` if there is none to give.
    """
    if timeout is None and (solution := _native.solve_quickly(puzzle)):
        return solution
    return str(call("solve", puzzle=puzzle, timeout=timeout))


def count(puzzle: PuzzleLike, limit: int | None = None, *, timeout: float | None = None) -> int:
    """The number of solutions, capped at `limit`. Raises `TimedOutError`."""
    return int(call("count", **locals()))


def solutions(
    puzzle: PuzzleLike, limit: int | None = None, *, timeout: float | None = None
) -> Iterator[str]:
    """Every solution, or the first `limit`, found on demand.

    The `timeout` runs from this call, and the iterator then raises `TimedOutError`.
    """
    return _stream(run(_native.Solutions, **locals()))


def _stream(search: _native.Solutions) -> Iterator[str]:
    try:
        while batch := json.loads(search.next_batch()):
            yield from batch
    except _native.Failed as failed:
        raise exception_of(failed) from None


def rate(
    puzzle: PuzzleLike,
    *,
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    timeout: float | None = None,
) -> Rating:
    """The level, effort and counts of techniques. Any outcome, a timeout too, is its `status`.

    The order of techniques is a `preset`, a list of ids, or a `config`: the path of a TOML file, or
    the TOML itself. The default is the preset `standard`.
    """
    return Rating.from_dict(call("rate", **locals()))


def hint(
    puzzle: PuzzleLike,
    *,
    all: bool = False,
    until: Literal["placement"] | None = None,
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    timeout: float | None = None,
) -> Hint:
    """The next step in the position as given, or the mistakes that leave it no solution.

    With `all`, it has every step of every chosen technique. With `until="placement"`, it has just
    the steps that the next digit needs, ending in it. The order is chosen as for `rate`.
    """
    puzzle = plain(puzzle_in(puzzle))
    found = Hint.from_dict(call("hint", **locals()))
    locate(found.steps, puzzle, in_sequence=until is not None)
    return found


def explain(
    puzzle: PuzzleLike,
    *,
    path: Literal["first", "short"] = "first",
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    timeout: float | None = None,
) -> Trace:
    """Every step to the end, with its sentence and evidence. The order is chosen as for `rate`.

    The `first` path is that of a rating. The `short` one has few steps above level medium, and none
    that the rest does not need.
    """
    puzzle = plain(puzzle_in(puzzle))
    trace = Trace.from_dict(call("explain", **locals()))
    locate(trace.steps, puzzle, in_sequence=True)
    return trace


def verify(trace: Trace | Mapping[str, Any] | str, *, timeout: float | None = None) -> Verification:
    """Checks each step of a trace, or of its JSON, without the techniques' code."""
    return Verification.from_dict(call("verify", **locals()))


def apply(puzzle: PuzzleLike, steps: Step | Iterable[Step | Mapping[str, Any]]) -> Puzzle:
    """The position after some steps.

    A player's own moves are a step too: `{"placements": [(row, col, symbol)]}`.
    """
    return Puzzle.from_dict(call("apply", **locals()))


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    skip: int = 0,
    variant: Sequence[Variant] | str | None = None,
    size: int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | Sequence[str] | None = None,
    level: Level | None = None,
    require: Sequence[str] | None = None,
    se: Range | None = None,
    effort: Range | None = None,
    clues: Range | None = None,
    symmetry: Symmetry | None = None,
    pattern: str | None = None,
    position_for: str | None = None,
    rated: bool = True,
    preset: Preset | None = None,
    techniques: Sequence[str] | None = None,
    config: Config | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Generated]:
    """Up to 100,000 puzzles with one solution: minimal ones, unless a target needs more clues.

    Args:
        seed: The series of puzzles, which is the same in every front end. By default a random one.
        skip: Starts after so many puzzles of the series.
        variant: The variant rules that each puzzle has: `["killer", "diagonal"]`.
        size: The number of rows, up to 121 and not prime. By default as `box` or `symbols` say.
            A variant has 4 to 16, and a jigsaw may have a prime number.
        level: The level of the hardest technique.
        require: Ids of techniques that the rater must use.
        se, effort, clues: One value, or the least and the most: `(22, 24)`, `(6.5, None)`.
        pattern: A character for each cell, with `.` or `0` for a blank. Clues fill the rest.
        position_for: A technique's id. Each puzzle is played up to its first step of that.
        rated: `False` leaves the rating out, which takes longer than making a puzzle.
        timeout: Seconds in all. Without it, the search for one puzzle ends after a minute.

    Raises:
        TimedOutError: With the puzzles that were `found`.
    """
    seed = seed_or_random(seed)
    records = call("generate", **locals())
    return [Generated.from_dict(made) for made in records]


def techniques() -> list[Technique]:
    """The catalogue: each technique's id, name, level, rule and options, your own included."""
    return [Technique.from_dict(entry) for entry in call("techniques")]


def rules() -> list[Rule]:
    """The variant rules: each one's id, description, and the items that write it."""
    return [Rule.from_dict(entry) for entry in call("rules")]


def preset(name: Preset) -> str:
    """A preset's TOML, from which to start a `config` of your own."""
    return str(call("preset", name=name))
