"""Results, with the field names of the command's JSON. All are immutable, and pickle."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from . import _notebook
from ._bridge import plain

Level = Literal["easy", "medium", "hard", "expert", "extreme"]
Status = Literal["solved", "stuck", "no-solution", "several-solutions", "timed-out"]
Symmetry = Literal["none", "rotate-180", "rotate-90", "mirror", "flip", "diagonal", "full"]

R = TypeVar("R", bound="Record")
Reader = Callable[[Any], Any]


class Cell(NamedTuple):
    """A square of the grid. Rows and columns count from 1."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}"


class Candidate(NamedTuple):
    """A symbol in a cell."""

    row: int
    col: int
    symbol: str


class CellCandidates(NamedTuple):
    """An empty cell, with the symbols that it may still take."""

    row: int
    col: int
    symbols: list[str]


class House(NamedTuple):
    """A row, column or box, counted from 1. Boxes run row by row."""

    kind: Literal["row", "column", "box"]
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Box(NamedTuple):
    """The shape of the boxes."""

    rows: int
    cols: int


def _one(kind: Any) -> Reader:
    return getattr(kind, "from_dict", None) or (lambda values: kind(**values))


def _each(kind: Any) -> Reader:
    read = _one(kind)
    return lambda items: tuple(map(read, items))


@dataclass(frozen=True, kw_only=True)
class Record:
    """A result. A field that its JSON leaves out is `None`, or empty."""

    # How to read the fields that are not plain values.
    _readers: ClassVar[Mapping[str, Reader]] = {}

    @classmethod
    def from_dict(cls: type[R], values: Mapping[str, Any]) -> R:
        """The result that has this JSON. Fields that a later release adds are left out."""
        known, readers = cls.__dataclass_fields__, cls._readers
        own = {
            name: readers[name](value) if name in readers and value is not None else value
            for name, value in values.items()
            if name in known
        }
        record = cls(**own)
        vars(record)["_written"] = tuple(own)
        return record

    def to_dict(self) -> dict[str, Any]:
        """Its JSON, in lists and dictionaries."""
        given = (own.name for own in fields(self) if getattr(self, own.name) != own.default)
        return {name: plain(getattr(self, name)) for name in vars(self).get("_written", given)}

    def to_json(self) -> str:
        """Its JSON, on one line."""
        return json.dumps(self.to_dict(), separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class _OfPuzzle(Record):
    _readers: ClassVar[Mapping[str, Reader]] = {"symbols": tuple, "box": _one(Box)}

    puzzle: str
    """The filled cells as one line, with a dot for a blank. A variant's has its rules too."""
    symbols: tuple[str, ...] | None = field(default=None, repr=False)
    """The symbols, unless they are the usual ones."""
    box: Box | None = field(default=None, repr=False)
    """The boxes, unless they are the usual ones."""
    id: str | None = field(default=None, repr=False)
    comment: str | None = field(default=None, repr=False)

    def _position(self) -> object:
        """What the engine needs of it as a puzzle, which is far less to convert."""
        names = ("symbols", "box", "id", "comment", "placed", "erased")
        own = {name: value for name in names if (value := getattr(self, name, None))}
        return {"puzzle": self.puzzle, **own} if own else self.puzzle

    def _repr_svg_(self) -> str | None:
        return _notebook.puzzle_svg(self)


@dataclass(frozen=True, kw_only=True)
class Puzzle(_OfPuzzle):
    """A puzzle, fresh or partly played. `parse` makes one, and `str` gives its line."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **_OfPuzzle._readers,
        "placed": _each(Candidate),
        "erased": _each(Candidate),
    }

    placed: tuple[Candidate, ...] = field(default=(), repr=False)
    """The filled cells that are not givens."""
    erased: tuple[Candidate, ...] = field(default=(), repr=False)
    """The candidates that were ruled out."""

    def __str__(self) -> str:
        return self.puzzle


@dataclass(frozen=True, kw_only=True)
class _Graded(_OfPuzzle):
    level: Level | None = None
    """The level of the hardest technique, if the techniques solved the puzzle."""
    hardest: str | None = None
    """That technique's id."""
    effort: float | None = None
    """A number that grows with the time that people take."""
    er: float | None = None
    """On the Sudoku Explainer scale, the highest rating of any step."""
    ep: float | None = field(default=None, repr=False)
    """The highest up to the first placement."""
    ed: float | None = field(default=None, repr=False)
    """That of the first step."""


@dataclass(frozen=True, kw_only=True)
class Rating(_Graded):
    """How far the techniques get with a puzzle, and what they needed."""

    status: Status
    counts: dict[str, int] = field(repr=False, hash=False)
    """Each counter's label and number of steps."""
    solution: str | None = field(repr=False)
    """The solution, if the techniques reach it."""


@dataclass(frozen=True, kw_only=True)
class Generated(_Graded):
    """A new puzzle. It has the fields of a `Rating` if it is rated, and 25×25 at most."""

    _readers: ClassVar[Mapping[str, Reader]] = Puzzle._readers

    solution: str = field(repr=False)
    clues: int
    seed: int
    index: int
    """Its place in the seed's series, from 0."""
    status: Status | None = field(default=None, repr=False)
    counts: dict[str, int] | None = field(default=None, repr=False, hash=False)
    placed: tuple[Candidate, ...] = field(default=(), repr=False)
    """With `position_for`, the filled cells that are not givens."""
    erased: tuple[Candidate, ...] = field(default=(), repr=False)
    """With `position_for`, the candidates that were eliminated."""
    position: str | None = field(default=None, repr=False)
    """With `position_for`, the whole position as one line."""

    def __str__(self) -> str:
        return self.position or self.puzzle


@dataclass(frozen=True, kw_only=True)
class Derived(_OfPuzzle):
    """A puzzle with one solution that `minimize` or `neighbors` has made from another."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **_OfPuzzle._readers,
        "removed": _each(Candidate),
        "added": _each(Candidate),
    }

    status: Status = field(repr=False)
    clues: int
    removed: tuple[Candidate, ...] = field(repr=False)
    added: tuple[Candidate, ...] = field(repr=False)
    original: str = field(repr=False)

    def __str__(self) -> str:
        return self.puzzle


@dataclass(frozen=True, kw_only=True)
class PuzzleRule(Record):
    """One of a variant puzzle's rules. `str` gives its sentence."""

    number: int
    """Its position among the puzzle's items, from 1."""
    id: str
    item: str
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Conflict(Record):
    """Parts of a puzzle that cannot all hold, though without any one of them the rest can."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        "clues": _each(Candidate),
        "erased": _each(Candidate),
        "rules": _each(PuzzleRule),
    }

    clues: tuple[Candidate, ...]
    erased: tuple[Candidate, ...]
    rules: tuple[PuzzleRule, ...]


@dataclass(frozen=True, kw_only=True)
class Analysis(_OfPuzzle):
    """The facts about a puzzle. One that does not apply is `None`, as most are above 16×16."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **_OfPuzzle._readers,
        "redundant": _each(Cell),
        "redundant_rules": _each(PuzzleRule),
        "backdoor": _each(Candidate),
        "true_candidates": _each(CellCandidates),
        "conflict": _one(Conflict),
    }

    status: Status
    """`solved` if it has one solution."""
    clues: int
    symmetry: Symmetry
    minimal: bool | None
    """Whether no filled cell is redundant."""
    redundant: tuple[Cell, ...] | None = field(repr=False)
    """The clues of which any one could go."""
    redundant_rules: tuple[PuzzleRule, ...] | None = field(repr=False)
    """The same for a variant's rules."""
    te_depth: int | None
    """0 if singles solve it; else the depth of trial and error. For classic puzzles up to 9×9."""
    backdoor_size: int | None
    """For the same puzzles, the fewest cells whose digits let singles finish."""
    backdoor: tuple[Candidate, ...] | None = field(repr=False)
    true_candidates: tuple[CellCandidates, ...] | None = field(repr=False, hash=False)
    """With several solutions, each empty cell with the symbols that some solution gives it."""
    conflict: Conflict | None = field(repr=False)
    """With no solution, why."""
    solution: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Step(Record):
    """One deduction. `str` gives its sentence."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        "placements": _each(Candidate),
        "eliminations": _each(Candidate),
    }

    technique: str
    placements: tuple[Candidate, ...] = field(repr=False)
    eliminations: tuple[Candidate, ...] = field(repr=False)
    text: str
    evidence: dict[str, Any] = field(repr=False, hash=False)
    """Its proof, as in a trace's JSON. The `kind` says which other keys it has."""
    rating: float | None = field(default=None, repr=False)
    """Its rating, on the Sudoku Explainer scale."""

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return _notebook.step_svg(self)

    def _repr_html_(self) -> str:
        return _notebook.step_html(self)


@dataclass(frozen=True, kw_only=True)
class Where(Record):
    """Where to look for a step."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        "houses": _each(House),
        "cells": _each(Cell),
        "symbols": tuple,
    }

    text: str
    houses: tuple[House, ...]
    cells: tuple[Cell, ...]
    symbols: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Place(Record):
    """Some cells, or one symbol in them."""

    _readers: ClassVar[Mapping[str, Reader]] = {"cells": _each(Cell)}

    cells: tuple[Cell, ...]
    symbol: str | None


@dataclass(frozen=True, kw_only=True)
class Highlight(Place):
    """One thing that a picture of a step shows."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **Place._readers,
        "house": _one(House),
        "to": _one(Place),
    }

    kind: Literal["house", "cells", "candidate", "link"]
    role: str
    house: House | None = None
    to: Place | None = None
    """Where a link ends."""


@dataclass(frozen=True, kw_only=True)
class BranchLink(Record):
    """One link of a branch, with its own highlights and the branches of any inner chain."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        "highlights": _each(Highlight),
        "branches": lambda branches: _each(Branch)(branches),
    }

    text: str
    highlights: tuple[Highlight, ...] = field(repr=False)
    branches: tuple[Branch, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Branch(Record):
    """One case of a forcing proof."""

    _readers: ClassVar[Mapping[str, Reader]] = {"links": _each(BranchLink)}

    title: str
    links: tuple[BranchLink, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class HintStep(Step):
    """A step in three tiers: its `nudge`, `where` to look, and its `text` with its `highlights`."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **Step._readers,
        "where": _one(Where),
        "highlights": _each(Highlight),
        "branches": _each(Branch),
    }

    name: str = field(repr=False)
    nudge: str = field(repr=False)
    where: Where = field(repr=False)
    highlights: tuple[Highlight, ...] = field(repr=False)
    branches: tuple[Branch, ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Mistake(Record):
    """A reason why a position has no solution."""

    _readers: ClassVar[Mapping[str, Reader]] = {"candidates": _each(Candidate)}

    kind: Literal["entered", "erased", "clash", "filled"]
    candidates: tuple[Candidate, ...]
    text: str


def _ending(status: Status | None, mistakes: Iterable[Mistake]) -> list[str]:
    return [status.replace("-", " "), *(mistake.text for mistake in mistakes)] if status else []


@dataclass(frozen=True, kw_only=True)
class Hint(_OfPuzzle):
    """The next steps in a position. `str` gives their sentences."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **_OfPuzzle._readers,
        "steps": _each(HintStep),
        "mistakes": _each(Mistake),
    }

    steps: tuple[HintStep, ...]
    status: Status | None = None
    """`None` if there is a step and one solution; otherwise, what stands in the way."""
    mistakes: tuple[Mistake, ...] = ()

    def __str__(self) -> str:
        return "\n".join([*map(str, self.steps), *_ending(self.status, self.mistakes)])

    def _repr_html_(self) -> str:
        return _notebook.hint_html(self.steps, _ending(self.status, self.mistakes))


@dataclass(frozen=True, kw_only=True)
class Start(Record):
    """The position before a trace's first step."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **Puzzle._readers,
        "candidates": _each(CellCandidates),
    }

    symbols: tuple[str, ...]
    box: Box
    givens: str
    placed: tuple[Candidate, ...]
    candidates: tuple[CellCandidates, ...] = field(hash=False)


@dataclass(frozen=True, kw_only=True)
class Trace(_OfPuzzle):
    """Every step from a position to the end. `str` gives their sentences."""

    _readers: ClassVar[Mapping[str, Reader]] = {
        **Hint._readers,
        "start": _one(Start),
        "steps": _each(Step),
    }

    start: Start = field(repr=False)
    status: Status
    steps: tuple[Step, ...] = field(repr=False)
    solution: str | None
    mistakes: tuple[Mistake, ...] = ()

    def _position(self) -> object:
        return self

    def __str__(self) -> str:
        numbered = (f"{number}. {step}" for number, step in enumerate(self.steps, 1))
        return "\n".join([*numbered, *_ending(self.status, self.mistakes)])

    def _repr_html_(self) -> str:
        return _notebook.trace_html(self, _ending(self.status, self.mistakes))


@dataclass(frozen=True, kw_only=True)
class Verification(Record):
    """The outcome of checking a trace. It is true if the trace is verified."""

    status: Literal["verified", "rejected", "timed-out"]
    puzzle: str | None = field(default=None, repr=False)
    steps: int | None = None
    foreign_steps: int | None = None
    """How many steps follow from their evidence, but have no declared shape to check."""
    solved: bool | None = None
    step: int | None = None
    """The first step that fails, from 1."""
    technique: str | None = None
    error: str | None = None

    def __bool__(self) -> bool:
        return self.status == "verified"


@dataclass(frozen=True, kw_only=True)
class Option(Record):
    """A whole number that a TOML entry may set for its technique."""

    name: str
    min: int
    max: int
    default: int | None
    description: str = ""
    switch: bool = False
    """Whether it is written `true` or `false`."""


@dataclass(frozen=True, kw_only=True)
class Technique(Record):
    """An entry of the catalogue."""

    _readers: ClassVar[Mapping[str, Reader]] = {"options": _each(Option), "aliases": tuple}

    id: str
    name: str
    level: Level
    se_rating: float
    description: str = field(repr=False)
    assumes_uniqueness: bool = field(repr=False)
    options: tuple[Option, ...] = field(repr=False)
    aliases: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class RuleItem(Record):
    """One way to write a variant rule."""

    name: str
    usage: str
    example: str


@dataclass(frozen=True, kw_only=True)
class Rule(Record):
    """A kind of variant rule."""

    _readers: ClassVar[Mapping[str, Reader]] = {"items": _each(RuleItem)}

    id: str
    description: str = field(repr=False)
    items: tuple[RuleItem, ...] = field(repr=False)
