"""How a notebook shows results, as SVG and HTML."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ._bridge import call
from ._errors import UnsupportedError

if TYPE_CHECKING:
    from ._records import Step, Trace

# All the steps of a position may be thousands.
_MOST_DRAWN = 10


def locate(steps: Iterable[Step], start: object, *, in_sequence: bool) -> None:
    """Tells each step the position that it is drawn on."""
    earlier: tuple[dict[str, Any], ...] = ()
    for step in steps:
        vars(step)["_origin"] = (start, earlier)
        if in_sequence:
            earlier += ({"placements": step.placements, "eliminations": step.eliminations},)


def puzzle_svg(puzzle: object) -> str | None:
    try:
        return str(call("picture", puzzle=puzzle))
    except UnsupportedError:
        return None


def step_svg(step: Step) -> str | None:
    """`None` unless the step has been located."""
    if "_origin" not in vars(step):
        return None
    start, earlier = vars(step)["_origin"]
    position = call("apply", puzzle=start, steps=earlier)
    return str(call("picture", puzzle=position, step=step))


def step_html(step: Step) -> str:
    return _paragraphs([step.text]) + (step_svg(step) or "")


def hint_html(steps: Sequence[Step], ending: Iterable[str]) -> str:
    drawn, listed = steps[:_MOST_DRAWN], steps[_MOST_DRAWN:]
    return "".join(map(step_html, drawn)) + _paragraphs([*map(str, listed), *ending])


def trace_html(trace: Trace, ending: Iterable[str]) -> str:
    def item(step: Step) -> str:
        is_single = step.evidence["kind"] in ("single", "last-cell")
        picture = None if is_single else step_svg(step)
        text = _sentence(step.text)
        return f"<details><summary>{text}</summary>{picture}</details>" if picture else text

    items = "".join(f"<li>{item(step)}</li>" for step in trace.steps)
    return f"{puzzle_svg(trace)}<ol>{items}</ol>{_paragraphs(ending)}"


def _sentence(text: str) -> str:
    """Some notebooks drop styles, so a proof's lines are kept without one."""
    first, *rest = html.escape(text).split("\n")
    indented = ("&#160;" * 2 * (len(it) - len(it.lstrip())) + it.lstrip() for it in rest)
    return "<br/>".join([first, *indented])


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{_sentence(text)}</p>" for text in texts)
