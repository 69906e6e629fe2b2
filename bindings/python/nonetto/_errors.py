"""The package's exceptions, and its one warning."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._records import Derived, Generated


class NonettoError(Exception):
    """The base of the package's exceptions. Its message names the place and the cause."""

    line: int | None = None
    """The line, from 1, if the fault is in a text."""
    column: int | None = None
    """The column there, from 1."""


class ReadError(NonettoError, ValueError):
    """A puzzle, a trace or a step cannot be read."""


class ConfigError(NonettoError, ValueError):
    """A TOML configuration or a list of techniques is wrong."""


class ArgumentError(NonettoError, ValueError):
    """An argument has a wrong type or value, or no puzzle can meet the targets."""


class UnsupportedError(NonettoError, ValueError):
    """The puzzle is sound, but this function or format does not take its size or its rules."""


class TechniqueError(NonettoError):
    """A technique of your own yielded a step that does not hold."""


class NoSolutionError(NonettoError, ValueError):
    """The puzzle has no solution."""


class SeveralSolutionsError(NonettoError, ValueError):
    """The puzzle has more than one solution."""


class TimedOutError(NonettoError, TimeoutError):
    """The `timeout` passed before there was a result."""

    found: tuple[Generated | Derived, ...] = ()
    """The puzzles that `generate` or `neighbors` had found by then."""


class NonettoWarning(UserWarning):
    """Something was assumed or left out, such as what a format cannot hold."""
