"""Tests of `toolbox` that pass it numpy and pandas values."""

import numpy as np
import pandas as pd
import pytest
import toolbox


def test_arrays():
    grid = np.array([[2.0, 1.0], [4.0, 3.0]])
    toolbox.sort_rows(grid)
    np.testing.assert_array_equal(grid, [[1, 2], [3, 4]])
    assert toolbox.apply(np.sqrt, grid) == pytest.approx(np.sqrt(grid))
    assert type(toolbox.apply(np.sum, grid)) is np.float64
    with pytest.raises(np.linalg.LinAlgError):
        toolbox.apply(np.linalg.inv, np.zeros((2, 2)))


def test_seeds():
    np.random.seed(1)
    expected = np.random.rand()
    np.random.seed(1)
    assert toolbox.apply(eval, "__import__('numpy').random.rand()") == expected


def test_tables():
    table = pd.DataFrame({"kind": ["a", "b", "a"], "size": [1, None, 3]})
    groups = toolbox.apply(pd.DataFrame.groupby, table, "kind")
    pd.testing.assert_series_equal(groups["size"].sum(), table.groupby("kind")["size"].sum())
    toolbox.apply(pd.DataFrame.dropna, table, inplace=True)
    assert list(table.index) == [0, 2]
