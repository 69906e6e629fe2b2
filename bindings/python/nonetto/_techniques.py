"""Techniques that are written in Python."""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from . import _native
from ._bridge import exception_of, plain, plugins
from ._errors import ArgumentError, TechniqueError
from ._records import Box, Candidate, Cell, House, Level, Option

# The boxes, the symbols, a character for each cell, which are given, and their candidates.
_Spelled = tuple[tuple[int, int], str, str, list[bool], list[str]]


@cache
def _houses(box: Box) -> Mapping[House, tuple[Cell, ...]]:
    listed = json.loads(_native.houses(*box))
    return {House(**house): tuple(Cell(**cell) for cell in cells) for house, cells in listed}


@cache
def _peers(box: Box) -> dict[Cell, frozenset[Cell]]:
    houses = _houses(box).values()
    return {
        cell: frozenset(peer for house in houses if cell in house for peer in house) - {cell}
        for cell in sorted({cell for house in houses for cell in house})
    }


class Position:
    """The grid that a technique looks at. It never has the solution."""

    box: Box
    symbols: tuple[str, ...]
    houses: Mapping[House, tuple[Cell, ...]]
    """The boxes, rows and columns, each with its cells."""
    filled: Mapping[Cell, str]
    """The filled cells, with their symbols."""
    givens: frozenset[Cell]
    """Those that were filled from the start."""
    candidates: Mapping[Cell, frozenset[str]]
    """Every cell, row by row, with its candidates. A filled one has none."""

    def __init__(self, spelled: _Spelled) -> None:
        box, symbols, line, are_given, candidates = spelled
        self.box, self.symbols = Box(*box), tuple(symbols)
        self.houses, cells = dict(_houses(self.box)), _peers(self.box)
        self.filled = {cell: mark for cell, mark in zip(cells, line, strict=True) if mark != "."}
        self.givens = frozenset(cell for cell, given in zip(cells, are_given, strict=True) if given)
        self.candidates = dict(zip(cells, map(frozenset, candidates), strict=True))

    def peers(self, cell: Cell) -> frozenset[Cell]:
        """The other cells of its row, column and box."""
        return _peers(self.box)[cell]

    def places(self, house: House, symbol: str) -> list[Cell]:
        """The cells of a house that have a candidate."""
        return [cell for cell in self.houses[house] if symbol in self.candidates[cell]]


@dataclass(frozen=True, kw_only=True)
class Deduction:
    """What a technique yields. Conclusions about candidates that are already gone are dropped."""

    placements: Iterable[tuple[int, int, str | int]] = ()
    eliminations: Iterable[tuple[int, int, str | int]] = ()
    description: str = ""
    """It stands between the technique's name and the conclusion: "in r1c1 and r1c2"."""
    cells: Iterable[tuple[int, int]] = ()
    """The cells that the reasoning needs. `verify` tries every way to fill them."""
    houses: Iterable[House] = ()
    """The houses that it needs, likewise."""
    evidence: Mapping[str, Any] | None = None
    """In place of those three, a proof in any form that a trace has. It is checked at once."""


def _step_json(technique: str, found: Deduction, symbols: Sequence[str]) -> str:
    def candidate(row: int, col: int, symbol: str | int) -> Candidate:
        is_number = not isinstance(symbol, str) and 1 <= symbol <= len(symbols)
        return Candidate(row, col, symbols[int(symbol) - 1] if is_number else str(symbol))

    if not isinstance(found, Deduction):
        raise TechniqueError(f"{technique!r} must yield a Deduction, not {found!r:.40}")
    evidence = found.evidence or {
        "kind": "pattern",
        "description": found.description,
        "cells": [Cell(*cell) for cell in found.cells],
        "houses": [House(*house) for house in found.houses],
    }
    step = {
        "technique": technique,
        "placements": [candidate(*each) for each in found.placements],
        "eliminations": [candidate(*each) for each in found.eliminations],
        "evidence": evidence,
    }
    return json.dumps(plain(step))


F = TypeVar("F", bound=Callable[..., Iterable[Deduction]])


def technique(
    id: str,
    *,
    level: Level,
    name: str | None = None,
    assumes_uniqueness: bool = False,
    options: Sequence[Option] = (),
) -> Callable[[F], F]:
    """Registers a function as a technique of this process, for `techniques=` and TOML to name.

    The function takes a `Position`, and its options as keywords, and yields each `Deduction`,
    simplest first. Its docstring is its rule in the catalogue. Registering an id again replaces it.

    Args:
        id: Small letters, digits and hyphens, such as `x-wing`.
        name: Its name for players, which opens each step's sentence. By default made of the id.
        assumes_uniqueness: Runs it only once the solver has proved that there is one solution.
    """
    if not isinstance(id, str) or not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", id):
        raise ArgumentError(f"id: expected up to 60 small letters, digits and hyphens, not {id!r}")
    settings = [_setting(option) for option in options]

    def register(find: F) -> F:
        def steps(spelled: _Spelled, chosen: dict[str, int]) -> Iterator[str]:
            position = Position(spelled)
            found = find(position, **chosen)
            if not isinstance(found, Iterable):
                raise TechniqueError(f"{id!r} must yield its deductions, not return {found!r:.40}")
            return (_step_json(id, each, position.symbols) for each in found)

        title, rule = name or id.replace("-", " ").title(), inspect.getdoc(find) or ""
        try:
            plugins[id] = _native.Plugin(
                id, title, level, rule, assumes_uniqueness, settings, steps
            )
        except _native.Failed as failed:
            raise exception_of(failed) from None
        return find

    return register


def _setting(option: Option) -> tuple[str, int, int, int, str]:
    if (
        option.switch
        or option.default is None
        or not 0 <= option.min <= option.default <= option.max
    ):
        raise ArgumentError(
            f"options: {option.name!r} needs whole numbers with 0 <= min <= default <= max"
        )
    if option.name in ("id", "label", "level", "rating"):
        raise ArgumentError(f"options: every TOML entry has a key {option.name!r} of its own")
    return option.name, option.min, option.max, option.default, option.description


def interrupt(threads: list[int]) -> None:
    """Stops techniques that are running on the engine's threads, where no signal arrives."""
    import ctypes

    for thread in threads:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt)
        )
