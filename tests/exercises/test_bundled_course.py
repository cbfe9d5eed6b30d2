from tests.support.commands import etude


def test_the_bundled_course_has_no_problem_and_no_surviving_mutant():
    result = etude("check", "--mutants", "--seeds", "2")
    assert result.exit_code == 0, result.output
