"""Arrays in, and arrays or columns out."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import nonetto

LINES = [made.puzzle for made in nonetto.generate(700, seed=16, rated=False)]
GRIDS = nonetto.to_array(LINES)
SEVERAL, NONE = "." * 81, "11" + "." * 79


def test_a_batch_gives_what_single_calls_do():
    solutions, counts = nonetto.solve_many([*LINES, SEVERAL, NONE])
    assert (solutions.dtype, solutions.shape) == (np.uint8, (702, 81))
    assert counts.tolist() == [1] * 700 + [2, 0]
    assert nonetto.to_lines(solutions) == [*map(nonetto.solve, LINES), SEVERAL, SEVERAL]
    assert nonetto.count_many([LINES[0], SEVERAL, NONE], limit=5).tolist() == [1, 5, 0]
    assert nonetto.to_lines(nonetto.canon_many(GRIDS[:50])) == [*map(nonetto.canon, LINES[:50])]


@pytest.mark.parametrize(
    "array",
    [
        GRIDS.reshape(-1, 9, 9),
        GRIDS.astype(np.int64),
        np.where(GRIDS == 0, np.nan, GRIDS),
        np.asfortranarray(GRIDS),
        GRIDS.repeat(2, axis=0)[::2],
        np.frombuffer(GRIDS.tobytes(), np.uint8).reshape(-1, 81),
        np.array(LINES),
        pd.Series(LINES),
        pd.DataFrame({"level": "easy", "puzzle": LINES}),
        np.ma.masked_array(np.where(GRIDS == 0, 5, GRIDS), GRIDS == 0),
        pd.DataFrame(GRIDS),
        GRIDS.reshape(-1, 9, 9).tolist(),
        iter(LINES),
    ],
    ids=lambda array: type(array).__name__,
)
def test_any_layout_of_an_array_gives_the_same(array):
    solutions, _ = nonetto.solve_many(array, threads=2)
    assert solutions.shape == ((700, 9, 9) if getattr(array, "ndim", 0) == 3 else (700, 81))
    assert solutions.tobytes() == nonetto.solve_many(GRIDS, threads=1)[0].tobytes()


def test_other_sizes_and_no_puzzles():
    [made] = nonetto.generate(box=(3, 2), seed=1)
    solutions, _ = nonetto.solve_many(np.array([nonetto.rows(made)]), box=(3, 2))
    assert solutions.tolist() == [nonetto.rows(made.solution)]
    assert [each.shape for each in nonetto.solve_many(np.zeros((0, 4, 4), int))] == [
        (0, 4, 4),
        (0,),
    ]
    assert list(nonetto.rate_many([])) == list(nonetto.rate_many(LINES[:1]))


def changed(value, dtype):
    grids = GRIDS.astype(dtype)
    grids[3, 10] = value
    return grids


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        (changed(10, np.uint8), "puzzles[3]: row 2, column 2: expected a number from 1 to 9"),
        (changed(257, int), "puzzles[3, 10]: 257 is neither"),
        (changed(2.5, float), "puzzles[3, 10]: 2.5 is neither"),
        (GRIDS[0], "puzzles: expected a shape such as (n, 81) or (n, 9, 9), not (81,)"),
        (GRIDS[0].reshape(9, 9), "puzzles: each has 9 cells"),
        (GRIDS[:, :0], "puzzles: each has 0 cells"),
        ([LINES[0], LINES[1][1:]], "puzzles[1]: line 1, column 1: "),
        ([LINES[0], "1...24....3....2"], "puzzles[1] is 4×4, and cannot share an array with a 9×9"),
    ],
)
def test_a_bad_array_is_refused_by_its_place(puzzles, message):
    with pytest.raises(nonetto.NonettoError) as raised:
        nonetto.solve_many(puzzles)
    assert str(raised.value).startswith(message)


def test_a_frames_column_of_rules_is_not_dropped_in_silence():
    frame = pd.DataFrame({"puzzle": LINES[:1], "rules": [".AntiKnight"]})
    with pytest.warns(nonetto.NonettoWarning, match='"rules" is not read'):
        assert nonetto.count_many(frame).tolist() == [1]


def test_ratings_pass_through_parquet_with_their_grids_intact(tmp_path):
    columns = nonetto.rate_many([*LINES[:20], NONE])
    assert pa.table(columns).schema.field("solution").type == pa.string()
    pd.DataFrame(columns).to_parquet(tmp_path / "ratings.parquet")
    frame = pd.read_parquet(tmp_path / "ratings.parquet")
    assert frame["solution"][:20].tolist() == [*map(nonetto.solve, LINES[:20])]
    assert frame["level"][:20].tolist() == [nonetto.rate(line).level for line in LINES[:20]]
    assert (nonetto.to_array(frame["puzzle"])[:20] == GRIDS[:20]).all()
    assert frame.iloc[20][["solution", "level", "effort"]].isna().all()


def test_flat_steps_are_those_of_the_traces():
    expected = [
        (index, "solved", number, step.technique, row, col, int(symbol), placed)
        for index, line in enumerate(LINES[:30])
        for number, step in enumerate(nonetto.explain(line).steps)
        for placed, candidates in [(True, step.placements), (False, step.eliminations)]
        for row, col, symbol in candidates
    ]
    columns = nonetto.steps_many(GRIDS[:30])
    assert list(columns) == [
        "index",
        "status",
        "step",
        "technique",
        "row",
        "col",
        "digit",
        "placed",
    ]
    assert list(zip(*columns.values(), strict=True)) == expected


def test_a_file_is_read_into_an_array():
    assert (nonetto.read_array(nonetto.write(GRIDS, "csv")) == GRIDS).all()
