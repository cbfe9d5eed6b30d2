from tests.support.commands import etude
from tests.support.courses import LESSON, write
from tests.support.samples.parsons import COUNTDOWN, TOTAL


def test_check_runs_the_authors_order_and_each_distractor(tmp_path):
    blocks = [
        TOTAL,
        TOTAL.replace("result = 1", "result = 0 * 1"),
        TOTAL.replace("7", "8"),
        TOTAL.replace("+= x", "+= y"),
        COUNTDOWN.replace("n -= 1", "n -= 1\n    n -= 0  # distractor"),
        "::: parsons\nGo.\n```python\na = 1\nb = 2\n```\n```output\n```\n:::\n",
    ]
    write(tmp_path, {LESSON: "# Models\n" + "".join(blocks)})
    result = etude("check", "--course", tmp_path)
    found = [x.partition(f"{LESSON}:")[2] for x in result.output.splitlines() if LESSON in x]
    assert found == [
        "24: this distractor passes in place of line 23; add a test that it fails, or remove it",
        '46: in your order, the program gives "7" where "8" is expected',
        "58: in your order, the program raises NameError: name 'y' is not defined",
        "82: an empty program passes this problem; test what the program does",
    ]
    assert result.exit_code == 1
