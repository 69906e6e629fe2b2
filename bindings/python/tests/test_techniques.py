"""Techniques that are written in Python."""

import itertools

import pytest

import nonetto
from nonetto import Deduction

PUZZLES = nonetto.generate(6, seed=16, require=["naked-pair"])
SINGLES = ["naked-single", "hidden-single"]


@nonetto.technique(
    "my-subset", level="medium", options=[nonetto.Option(name="cells", min=2, max=4, default=2)]
)
def subset(position, cells):
    """As many cells of a house as they have candidates."""
    for house, members in position.houses.items():
        empty = [cell for cell in members if position.candidates[cell]]
        for chosen in itertools.combinations(empty, cells):
            symbols = set().union(*(position.candidates[cell] for cell in chosen))
            if len(symbols) == cells:
                gone = [
                    (*cell, symbol) for cell in empty if cell not in chosen for symbol in symbols
                ]
                yield Deduction(eliminations=gone, description=f"in {house}", cells=chosen)


@pytest.mark.parametrize(("cells", "built_in"), [(2, "naked-pair"), (3, "naked-triple")])
def test_it_is_named_in_toml_and_finds_what_the_built_in_one_does(cells, built_in):
    config, found = f'[[technique]]\nid = "my-subset"\ncells = {cells}\n', 0
    for puzzle in PUZZLES:
        position = nonetto.apply(puzzle, nonetto.explain(puzzle, techniques=SINGLES).steps)
        ours = nonetto.hint(position, all=True, config=config)
        theirs = nonetto.hint(position, all=True, techniques=[built_in])
        gone = [
            {each for step in hint.steps for each in step.eliminations} for hint in (ours, theirs)
        ]
        assert gone[0] >= gone[1] if cells == 3 else gone[0] == gone[1]
        found += len(theirs.steps)
    assert found


def test_its_steps_are_counted_verified_drawn_and_generated_for():
    order = [*SINGLES, "my-subset"]
    [made] = nonetto.generate(seed=1, require=["my-subset"], techniques=order)
    trace = nonetto.explain(made, techniques=order)
    own = [step for step in trace.steps if step.technique == "my-subset"]
    assert own[0].text.startswith("My Subset in ")
    assert "<svg" in own[0]._repr_html_()
    assert nonetto.verify(trace).foreign_steps == len(own) == made.counts["My Subset"]
    assert nonetto.rate_many([made] * 9, techniques=order)["My Subset"].tolist() == [len(own)] * 9
    entry = next(entry for entry in nonetto.techniques() if entry.id == "my-subset")
    assert (entry.description, entry.options[0].max) == (subset.__doc__, 4)


def test_it_runs_on_a_variant_and_sees_what_the_rules_exclude():
    @nonetto.technique("my-lone", level="easy")
    def lone(position):
        assert position.filled == {(1, 1): "1", (2, 2): "2", (3, 3): "3"}
        assert position.candidates[4, 4] == {"4"}
        evidence = {"kind": "single", "cell": nonetto.Cell(4, 4)}
        yield Deduction(placements=[(4, 4, "4")], evidence=evidence)

    hint = nonetto.hint("4x4~1....2....3.....:.Diagonal~-1", techniques=["my-lone"])
    assert hint.steps[0].placements == ((4, 4, "4"),)


def test_a_proof_gets_the_built_in_sentence_and_is_checked():
    shift = 0

    @nonetto.technique("my-single", name="Naked Single", level="easy")
    def single(position):
        for cell, symbols in position.candidates.items():
            if len(symbols) == 1:
                evidence = {"kind": "single", "cell": nonetto.Cell(cell.row, cell.col - shift)}
                yield Deduction(placements=[(*cell, *symbols)], evidence=evidence)

    puzzle = "1...24....3....2"
    ours, theirs = (nonetto.hint(puzzle, techniques=[id]) for id in ("my-single", "naked-single"))
    assert str(ours) == str(theirs)
    shift = 1
    with pytest.raises(nonetto.TechniqueError, match='a step of "my-single" is refused: '):
        nonetto.hint(puzzle, techniques=["my-single"])


@pytest.mark.parametrize(
    ("find", "error", "message"),
    [
        (lambda position: 1 / 0, ZeroDivisionError, "division by zero"),
        (lambda position: None, nonetto.TechniqueError, "must yield its deductions"),
        (lambda position: ["r1c1"], nonetto.TechniqueError, "must yield a Deduction"),
        (
            lambda position: [Deduction(placements=[(10, 1, "1")])],
            nonetto.TechniqueError,
            "outside the grid",
        ),
        (
            lambda position: [Deduction(placements=[(1, 1, "x")])],
            nonetto.TechniqueError,
            "not one of the symbols",
        ),
    ],
)
def test_its_faults_reach_the_caller(find, error, message):
    nonetto.technique("faulty", level="easy")(find)
    for call in (nonetto.rate, lambda puzzle, **order: nonetto.rate_many([puzzle] * 9, **order)):
        with pytest.raises(error, match=message):
            call(PUZZLES[0], techniques=["faulty"])


def test_a_timeout_stops_one_that_never_returns():
    @nonetto.technique("endless", level="easy")
    def endless(position):
        while True:
            pass

    assert nonetto.rate(PUZZLES[0], techniques=["endless"], timeout=0.1).status == "timed-out"
    with pytest.raises(nonetto.TimedOutError):
        nonetto.generate(techniques=["endless", *SINGLES], timeout=0.1)


def test_a_built_in_id_is_refused():
    with pytest.raises(nonetto.ArgumentError, match="is a built-in technique"):
        nonetto.technique("x-wing", level="easy")(subset)
