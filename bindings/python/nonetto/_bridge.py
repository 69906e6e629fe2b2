"""From Python's values to the JSON that the engine takes, and from its failures to exceptions."""

from __future__ import annotations

import json
import math
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from . import _errors, _native

T = TypeVar("T")

plugins: dict[str, _native.Plugin] = {}
"""The techniques that this process has registered, by id."""

_CLASSES: dict[str, type[_errors.NonettoError]] = {
    "read": _errors.ReadError,
    "config": _errors.ConfigError,
    "argument": _errors.ArgumentError,
    "unsupported": _errors.UnsupportedError,
    "technique": _errors.TechniqueError,
    "no-solution": _errors.NoSolutionError,
    "several-solutions": _errors.SeveralSolutionsError,
    "timed-out": _errors.TimedOutError,
}

_MAX_DEPTH = 100

_REMEDIES: dict[type[Any], str] = {
    os.PathLike: "; read gives the puzzles of a file",
    range: "; give the least and the most, as in (22, 24)",
    timedelta: "; give its total_seconds()",
}


def plain(value: object, depth: int = 0) -> Any:
    """The same value in the types of JSON."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        # NaN is a blank in a data frame.
        if math.isinf(value):
            return "Infinity" if value > 0 else "-Infinity"
        return None if math.isnan(value) else value
    if depth > _MAX_DEPTH:
        raise _errors.ArgumentError(f"a value is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, str | bytes):
        return str(value) if isinstance(value, str) else value.decode(errors="replace")
    if type(value).__name__ == "NAType":
        return None
    # NumPy's and pandas' values, named tuples, and our own results.
    for method in ("tolist", "to_numpy", "_asdict", "to_dict"):
        if hasattr(value, method):
            converted = getattr(value, method)()
            is_plain = getattr(getattr(value, "dtype", None), "kind", "") in ("i", "u")
            is_plain &= type(value).__name__ == "ndarray"
            return converted if is_plain else plain(converted, depth + 1)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, range):
        return [plain(item, depth + 1) for item in value]
    remedy = next((cure for kind, cure in _REMEDIES.items() if isinstance(value, kind)), "")
    raise _errors.ArgumentError(f"a value of the type {type(value).__name__} is not taken{remedy}")


def puzzle_in(value: Any) -> Any:
    """Leaves out what is no part of the puzzles: a rating's fields, or a frame's other columns."""
    if hasattr(value, "_position"):
        return value._position()
    if not (hasattr(value, "iloc") and "puzzle" in value):
        return value
    for name in filter(value.__contains__, ("rules", "variant", "cages", "regions", "constraints")):
        note = f'"{name}" is not read, so only the rules that stand in "puzzle" apply'
        warnings.warn(note, _errors.NonettoWarning, stacklevel=_callers_level())
    return value["puzzle"]


def _argument(name: str, value: Any) -> Any:
    if name == "puzzle":
        value = puzzle_in(value)
    elif name == "puzzles" and isinstance(value, list | tuple | Iterator):
        value = map(puzzle_in, value)
    elif name == "puzzles" and hasattr(value, "iloc"):
        value = puzzle_in(value)
    try:
        converted = plain(value)
    except _errors.ArgumentError as error:
        raise _errors.ArgumentError(f"{name}: {error}") from None
    # As a null, NaN would pass for no argument.
    return "NaN" if converted is None else converted


def _encode(arguments: dict[str, Any]) -> str:
    start, config = time.monotonic(), arguments.get("config")
    if isinstance(config, os.PathLike) or (isinstance(config, str) and "\n" not in config):
        arguments["config_file"] = os.fspath(arguments.pop("config"))
    given = {name: _argument(name, value) for name, value in arguments.items() if value is not None}
    if isinstance(timeout := given.get("timeout"), int | float) and timeout > 0:
        given["timeout"] = max(timeout - (time.monotonic() - start), 1e-9)
    return json.dumps(given)


def exception_of(failed: _native.Failed) -> _errors.NonettoError:
    from ._records import Derived, Generated

    failure = json.loads(failed.args[0])
    error = _CLASSES.get(failure["kind"], _errors.NonettoError)(failure["message"])
    error.line, error.column = failure["position"] or (None, None)
    if isinstance(error, _errors.TimedOutError):
        error.found = tuple(
            Derived.from_dict(made) if "original" in made else Generated.from_dict(made)
            for made in failure["found"] or ()
        )
    return error


def run(work: Callable[[_native.Request], T], **arguments: Any) -> T:
    """Runs a native function, and turns its notes into warnings."""
    notes: list[str] = []
    try:
        return work(_native.Request(_encode(arguments), list(plugins.values()), notes))
    except _native.Failed as failed:
        raise exception_of(failed) from None
    finally:
        for note in notes:
            warnings.warn(note, _errors.NonettoWarning, stacklevel=_callers_level())


def call(function: str, /, **arguments: Any) -> Any:
    """Runs one of the functions that return JSON."""
    return json.loads(run(lambda request: _native.call(request, function), **arguments))


def _callers_level() -> int:
    """The depth of the first frame outside the package, where a warning should point."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    return level


def seed_or_random(seed: int | None) -> int:
    """A new one has 53 bits, so that any reader of JSON keeps it exactly."""
    return int.from_bytes(os.urandom(8), "big") >> 11 if seed is None else seed
