import pytest

from tests.support.samples.imports import code, editable, raw, scoring, text

ANSWER = "wings = len('SECRET') // 3  # SOLUTION"
PUBLIC, HIDDEN = code("wings > 0", "True"), code("# HIDDEN\nwings == len('SECRET') / 3", "True")


def block(name, *cells, settings=""):
    return [raw(f"# BEGIN {name}\n{settings}"), *cells, raw(f"# END {name}")]


def question(answer=ANSWER, tests=(PUBLIC, HIDDEN), settings="", name="q1"):
    answer = code(answer, "'SECRET'") if isinstance(answer, str) else answer
    inside = [text("How many wings?"), *block("SOLUTION", answer), *block("TESTS", *tests)]
    return block("QUESTION", *inside, settings=f"name: {name}\n{settings}")


def configured(source, *lines, output="True"):
    config = "\n".join(lines)
    return code(f'""" # BEGIN TEST CONFIG\n{config}\n""" # END TEST CONFIG\n{source}', output)


def test_copies_of_the_released_notebook_get_otter_s_scores(site):
    written = question(text("**SOLUTION:** SECRET"), (), "manual: true\npoints: 2", "why")
    page = site.imported([text("# Wings"), *question(settings="points: 3"), *written])
    assert page.title == "Wings" and [(x.name, x.points) for x in page.manual] == [("why", 2)]
    assert editable(page) == ["wings = ...", "_Type your answer here, replacing this text._"]
    assert "# **SOLUTION:** SECRET" in page.exercise.solution
    copies = (
        [
            text("How many wings?"),
            code(f"wings = {x}"),
            code("grader.check('q1')"),
            code("wings = 0"),
        ]
        for x in ("2", "4", "...")
    )
    assert site.earned(*copies) == [{"q1": 3}, {"q1": 1.5}, {"q1": 0}]


@pytest.mark.parametrize(
    ("source", "starter"),
    [
        ("a, b.c['d'] = SECRET  # SOLUTION", "a, b.c['d'] = ..."),
        ("if a:\n    f(b=SECRET) #SOLUTION", "if a:\n    ..."),
        ("a[0] == SECRET[1] # SOLUTION\nfor SECRET in b: c = 1 # SOLUTION", "...\n..."),
        ("def f():\n    # BEGIN SOLUTION\n    SECRET\n    # END SOLUTION", "def f():\n    ..."),
        ("## begin solution\r\nSECRET\r\n#End  Solution \r\na", "...\na"),
        ("SECRET # SOLUTION NO PROMPT\na = 1 # SEED\nb", "b"),
        (
            "# BEGIN SOLUTION NO PROMPT\nSECRET\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\na\n"""; # END PROMPT',
            "a",
        ),
        ("# BEGIN IGNORE\nSECRET\n# END IGNORE\nSECRET # IGNORE\na = 1 # SOLUTION", "a = ..."),
    ],
)
def test_a_prompt_replaces_each_form_of_solution(site, source, starter):
    assert editable(site.imported(question(source))) == [starter]


@pytest.mark.parametrize(
    ("settings", "own", "points"),
    [
        ("", (None, None), [0.5, 0.5]),
        ("", (2, None), [2, 0]),
        ("", (0, None), [0, 1]),
        ("points: 5", (2, None), [2, 3]),
        ("points: 5", (1, 2), [1, 2]),
        ("points: [1, 4]", (None, None), [1, 4]),
        ("points: {each: 3}", (None, None), [3, 3]),
        ("points: 4\nall_or_nothing: true", (None, None), [0, 0, 4]),
    ],
)
def test_points_are_shared_as_otter_shares_them(site, settings, own, points):
    tests = [configured("wings > 0", f"points: {'' if x is None else x}") for x in own]
    page = site.imported(question(tests=tests, settings=settings))
    assert [x for _, x in scoring(page, "q1")] == points


def test_a_test_keeps_its_name_and_messages(site):
    lines = ("name: Two", "hidden: true", "success_message: Good.", "failure_message: |\n A\n B")
    page = site.imported(question(tests=[configured("'SECRET' > ''", *lines)]))
    [test] = page.exercise.notebook.question("q1").tests
    assert (test.title, test.success_message, test.failure_message) == ("Two", "Good.", "A B")
    assert not test.is_public


def test_tests_that_are_functions_are_graded_after_otter_s_seed(site):
    config = raw("# ASSIGNMENT CONFIG\ntests: {ok_format: false}\ngenerate: {seed: 1}")
    answer = "random.seed(1)  # SEED\nwings = random.randint(0, 10**6)  # SOLUTION"
    test = code("def test_it(wings, env):\n    assert wings == env['wings'] == 140891\n\ntest_it()")
    site.imported([config, code("import random"), *question(answer, [test])])
    start = [code("import random"), text("How many wings?")]
    copies = ([*start, code(f"wings = random.randint(0, 10**{x})")] for x in (6, 2))
    assert site.earned(*copies) == [{"q1": 1}, {"q1": 0}]


def test_both_fenced_forms_are_read(site):
    old = text("How many?\n\n```\nBEGIN QUESTION\nname: q1\npoints: 2\n```")
    tests = [code("## Test ##\nwings > 0", "True"), code("## Hidden Test ##\nSECRET")]
    fenced = text("```otter\n# BEGIN QUESTION\nname: q2\nmanual: true\n```\nWhy?")
    rest = [*block("SOLUTION", text("SECRET")), raw("# END QUESTION")]
    page = site.imported([fenced, *rest, old, code(ANSWER), *tests])
    assert scoring(page, "q1") == [(True, 1), (False, 1)] and page.manual[0].name == "q2"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (question("# BEGIN SOLUTION\na"), "cell 4: BEGIN SOLUTION has no END SOLUTION"),
        (question("# BEGN SOLUTION\na\n# END SOLUTION"), "END SOLUTION has no BEGIN"),
        (question("# BEGIN SOLUTON\na\n# END SOLUTON"), '"# BEGIN SOLUTON" looks like a marker'),
        (question("a = 1  # SOLUTOIN"), "looks like a marker"),
        (question("a = 1  # solution"), "looks like a marker"),
        (question("a = 1  # ANSWER"), "has no marker"),
        (question("a = f(  # SOLUTION\n    1)"), "only a part of the statement"),
        (question(tests=[code("# HIDEN\na")]), '"# HIDEN" looks like a marker'),
        (question(tests=[configured("a", "hiden: true")]), 'did you mean "hidden"'),
        (question(tests=[configured("a", "points: 2")], settings="points: 1"), "2 points out of 1"),
        (question(settings="points: many"), '"many" is not a number'),
        (question(settings="points: ["), "not valid YAML"),
        (question()[:-1], "cell 1: no raw cell says # END QUESTION"),
        (question() + question(), "another question is called q1"),
        ([*question(), raw("# BEGIN TEST"), code("a"), raw("# END TEST")], "looks like a marker"),
        ([*question(), text("# BEGIN TESTS"), code("a")], "looks like a marker"),
        ([*question(), HIDDEN], "looks like a marker"),
        (question(tests=()), "nothing in it is graded"),
    ],
)
def test_a_mistake_in_the_markers_is_an_error_and_nothing_is_written(site, cells, message):
    assert message in site.refused(cells)


def test_learners_get_only_the_files_that_public_parts_name(site):
    config = "files: [data, expected.csv]\nautograder_files: [marks.csv]\nsolutions_pdf: true"
    setup = code("import helpers, pandas\nopen('nests.csv'), open('marks.csv'), f'{a}.pdf'")
    hidden = code("# HIDDEN\nopen('data/key.csv') and open('expected.csv')")
    public = {
        "nests.csv": "1",
        "data/eggs.csv": "2",
        "helpers.py": "F = 'more.txt'",
        "more.txt": "",
    }
    secret = ["data/key.csv", "expected.csv", "marks.csv", "hw.pdf", "hw-sol.pdf", "notes.txt"]
    secret += ["dist/autograder/nests.csv", ".ipynb_checkpoints/hw-checkpoint.ipynb"]
    cells = [raw(f"# ASSIGNMENT CONFIG\n{config}"), setup, *question(tests=[hidden])]
    cells.append(text("We grade with expected.csv."))
    page = site.imported(cells, public | dict.fromkeys(secret, "SECRET"), path="", slug="birds")
    assert set(page.exercise.files) == {"nests.csv", "data/eggs.csv", "more.txt"}
    assert set(page.exercise.tests) == {"data/key.csv", "expected.csv", "marks.csv"}
    assert list(page.exercise.supplied) == ["helpers.py"] and "pandas" in page.exercise.packages
    assert "the PDF of the solutions" in site.output and "notes.txt" in site.output


def test_a_module_that_only_hidden_tests_import_stays_with_them(site):
    cells = question(tests=[code("# HIDDEN\nimport marking")])
    exercise = site.imported(cells, {"marking.py": "KEY = 'SECRET'"}).exercise
    assert (list(exercise.tests), exercise.supplied, exercise.files) == (["marking.py"], {}, {})
