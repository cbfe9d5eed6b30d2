import json
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from grader.runtime.cells.plot import Chart
from grader.runtime.cells.runner import Notebook


def plotted_series(*args, **options):
    chart = Chart()
    chart.plot(*args, **options)
    return json.loads(json.dumps(chart.event(), allow_nan=False))["series"][0]


def test_calls_in_one_cell_share_a_chart_and_the_next_cell_starts_afresh():
    events = []
    notebook = Notebook(events.append)
    notebook.run("def line(): plot([0, 1], label='fit', title='T')", "a")
    notebook.run("plot([1], [2], kind='scatter', xlabel='km')\nline()", "b")
    notebook.run("line()\n1 / 0", "c")
    first, second, _ = events
    assert (first["title"], first["xlabel"], first["ylabel"]) == ("T", "km", None)
    assert [series["kind"] for series in first["series"]] == ["scatter", "line"]
    assert second["series"] == [{"kind": "line", "label": "fit", "x": [0, 1], "y": [0, 1]}]


@pytest.mark.parametrize(
    "values",
    [
        (1, 2),
        range(1, 3),
        iter([1, 2]),
        {"a": 1, "b": 2}.values(),
        [True, Fraction(2)],
        [np.int64(1), np.float32(2)],
        [[1], [2]],
        np.array([1, 2]),
        np.array([[1.0], [2.0]]),
        pd.Series([1, 2]),
        pd.DataFrame({"km": [1, 2]}),
    ],
)
def test_numbers_come_in_any_container(values):
    assert plotted_series(values)["y"] == [1, 2]


def test_limits_last_until_another_call_gives_its_own():
    chart = Chart()
    chart.plot([1], xlim=(0, 5), ylim=(0, 1))
    chart.plot([2], ylim=np.array([-1, 2.5]))
    assert (chart.event()["xlim"], chart.event()["ylim"]) == ([0, 5], [-1, 2.5])


def test_what_is_not_finite_leaves_a_gap():
    assert plotted_series([math.nan, math.inf, None, 10**400, np.float32("nan")])["y"] == [None] * 5


def test_a_hundred_thousand_points_are_all_kept():
    points = np.arange(100_000.0)
    assert plotted_series(points, points, kind="scatter")["y"] == points.tolist()


def test_each_kind_takes_its_own_data():
    assert plotted_series({"wren": 3}, kind="bar")["x"] == ["wren"]
    assert plotted_series([1, 5], kind="hist", bins=np.int64(4))["bins"] == 4
    heatmap = plotted_series(np.arange(6).reshape(2, 3), kind="heatmap")
    assert (heatmap["x"], heatmap["y"], heatmap["z"][1]) == ([0, 1, 2], [0, 1], [3, 4, 5])
    assert plotted_series([0, 1], [5], kind="regions", z=[["a", np.str_("b")]])["z"] == [["a", "b"]]
    assert plotted_series([1], [1], kind="scatter", groups=[np.int64(1)])["groups"] == [1]


@pytest.mark.parametrize(
    ("args", "options", "cause"),
    [
        (([1, 2, 3], [1, 2]), {}, "x has 3 and y has 2"),
        ((["1", "2"], [1, 2]), {}, "x[0] is the text '1'. Convert it with float(), or use kind="),
        (([1, 2], [1, "2"]), {}, "y[1] is the text '2'"),
        (([(1, 2), (3, 4)],), {}, "y[0] is (1, 2)"),
        ((3, 4), {}, "needs a list for y, but has 4"),
        (("abc",), {}, "needs a list"),
        (([1],), {"kind": "pie"}, "Choose from 'line', 'scatter'"),
        (([1],), {"style": "ring"}, "Choose from 'dashed'"),
        (([1], [1]), {"kind": "hist"}, "counts a histogram itself"),
        (([1],), {"kind": "hist", "bins": 0}, "bins to be a whole number"),
        (([[1, 2], [3]],), {"kind": "heatmap"}, "z[0] has 2 and z[1] has 1"),
        (([1], [1]), {"kind": "regions"}, "needs a grid"),
        (([1], [1]), {"groups": "ab"}, "needs a list for groups"),
        (([1],), {"xlim": 5}, "needs a list for xlim"),
        (([1],), {"xlim": (2, 2)}, "xlim to be two numbers, the lower first, but has (2, 2)"),
        (([1],), {"ylim": (0, math.inf)}, "ylim to be two numbers"),
        (([1],), {"ylim": (0, 1, 2)}, "ylim to be two numbers"),
        (([1],), {"xlim": (0, 9), "xscale": "log"}, "start above 0"),
        ((range(10**9),), {}, "at most 250,000 points"),
        (([range(1000)] * 200_000,), {"kind": "heatmap"}, "at most 250,000 points"),
    ],
)
def test_bad_data_names_the_cause(args, options, cause):
    with pytest.raises((TypeError, ValueError)) as raised:
        plotted_series(*args, **options)
    assert cause in str(raised.value)
