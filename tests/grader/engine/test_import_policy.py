import pytest

from grader.engine.import_policy import packages_for


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        ("sum()", set()),
        ("plot.bar()", {"matplotlib"}),
        ("rolling(3, win_type='triang')", {"scipy"}),
    ],
)
def test_pandas_gets_the_optional_packages_that_its_calls_need(call, extra):
    source = f"import pandas as pd\npd.Series([1]).{call}"
    assert packages_for(source, ["pandas", "matplotlib", "scipy"]) == {"pandas", *extra}


@pytest.mark.parametrize(
    "source",
    [
        "import math\nimport numpy as np",
        "import math, numpy",
        "import math; import numpy",
        "import math\f, numpy",
        "import math\rimport numpy",
        # A pattern that backtracks would take minutes over this.
        pytest.param(f"from numpy import e{' ' * 199_000}# e", id="a long line"),
        "from numpy \\\nimport random",
        "from numpy.linalg import norm",
        "import math\n__import__('numpy')",
    ],
)
def test_a_package_is_found_among_standard_imports(source):
    assert packages_for(source, ["numpy"]) == {"numpy"}
